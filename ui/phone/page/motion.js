// Plays a scene's motions. They run beside everything else, so nothing waits for them.

const GLIDE = 0.18; // seconds
const STEPS = 24;
const EASINGS = {
  in: (t) => t * t,
  out: (t) => t * (2 - t),
  back: (t) => 1 + 2.70158 * (t - 1) ** 3 + 1.70158 * (t - 1) ** 2,
  elastic: (t) => (t === 1 ? 1 : 1 + 2 ** (-10 * t) * Math.sin(((t - 0.075) * 2 * Math.PI) / 0.3)),
};

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Moves an element from a motion's pose to its own place or, if it is `leaving`, the other way.
// `shift` is how far the motion's origin lies from it.
export function move(element, node, motion, shift = [0, 0], leaving = false) {
  const { x = 0, y = 0, scale = 1, turn = 0, opacity = 1, seconds = 0.3, delay = 0, ease = "out" } = motion;
  const frames = Array.from({ length: STEPS + 1 }, (_, step) => {
    const [done, own] = [EASINGS[ease](step / STEPS), node.opacity ?? 1];
    const away = leaving ? done : 1 - done;
    const place = `translate(${(x + shift[0]) * away}px, ${(y + shift[1]) * away}px)`;
    return {
      transform: `${place} rotate(${(node.turn ?? 0) + turn * away}deg) scale(${1 + (scale - 1) * away})`,
      opacity: Math.min(1, Math.max(0, own + (opacity - own) * away)),
    };
  });
  for (const running of element.getAnimations()) running.cancel();
  return element.animate(frames, { duration: 1000 * seconds, delay: 1000 * delay, fill: leaving ? "both" : "backwards" });
}

export const glide = (element, node, shift) => move(element, node, { opacity: node.opacity, seconds: GLIDE }, shift);
