// The device itself: the size of its window, staying awake, and buzzing when its player's turn comes.

let [wanted, lock, hadTurn] = [false, null, false];
let size = [0, 0];
let typedAt = Number.NEGATIVE_INFINITY; // when a field last lost the focus
const KEYBOARD_LEAVES = 600; // ms

// Returns the window's width and height. An on-screen keyboard does not count as making it smaller.
export function windowSize() {
  const { clientWidth, clientHeight } = document.documentElement;
  const typing = document.activeElement?.matches(".field") || performance.now() - typedAt < KEYBOARD_LEAVES;
  if (!(typing && clientWidth === size[0] && clientHeight < size[1])) size = [clientWidth, clientHeight];
  return size;
}

addEventListener("focusout", ({ target }) => {
  if (!target.matches?.(".field")) return;
  typedAt = performance.now();
  setTimeout(() => {
    if (document.activeElement?.matches(".field")) return;
    for (const scrolled of [document.documentElement, document.body]) scrolled.scrollTo(0, 0);
    dispatchEvent(new Event("resize"));
  }, KEYBOARD_LEAVES + 1);
});

// The browser lets go of the lock whenever the page is hidden.
function holdLock() {
  if (wanted && !lock && !document.hidden && navigator.wakeLock) {
    const asked = navigator.wakeLock.request("screen").catch(() => null);
    lock = asked;
    const forget = () => {
      if (lock === asked) lock = null;
    };
    asked.then((held) => (held ? held.addEventListener("release", forget) : forget()));
  } else if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", holdLock);

export function attend({ awake, your_turn }, mayBuzz = false) {
  wanted = Boolean(awake);
  holdLock();
  if (mayBuzz && your_turn && !hadTurn) navigator.vibrate?.([120, 60, 120]);
  hadTurn = Boolean(your_turn);
}
