// Keeps the keyboard's focus while the scene changes. It goes into a new sheet, and back when that closes.

const lastIn = new WeakMap(); // what had the focus in each layer
let front = null;

const usable = (element) => element?.isConnected && !element.closest("[inert]");

// Returns the control that now lies where one was that has gone.
function successor(layer, { x, y }) {
  const distance = ({ control }) => Math.hypot(control.x - x, control.y - y);
  return [...layer.querySelectorAll("button")].filter(usable).sort((a, b) => distance(a) - distance(b))[0];
}

// `repaint` returns the elements of the screen and of the sheets over it.
export function keepFocus(repaint) {
  const [had, before] = [document.activeElement, front];
  const caret = [had?.selectionStart, had?.selectionEnd];
  if (before?.contains(had)) lastIn.set(before, had);
  front = repaint().at(-1);
  if (front === before && document.activeElement === had && usable(had)) return;
  const last = lastIn.get(front);
  const resumed = usable(last) && (last === had || !last.matches(".field")) && last;
  const next = resumed || (front === before && had.control && successor(front, had.control)) || front.querySelector("dialog, h1");
  if (!next || !before) return;
  if (next.localName === "h1") next.tabIndex = -1;
  next.focus({ preventScroll: true });
  if (next === had && typeof caret[0] === "number") had.setSelectionRange(...caret);
}
