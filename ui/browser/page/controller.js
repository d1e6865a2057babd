// The worker that runs the Controller, in place of the phone server. Nothing that Python has changed
// is shown, or answered, before it is committed to the browser's storage.

import { startPython, takeBytes } from "./python.js";
import { Store, TakenOver } from "./store.js";

const RETRY = 3; // seconds between tries to store what could not be
const IDLE = 180; // seconds after which the helper that reads no pictures gives its memory back
const store = new Store("/data");
const inbox = []; // requests, each with the `name` of a method of Standalone and its `given` arguments
const helpers = new Map(); // the port and the spare buffer of each running helper, by whether it reads pictures
let running, standalone, timer, idling;
let busy = true;
let failure = "";

function request(one) {
  if (one) inbox.push(one);
  if (!busy) work().catch(stop);
}

function stop(error, reason = error instanceof TakenOver ? "elsewhere" : "failed") {
  busy = true;
  self.postMessage({ stopped: reason, why: `${error}` });
  self.close();
}

// The page starts each helper, since not every browser lets a worker's own workers run offline.
function sendJob(reads, job) {
  if (!reads) clearTimeout(idling);
  if (!helpers.has(reads)) {
    const { port1, port2 } = new MessageChannel();
    self.postMessage({ helper: { reads, port: port2 } }, [port2]);
    port1.onmessage = async ({ data: { outcome, failure } }) => {
      if (!outcome) return helperFailed(reads, failure);
      helpers.get(reads).spare = outcome.buffer; // Python reads the outcome before it sends another job
      if (!reads) idling = setTimeout(() => helpers.delete(reads) && port1.postMessage(null), 1000 * IDLE);
      // Pictures come back, which the Controller crops and stores.
      const unloaded = reads && (await running.needOpenCV().catch((error) => error));
      request(unloaded ? { name: "job_failed", given: [reads, `${unloaded}`] } : { name: "job_ended", given: [reads, outcome] });
    };
    helpers.set(reads, { port: port1 });
    if (reads) running.needOpenCV().catch(() => {});
  }
  const { port, spare } = helpers.get(reads);
  const bytes = takeBytes(job, spare);
  port.postMessage(bytes, [bytes.buffer]);
}

function helperFailed(reads, why) {
  if (helpers.delete(reads)) request({ name: "job_failed", given: [reads, why] });
}

function fetchFor(asked, bytes) {
  const { url, seconds, ...options } = JSON.parse(asked);
  const [body, signal] = [bytes && takeBytes(bytes), AbortSignal.timeout(1000 * seconds)];
  const privately = { redirect: "error", credentials: "omit", referrerPolicy: "no-referrer" };
  fetch(url, { ...options, ...privately, body, signal })
    .then(async (reply) => [reply.status, JSON.stringify([...reply.headers]), await reply.arrayBuffer()])
    .catch(() => [0, "[]", new ArrayBuffer(0)])
    .then((given) => request({ name: "fetched", given }));
}

async function commit() {
  const before = failure;
  try {
    await store.commit();
    failure = "";
  } catch (error) {
    if (error instanceof TakenOver) throw error;
    failure = error.message || error.name;
  }
  return failure || before;
}

async function work() {
  busy = true;
  clearTimeout(timer);
  let wait;
  do {
    const answers = inbox.splice(0).map(({ id, name, given, spare }) => {
      const result = standalone[name](...given);
      return { id, answer: spare ?? (result?.getBuffer ? takeBytes(result) : result) };
    });
    wait = standalone.run_due();
    let news = standalone.news();
    if (await commit()) {
      standalone.committed(failure);
      if (!failure) inbox.push({ name: "run_due", given: [] });
      else {
        standalone.run_due();
        news = standalone.news() ?? news;
      }
    }
    if (news) self.postMessage({ news });
    for (const one of answers) if (one.id) self.postMessage(one, one.answer instanceof ArrayBuffer ? [one.answer] : []);
  } while (inbox.length);
  if (failure) wait = RETRY;
  if (wait !== undefined) timer = setTimeout(request, Math.ceil(1000 * wait));
  busy = false;
}

async function start() {
  const reading = store.read().catch((error) => stop(error, "blocked"));
  running = await startPython((downloaded) => self.postMessage({ downloaded })).finally(() => reading);
  store.mount(running.FS);
  standalone = running.importModule("ui.browser.standalone").Standalone(store.folder, sendJob, fetchFor);
  await work();
}

self.onmessage = async ({ data }) => {
  if (data.crashed) return helperFailed(data.crashed.reads, data.crashed.why);
  if (data.name === "frame") {
    const unloaded = await running.needOpenCV().catch((error) => error);
    if (unloaded) return self.postMessage({ id: data.id, answer: false });
    data.spare = data.given[1].data.buffer; // goes back as the answer, to bring another frame
  }
  request(data);
};

start().catch(stop);
