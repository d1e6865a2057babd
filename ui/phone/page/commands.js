// Sends commands one at a time and in order. Each has a number, by which it is done only once.

import * as link from "./link.js";

const TAB = Math.random().toString(36).slice(2);
let waiting = []; // the first is on its way
let count = 0;

// The message whose scene is on the screen. A command is chosen from that one, even if a newer has come.
export const shown = { message: null };

// Returns the number of this tab's last command that a message has taken into account.
export const answeredIn = (message) => message?.answered[TAB] ?? 0;
export const isWaiting = (number) => waiting.some(({ request }) => request.number === number);

async function work() {
  document.body.classList.add("busy");
  const typing = ({ request }) => request.command.type === "Typed";
  while (waiting.length > 0) {
    const [next] = waiting;
    const done = await link.send(next.request, next.file);
    // What was tapped behind a refused command built on it, and is dropped.
    waiting = waiting.slice(1).filter((behind) => done || typing(next) || typing(behind));
  }
  document.body.classList.remove("busy");
}

// Returns the command's number. It takes the place of the last one in the queue if that has the same
// `series`, such as the changes of one field.
export function send(command, { from = shown.message, file, series } = {}) {
  const request = { command, stamp: from.scene.stamp, front: from.front, tab: TAB, number: ++count };
  if (series && waiting.length > 1 && waiting.at(-1).series === series) waiting.pop();
  if (waiting.push({ request, file, series }) === 1) work();
  return request.number;
}
