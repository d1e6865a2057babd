// A finger that moves across a chart or a picture, or carries something to a place.

import { send, shown } from "./commands.js";

const SLOP = 10; // px that a finger may move, and still tap

function tracing(start, { drag, tap }) {
  const { x, y, width, height } = start.target.getBoundingClientRect();
  const point = ({ clientX, clientY }) => [(clientX - x) / width, (clientY - y) / height].map((n) => Math.min(1, Math.max(0, n)));
  const tell = (now, lifted) => send({ ...drag, path: [...point(start), ...point(now)], lifted }, { series: start });
  return {
    move: (now) => tell(now, false),
    end: (now, moved, cancelled) => (moved || !(tap || cancelled)) && tell(now, true),
  };
}

function carrying(start, { drops, target }) {
  const [carried, from] = [start.target.parentElement, shown.message];
  const main = document.querySelector("main");
  const [scale, { transform }] = [main.getBoundingClientRect().width / main.offsetWidth, carried.style];
  const under = (key, { clientX: x, clientY: y }) => {
    const box = target(key)?.getBoundingClientRect();
    return box && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  };
  return {
    move({ clientX, clientY }) {
      carried.classList.add("lifted");
      carried.style.transform = `translate(${(clientX - start.clientX) / scale}px, ${(clientY - start.clientY) / scale}px) ${transform}`;
    },
    end(now, moved, cancelled) {
      carried.classList.remove("lifted");
      carried.style.transform = transform;
      const drop = moved && !cancelled && drops.find(([key]) => under(key, now));
      if (drop) send(drop[1], { from });
    },
  };
}

// Follows the finger that has come down on a control. `moving` is called each time that it drags.
export function startDrag(start, moving) {
  const { control } = start.target;
  const [gesture, over] = [(control.drag ? tracing : carrying)(start, control), new AbortController()];
  let [latest, moved] = [start, false];
  const listen = (type, listener) => addEventListener(type, (event) => event.pointerId === start.pointerId && listener(event), { signal: over.signal });
  listen("pointermove", (event) => {
    latest = event;
    moved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLOP;
    if (!moved) return;
    moving();
    gesture.move(event);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, () => {
      over.abort();
      gesture.end(latest, moved, type === "pointercancel");
    });
  }
}
