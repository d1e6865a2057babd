// Draws the scene's photos on canvases. One that comes from this page's own camera shows its live video.

import { video } from "./camera.js";
import { fetchPhoto } from "./link.js";

const LIVE_SIDE = 900; // px
const RETRY = 1500; // ms

// Fetches one picture at a time for a canvas, which keeps its last until the next has come.
async function load(canvas) {
  if (canvas.loading) return;
  canvas.loading = true;
  while (canvas.isConnected && !canvas.own && canvas.drawn !== canvas.photo.id) {
    const { id } = canvas.photo;
    const picture = await fetchPhoto(id);
    if (picture && !canvas.own) {
      [canvas.width, canvas.height, canvas.drawn] = [picture.width, picture.height, id];
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
    } else if (id === canvas.photo.id) await new Promise((done) => setTimeout(done, RETRY));
    picture?.close?.();
  }
  canvas.loading = false;
}

// Draws the photo's crop of the video, which is mirrored and turned as the Controller has it.
function drawVideo(canvas) {
  const [{ turns, mirrored }, [left, top, right, bottom]] = [canvas.own, canvas.photo.crop];
  const sides = [video.videoWidth, video.videoHeight];
  const [wide, tall] = turns % 2 ? [sides[1], sides[0]] : sides;
  const scale = Math.min(1, LIVE_SIDE / Math.max(wide * (right - left), tall * (bottom - top)));
  const [width, height] = [wide * (right - left), tall * (bottom - top)].map((side) => Math.ceil(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(scale, 0, 0, scale, scale * wide * (0.5 - left), scale * tall * (0.5 - top));
  context.rotate((turns * Math.PI) / 2);
  context.scale(mirrored ? -1 : 1, 1);
  context.drawImage(video, -sides[0] / 2, -sides[1] / 2);
  context.resetTransform();
}

function play(canvas) {
  canvas.playing = canvas.isConnected && Boolean(canvas.own);
  if (!canvas.playing) return;
  if (video.videoWidth) drawVideo(canvas);
  setTimeout(() => requestAnimationFrame(() => play(canvas)), 25);
}

export function showPhoto(canvas, photo, { camera, relayed }) {
  const own = !relayed && camera.photos.includes(photo.id) && camera;
  Object.assign(canvas, { photo, own }, own && { drawn: null });
  queueMicrotask(() => (own ? canvas.playing || play(canvas) : load(canvas))); // once it is in the page
}
