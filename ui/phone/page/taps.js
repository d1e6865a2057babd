// Decides which taps count.
//
// A tap counts only if its control had been in that place, meaning the same thing, for long enough to
// be seen before the finger came down. While a finger is down nothing is redrawn.

const SEEN = 450; // ms; longer than the gap of a double tap
const LONGEST_HOLD = 2000;
const MOVED = 12; // px

let down = null; // when the finger came down
let last = {}; // the last tap that counted
let release;
const postponed = new Map(); // the latest redrawing of each part

// `key` says what the control means. One that `repeats`, such as a keypad's, may be tapped twice running.
export function control(node, key, act, repeats = false) {
  node.classList.add("control");
  return Object.assign(node, { tap: { key, act, repeats, since: performance.now() } });
}

const controls = (root) => [...root.querySelectorAll(".control")];

// Makes every control count as new, because something else has just been in front of it.
export function renew(root) {
  for (const node of controls(root)) node.tap.since = performance.now();
}

// Puts a new tree in place of an old one. Controls that are where they were keep their age, unless
// they are `stale`. The page scrolls so that the one last tapped stays under the finger.
export function replace(old, fresh, stale) {
  const places = (root) => controls(root).map((node) => [node.tap, node.getBoundingClientRect()]);
  const before = places(old);
  old.replaceWith(fresh);
  const top = (found) => found.find(([tap]) => tap.key === last.key && tap.repeats)?.[1].top;
  scrollBy(0, top(places(fresh)) - top(before) || 0);
  for (const [tap, { x, y }] of places(fresh)) {
    const same = before.find(([was, at]) => was.key === tap.key && Math.hypot(at.x - x, at.y - y) < MOVED);
    tap.since = same && !stale(tap.key) ? same[0].since : performance.now();
  }
}

export function whenFingerIsUp(redraw, part = "main") {
  if (down === null) redraw();
  else postponed.set(part, redraw);
}

function letGo(after) {
  clearTimeout(release);
  release = setTimeout(() => {
    const redraws = [...postponed.values()];
    down = null;
    postponed.clear();
    for (const redraw of redraws) redraw();
  }, after);
}

addEventListener("pointerdown", ({ timeStamp }) => {
  down = timeStamp;
  letGo(LONGEST_HOLD);
});
addEventListener("pointerup", () => letGo(150)); // the click comes a moment later
addEventListener("pointercancel", () => letGo(0));

addEventListener("click", ({ target, detail, timeStamp }) => {
  const [tap, time] = [target.closest(".control")?.tap, down ?? timeStamp];
  letGo(0);
  if (!tap) return;
  const unseen = time - tap.since < SEEN;
  const doubled = !tap.repeats && tap.key === last.key && time - last.time < SEEN;
  if (detail && (unseen || doubled)) return; // a key press has no `detail`, and is aimed by the focus
  last = { key: tap.key, time };
  tap.act();
});
