// Keeps the table's state up to date.
//
// A browser has six connections for all of its tabs, so only one of them holds the stream. It passes
// what it hears to the others, and any of them takes over when that stops.

import { address, attempt, device, register, setOnline, table } from "./link.js";
import { notify } from "./notice.js";

const SILENCE = 12000; // ms without a state or a heartbeat
const RETRY = 1500;
const tabs = window.BroadcastChannel ? new BroadcastChannel(location.pathname) : null;
let events, latest, watchdog;

function expectWithin(ms, then = lost) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function heard(data) {
  setOnline(true);
  expectWithin(SILENCE);
  if (data && data !== latest) {
    latest = data;
    table.state = JSON.parse(data);
    table.redraw();
  }
}

function hangUp() {
  events?.close();
  events = null;
}

function lost() {
  setOnline(false);
  follow();
}

// Finds out why the stream failed, since an EventSource does not say.
async function failed() {
  hangUp();
  const { status, answer } = await attempt(address("state"));
  if (status === 401 && (await register())) return follow();
  if (status === 403) {
    clearTimeout(watchdog);
    return notify(answer.error, true);
  }
  if (status !== 200) setOnline(false);
  expectWithin(RETRY, follow);
}

export async function follow() {
  hangUp();
  expectWithin(SILENCE);
  if (!device() && !(await register())) return;
  hangUp();
  events = new EventSource(address("events"));
  const relay = ({ data }) => {
    heard(data);
    tabs?.postMessage({ device: device(), data });
  };
  events.onmessage = relay;
  events.addEventListener("beat", relay);
  events.addEventListener("replaced", hangUp);
  events.onerror = failed;
}

tabs?.addEventListener("message", ({ data: message }) => {
  if (message.leaving) expectWithin(Math.random() * 500, follow);
  else if (message.device === device()) heard(message.data);
});

addEventListener("pagehide", () => events && tabs?.postMessage({ leaving: true }));

// A sleeping phone's stream dies without a word.
document.addEventListener("visibilitychange", () => document.hidden || follow());
