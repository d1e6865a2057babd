// Presses the controls that have keys. The browser's Back button counts as Escape.

import { controlFor, press } from "./taps.js";

const MAY_REPEAT = ["left", "right", "up", "down", "pageup", "pagedown", "backspace"];

// Digits go by their place on the keyboard, and so do letters on one that is not Latin.
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const letter = /^[ -~]+$/.test(key) ? null : /^Key(\w)$/.exec(code)?.[1];
  const plain = (digit ?? letter ?? (key === " " ? "space" : key)).toLowerCase().replace("arrow", "");
  return ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${plain}` : plain;
}

addEventListener("keydown", (event) => {
  if (event.isComposing || event.altKey || !event.key) return;
  const [name, focused] = [nameOf(event), document.activeElement];
  const pressesButton = focused.localName === "button" && ["enter", "space"].includes(name);
  const held = event.repeat && !MAY_REPEAT.includes(name);
  if (pressesButton && held) event.preventDefault();
  const control = !pressesButton && (name === "escape" || !focused.matches(".field")) && controlFor(name);
  if (!control) return;
  event.preventDefault();
  if (!held) press(control);
});

// Keeps one entry in the browser's history for as long as there is something to go back from.
export function followHistory() {
  if (controlFor("escape") && !history.state?.inside) history.pushState({ inside: true }, "");
}

addEventListener("popstate", ({ state }) => {
  const control = controlFor("escape");
  if (state?.inside) return;
  if (control) press(control);
  else history.back();
});
