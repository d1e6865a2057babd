// The page's way to a Controller that runs in a worker of its own. It takes the place of
// ui/phone/page/link.js, whose comments say what each export does.

import { keepOffline, mayBeCleared } from "./installing.js";
import { showProgress, showStarted, showStopped } from "./starting.js";
// biome-ignore lint/correctness/noUnresolvedImports: the build copies it from ui/phone/page
import { store, stored } from "./storage.js";

const LAST_SCENE = "dice-companion last scene";
const MOST_SPARES = 4;
const tabs = new BroadcastChannel("dice-companion");
const waiting = new Map(); // what to do with each answer, by the number of its request
const workers = [];
// The buffers of frames that the Controller has handed back. With a new one for each frame, hundreds
// of MB would wait for the garbage collector in every worker.
const spares = [];
let page, controller, latest, remembering;
let requests = 0;

function ask(name, given, transfer = []) {
  controller.postMessage({ id: ++requests, name, given }, transfer);
  return new Promise((resolve) => waiting.set(requests, resolve));
}

function startWorker(script) {
  workers.push(new Worker(new URL(script, import.meta.url), { type: "module" }));
  return workers.at(-1);
}

function startHelper({ reads, port }) {
  const helper = startWorker("helper.js");
  helper.onerror = ({ message }) => {
    helper.terminate();
    controller.postMessage({ crashed: { reads, why: message ?? "helper.js" } });
  };
  helper.postMessage({ reads, port }, [port]);
}

function stop(reason, why) {
  for (const worker of workers) worker.terminate();
  for (const resolve of waiting.values()) resolve();
  clearTimeout(remembering);
  page.end(null);
  showStopped(reason === "failed" && latest ? "crashed" : reason, why);
  latest = null;
}

// The next start shows this at once. It is never newer than what has been committed.
function remember() {
  const withoutSecrets = (_, part) => (part?.kind === "secret" ? { ...part, value: "" } : part);
  if (latest) store(LAST_SCENE, JSON.stringify({ ...latest, files: [] }, withoutSecrets));
}

function show(message) {
  const first = !latest;
  latest = message;
  page.show(message);
  clearTimeout(remembering);
  remembering = setTimeout(remember, 200);
  if (first) {
    showStarted();
    performance.mark("playable");
    keepOffline();
    mayBeCleared((news) => ask("may_be_cleared", [news]));
  }
}

function heard({ data: { news, id, answer, downloaded, helper, stopped, why } }) {
  if (news) show(JSON.parse(news));
  else if (helper) startHelper(helper);
  else if (stopped) stop(stopped, why);
  else if (downloaded) showProgress(downloaded);
  else {
    waiting.get(id)(answer);
    waiting.delete(id);
  }
}

export function connect(given) {
  page = given;
  if (!isSecureContext) return stop("insecure");
  controller = startWorker("controller.js");
  controller.onmessage = heard;
  controller.onerror = ({ message }) => stop("failed", message);
  ask("listen", [JSON.stringify(page.about())]);
  // The newest tab has the games. store.js keeps out an older one even if it never hears this.
  tabs.onmessage = () => stop("elsewhere");
  tabs.postMessage("opened");
  addEventListener("pagehide", remember);
  const last = stored(LAST_SCENE);
  showProgress(0, { overScene: Boolean(last), language: last && JSON.parse(last).scene.language });
  try {
    if (last) {
      page.show({ ...JSON.parse(last), relayed: true });
      performance.mark("last scene");
    }
  } catch {
    // It is from another version of the page.
  }
}

export const prepareFile = async (file) => file;

export async function send(request, file) {
  if (!latest) return false;
  const data = file ? [await file.arrayBuffer()] : [];
  return ask("send", [JSON.stringify(request), ...data], data);
}

export const report = (news = {}) => ask("report", [JSON.stringify({ ...page.about(), ...news })]);

// Copying a frame is four times as quick as drawing it, but neither scales nor turns it, and not every browser has it.
export async function packFrame({ video, width, height, drawn }) {
  const [frame, as] = [self.VideoFrame && new VideoFrame(video), { format: "RGBA" }];
  try {
    const fits = frame?.visibleRect.width === width && !frame.rotation && !frame.flip;
    // A browser that ignores `format` gives its camera's own: of another size, or with red and blue swapped.
    if (fits && !frame.format?.startsWith("BGR") && frame.allocationSize(as) === 4 * width * height) {
      const [spare, size] = [spares.pop(), 4 * width * height];
      const data = new Uint8Array(spare?.byteLength === size ? spare : size);
      await frame.copyTo(data, as);
      return { data, width, height };
    }
  } catch {
    // This browser cannot convert its camera's format.
  } finally {
    frame?.close();
  }
  return { data: drawn().getContext("2d").getImageData(0, 0, width, height).data, width, height };
}

export async function sendFrame({ picture, stream, taken }) {
  const answer = await ask("frame", [stream, picture, taken], [picture.data.buffer]);
  if (answer && spares.length < MOST_SPARES) spares.push(answer);
  return answer !== false; // which says that OpenCV could not be loaded
}

export async function fetchPhoto(id) {
  const image = await ask("photo", [id]);
  return image && createImageBitmap(image);
}

export async function fetchFile(id) {
  const bytes = await ask("file", [id]);
  return bytes && new Blob([bytes], { type: "application/octet-stream" });
}
