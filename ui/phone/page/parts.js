// Building blocks. Strings are only ever appended as text nodes.

import { table } from "./link.js";

export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat(9).filter((child) => child || child === 0));
  return node;
}

export const input = (spec, properties) => Object.assign(el(spec), properties);
export const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, n) => make(n));

export function button(label, action, look = "", detail = "") {
  const node = el(`button.${look}`, label, detail && el("small", detail));
  node.disabled = !action;
  node.onclick = action || null;
  return node;
}

// For a move: the second half of a double tap would land on the next player's buttons.
let lastMove = { time: -1e9, x: 0, y: 0 };
export const once = (action) => (event) => {
  const near = Math.hypot(event.clientX - lastMove.x, event.clientY - lastMove.y) < 20;
  if (event.detail && near && event.timeStamp - lastMove.time < 300) return;
  lastMove = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  action();
};

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(value, sides, tone) {
  const face = sides === 6 ? times(9, (n) => el(PIPS[value || 0].includes(n) ? "i.on" : "i")) : value || "";
  const node = el(`span.die.d${sides}.${value ? tone : "edge"}`, face);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", value || "?");
  return node;
}

const dialog = document.querySelector("dialog");
export const closeSheet = () => dialog.close();

export function sheet(title, ...children) {
  const close = button(table.state.words.close, closeSheet, "dim");
  dialog.replaceChildren(el("div.stack", el("h1", title), children, close));
  if (!dialog.open) dialog.showModal();
}
