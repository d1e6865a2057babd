// The GM's screen: the runs that have been handed to other phones.

import { draw } from "./blocks.js";
import { table } from "./link.js";
import { notify } from "./notice.js";
import { button, closeSheet, el } from "./parts.js";
import { setUp } from "./setup.js";

export const showsRuns = (state) => Boolean(state.runs && sessionStorage.getItem("runs"));

function show(on) {
  sessionStorage.setItem("runs", on ? "on" : "");
  closeSheet();
  table.redraw();
}

addEventListener("done", ({ detail }) => detail.type === "OpenSavedGame" && show(false));

export const runsButton = ({ words }) => button(words.runs, () => show(true), "pink");

export function runsScreen({ words, runs, trouble }) {
  const bar = el("div.row", el("h1", words.runs), button(words.back, () => show(false), "dim"));
  const handOut = button(words.handOut, () => setUp({ id: runs.game, name: words.handOut }, "HandOut"), "solid.pink");
  return el("main", bar, draw(trouble), handOut, draw(runs.blocks));
}

export function tellEndings({ runs }, before) {
  if (runs && before?.runs && runs.ended > before.runs.ended) {
    notify(runs.news, true);
    navigator.vibrate?.(300);
  }
}
