// Decides which taps count.
//
// A tap counts only if its control had been in that place, meaning the same thing, for long enough to
// be seen before the finger came down. While a finger is down nothing is painted anew.

import { perform } from "./abilities.js";
import { answeredIn, isWaiting } from "./commands.js";
import { startDrag } from "./drags.js";

const SEEN = 450; // ms; longer than the gap of a double tap
const LONGEST_HOLD = 2000;
const MOVED = 12; // points

let controls = []; // those within reach
let down = null; // when the finger came down
let dragged = false; // whether it has moved anything since
let last = {}; // the last tap that counted
let release, postponed;

export const controlFor = (key) => controls.filter((control) => control.keys?.includes(key) && control.tap).at(-1);

// Takes in a new scene's controls, and notes `since` when each has been what it is.
export function noteControls(fresh, message, before) {
  const interrupted = message.interruptions !== before?.interruptions;
  const ownDoing = !interrupted && answeredIn(message) > answeredIn(before);
  const old = message.session === before?.session ? controls : [];
  for (const control of fresh) {
    control.meaning = JSON.stringify([control.tap, control.drops, control.drag]);
    // A button that this device's own tap has brought up to date, such as Confirm, is still that button.
    const same = (was) => was.meaning === control.meaning || (ownDoing && was.name === control.name && was.tap?.type === control.tap?.type);
    const was = old.find((was) => was.layer === control.layer && Math.hypot(was.x - control.x, was.y - control.y) < MOVED && same(was));
    control.since = was && !(interrupted && control.tap?.plays) ? was.since : performance.now();
  }
  controls = fresh;
}

export function whenFingerIsUp(repaint) {
  if (down === null) repaint();
  else postponed = repaint;
}

function letGo(after) {
  clearTimeout(release);
  release = setTimeout(() => {
    const repaint = postponed;
    [down, postponed] = [null, null];
    repaint?.();
  }, after);
}

// Does what a control is for. Unless it `repeats`, it does nothing while its last command is on its way.
export function press(control) {
  const again = control.meaning === last.meaning && isWaiting(last.number);
  if (!control.tap || (again && !control.repeats)) return;
  document.querySelector(".field:focus")?.blur(); // which also ends a word that is being composed
  last = { meaning: control.meaning, number: perform(control.tap) };
}

addEventListener("pointerdown", (event) => {
  const { control } = event.target;
  [down, dragged] = [performance.now(), false];
  letGo(LONGEST_HOLD);
  if (!event.isPrimary || event.button || !(control?.drag || control?.drops) || down - control.since < SEEN) return;
  startDrag(event, () => {
    dragged = true;
    letGo(control.drag ? 0 : LONGEST_HOLD);
  });
});
addEventListener("pointerup", () => letGo(150)); // the click comes a moment later
addEventListener("pointercancel", () => letGo(0));

// A button that is clicked does not take the focus, or Enter would press it in place of Enter's own.
addEventListener("mousedown", (event) => event.target.control && event.preventDefault());

addEventListener("click", ({ target: { control }, detail, clientX: x, clientY: y }) => {
  const time = down ?? performance.now();
  letGo(0);
  if (!control) return;
  const unseen = time - control.since < SEEN;
  const doubled = time - last.time < SEEN && (control.meaning === last.meaning || Math.hypot(x - last.x, y - last.y) < MOVED);
  if (detail && (dragged || unseen || (doubled && !control.repeats))) return; // a key press has no `detail`
  press(control);
  Object.assign(last, { time, x, y });
});
