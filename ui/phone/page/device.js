// The device itself: it stays awake during a game, and buzzes when its player's turn comes.

let [wanted, lock, hadTurn] = [false, null, false];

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

export function attend(view) {
  wanted = Boolean(view && !view.over);
  holdLock();
  if (view?.your_turn && !hadTurn) navigator.vibrate?.([120, 60, 120]);
  hadTurn = Boolean(view?.your_turn);
}
