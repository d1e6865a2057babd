// Building blocks. Strings are only ever appended as text nodes.

import { table } from "./link.js";
import { control, renew } from "./taps.js";

export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat(9).filter((child) => child || child === 0));
  return node;
}

export const input = (spec, properties) => Object.assign(el(spec), properties);
export const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, n) => make(n));

// A button of the page's own, which means the same whatever the game does. With no action it is disabled.
export function button(label, action, look = "", detail = "") {
  const node = el(`button.${look}`, label, detail && el("small", detail));
  Object.assign(node, { type: "button", disabled: !action });
  return action ? control(node, `page ${node.textContent}`, action) : node;
}

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(value, sides, tone) {
  const face = sides === 6 ? times(9, (n) => el(PIPS[value || 0].includes(n) ? "i.on" : "i")) : value || "";
  const node = el(`span.die.d${sides}.${value ? tone : "edge"}`, face);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", value || "?");
  return node;
}

const dialog = document.querySelector("dialog");
let shownAt; // the stamp that the open dialog's commands are for

export function closeSheet() {
  if (dialog.open) renew(document.querySelector("main"));
  dialog.close();
}
dialog.addEventListener("cancel", closeSheet);

// With a `stamp`, the dialog closes when the game moves on.
export function sheet(title, children, stamp) {
  const close = button(table.state.words.close, closeSheet, "dim");
  dialog.replaceChildren(el("div.stack", el("div.row", el("h1", title), close), children));
  if (!dialog.open) dialog.showModal();
  [dialog.scrollTop, shownAt] = [0, stamp];
}

export function closeOutdatedSheet(stamp) {
  if (shownAt && (shownAt.game !== stamp?.game || shownAt.version !== stamp.version)) closeSheet();
}
