// The page's only way to its Controller, here through the phone server. The page that runs all by
// itself has another module with the same exports. Each is a method of `ui.phone.session.PageSession`.

import { store, stored } from "./storage.js";

const SILENCE = 12000; // ms for which the table may say nothing
const RETRY = 1000;
const SLOWEST_UPLOAD = 50; // bytes in a ms
const LONG_SIDE = 2000; // px of a photo; the reader gains nothing from more
const SMALL_PHOTO = 1_000_000; // bytes
const DEVICE = `device ${location.pathname}`; // a replaced code makes a new device

// A browser has six connections for all of its tabs, so only one of them holds the stream of scenes.
// It passes what it hears to the others, and any of them takes over when that stops.
const tabs = new BroadcastChannel(location.pathname);
let page, events, latest, watchdog;
let following = 0; // counts the attempts to open the stream, so that only the last goes on

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const offline = () => page.trouble(latest?.offline ?? "The table cannot be reached. Trying again...");

function address(path, query = {}) {
  const known = { device: stored(DEVICE) ?? "", language: latest?.scene.language ?? "" };
  return `${path}?${new URLSearchParams({ ...known, ...query })}`;
}

// Resolves to the status and the answer, as `read` takes it. The status is 0 if the table is not there.
async function ask(url, body, read = (response) => response.json()) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), SILENCE + (body?.size ?? 0) / SLOWEST_UPLOAD);
  try {
    const response = await fetch(url, { method: body === undefined ? "GET" : "POST", body, signal: giveUp.signal });
    if (response.ok) return { status: 200, answer: await read(response) };
    const { error } = await response.json();
    return { status: response.status === 503 ? 0 : response.status, error };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

function expectWithin(ms, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function hangUp() {
  events?.close();
  events = null;
}

function lost() {
  offline();
  follow();
}

function heard(data, relayed) {
  page.trouble(null);
  expectWithin(SILENCE, lost);
  if (data) {
    latest = { ...JSON.parse(data), relayed };
    page.show(latest);
  }
}

function refused({ status, error }) {
  if (status === 403) {
    clearTimeout(watchdog);
    return page.end(error);
  }
  if (status === 0) offline();
  else if (error) page.trouble(error);
  expectWithin(status === 429 ? SILENCE : RETRY, follow);
}

async function follow(anew = false) {
  const turn = ++following;
  hangUp();
  expectWithin(SILENCE, lost);
  if (anew || !stored(DEVICE)) {
    const joined = await ask("join", "");
    if (turn !== following) return;
    if (!joined.answer) return refused(joined);
    store(DEVICE, joined.answer.device);
  }
  const url = address("events", { report: JSON.stringify(page.about()) });
  const relay = ({ data }) => {
    heard(data, false);
    tabs.postMessage({ device: stored(DEVICE), data });
  };
  events = new EventSource(url);
  events.onmessage = relay;
  events.addEventListener("beat", relay);
  events.addEventListener("replaced", hangUp);
  events.onerror = async () => {
    hangUp();
    const why = await ask(url, undefined, (response) => response.body.cancel()); // an EventSource does not say
    if (turn === following && why.status === 401) follow(true);
    else if (turn === following) refused(why);
  };
}

// Starts listening. `given` has these functions:
//   about()        returns what every report says about this device
//   show(message)  takes a scene with what belongs to it; `relayed` means that another tab leads
//   trouble(text)  says why the Controller cannot be reached, or with null that it can
//   end(text)      says why this page is shut out for good
export function connect(given) {
  page = given;
  tabs.onmessage = ({ data: { leaving, device, data } }) => {
    if (leaving) expectWithin(Math.random() * 500, follow);
    else if (device === stored(DEVICE)) heard(data, true);
  };
  addEventListener("pagehide", () => events && tabs.postMessage({ leaving: true }));
  addEventListener("focus", () => latest?.relayed && follow());
  document.addEventListener("visibilitychange", () => document.hidden || follow()); // asleep, a stream dies unheard
  follow();
}

// Sends a command, with its file if it has one, until it arrives. Resolves to whether it was done.
export async function send(request, file) {
  const text = JSON.stringify(request);
  for (;;) {
    const { status, answer, error } = await (file ? ask(address("upload", { request: text }), file) : ask(address("command"), text));
    if (status) page.trouble(error ?? null);
    else offline();
    if (status && status !== 429) return Boolean(answer?.done);
    await sleep(RETRY);
  }
}

// Resolves to what is to be sent for a file that was picked. A large photo is shrunk, unless the
// browser cannot open it, as with HEIC in some.
export async function prepareFile(file) {
  const bitmap = file.type.startsWith("image/") && (await createImageBitmap(file).catch(() => null));
  if (!bitmap) return file;
  const [canvas, scale] = [document.createElement("canvas"), Math.min(1, LONG_SIDE / Math.max(bitmap.width, bitmap.height))];
  [canvas.width, canvas.height] = [bitmap.width * scale, bitmap.height * scale];
  const context = (scale < 1 || file.size > SMALL_PHOTO) && canvas.getContext("2d");
  if (context) Object.assign(context, { imageSmoothingQuality: "high" }).drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return (context && (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92)))) || file;
}

// Tells of the window's size and all else in `about`, and of any news.
export const report = (news = {}) => ask(address("report"), JSON.stringify({ ...page.about(), ...news }));

// Resolves to a `video`'s frame at a `width` and `height`, as `sendFrame` takes it. `drawn` returns it on a canvas.
export async function packFrame({ drawn }) {
  const picture = await new Promise((done) => drawn().toBlob(done, "image/jpeg", 0.85));
  if (!picture) throw new Error("The canvas is lost.");
  return picture;
}

// Resolves once the next frame may be sent, to false if frames are of no use. `taken` is in seconds.
export async function sendFrame({ picture, stream, taken }) {
  if ((await ask(address("frame", { stream, taken }), picture)).status !== 200) await sleep(RETRY);
  return true;
}

// Resolves to something that a canvas can draw, if that Photo is still in the scene.
export async function fetchPhoto(id) {
  return (await ask(address(`photo/${id}`), undefined, async (response) => createImageBitmap(await response.blob()))).answer;
}

// Resolves to the Blob of a file that the scene's message offers, unless it has been taken.
export async function fetchFile(id) {
  return (await ask(address(`file/${id}`), undefined, (response) => response.blob())).answer;
}
