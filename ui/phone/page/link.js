// Requests to the table, as this device.

import { noticeShown, notify } from "./notice.js";

const PATIENCE = 12000; // ms for which the table may be silent
const RETRY = 1000;
const DEVICE = `device ${location.pathname}`; // a replaced code makes a new device

export const table = { state: null, redraw: () => {} };
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const device = () => localStorage.getItem(DEVICE) ?? "";

const browserLanguage = /^zh-(TW|HK|MO|Hant)/i.test(navigator.language) ? "zh_TW" : "";

export function address(path, query = {}) {
  const language = localStorage.getItem("language") ?? browserLanguage;
  return `${path}?${new URLSearchParams({ device: device(), language, ...query })}`;
}

export function setOnline(online) {
  const text = table.state?.words.offline ?? "The table cannot be reached. Trying again...";
  if (!online) notify(text, true);
  else if (noticeShown() === text) notify(null);
}

// Resolves to the status and the answer. The status is 0 if the table could not be reached.
export async function attempt(url, body, patience = PATIENCE) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { method: body === undefined ? "GET" : "POST", body, signal: giveUp.signal });
    const answer = response.status === 413 ? { error: table.state.words.tooLarge } : await response.json();
    return { status: response.status === 503 ? 0 : response.status, answer };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Tries until the table answers, or until `wanted` says that it no longer matters.
async function insist(url, body, patience, wanted = () => true) {
  for (;;) {
    const result = await attempt(url, body, patience);
    setOnline(result.status !== 0);
    if (result.status || !wanted()) return result;
    await sleep(RETRY);
  }
}

function accepted({ status, answer }) {
  if (status && status !== 200) notify(answer.error, status === 403);
  return status === 200 ? answer : null;
}

// Resolves to the answer, or to null once the refusal has been shown.
export const request = async (url, body, patience, wanted) => accepted(await insist(url, body, patience, wanted));

export async function register() {
  const answer = await request("join", "");
  if (answer) localStorage.setItem(DEVICE, answer.device);
  return Boolean(answer);
}

// Commands go one at a time, in order, and again until they arrive: the table does each id once.
// When one is refused, those that were tapped behind it are dropped, since they built on it.
let queue = Promise.resolve();
let refusals = 0;
let lastDone; // the stamp of the last command that was done

export function send(command, stamp = {}) {
  const [before, shown] = [refusals, JSON.stringify(stamp)];
  const body = JSON.stringify({ command, stamp, id: Math.random().toString(36).slice(2) });
  queue = queue.then(async () => {
    if (refusals !== before) return null;
    const result = await insist(address("command"), body);
    if (result.status === 200) lastDone = shown;
    else refusals += 1;
    if (result.status === 200) dispatchEvent(new CustomEvent("done", { detail: command }));
    const ownDoing = result.status === 409 && lastDone === shown; // its own last tap moved the game on
    return ownDoing ? null : accepted(result);
  });
  return queue;
}
