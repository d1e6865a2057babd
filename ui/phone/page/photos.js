// Shows the scene's photos: on canvases, or as live video if they come from this page's own camera.

import { playCamera } from "./camera.js";
import { fetchPhoto } from "./link.js";

const SQUARE = 1000; // px; the side of a video before it is transformed
const RETRY = 1500; // ms

// Fetches one picture at a time for a canvas, which keeps its last until the next has come.
async function load(canvas) {
  if (canvas.loading) return;
  canvas.loading = true;
  while (canvas.isConnected && canvas.drawn !== canvas.photo.id) {
    const { id } = canvas.photo;
    const picture = await fetchPhoto(id);
    if (picture) {
      [canvas.width, canvas.height, canvas.drawn] = [picture.width, picture.height, id];
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
    } else if (id === canvas.photo.id) await new Promise((done) => setTimeout(done, RETRY));
    picture?.close?.();
  }
  canvas.loading = false;
}

export const isLive = (photo, { camera, relayed }) => !relayed && camera.photos.includes(photo.id);

export function makeLive(frame) {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, width: SQUARE, height: SQUARE });
  frame.append(video);
  playCamera(video);
  return frame;
}

// Fills the node with the photo's crop of the video, which is mirrored and turned as the Controller has it.
export function showLive(frame, { content, width, height }, { turns, mirrored }) {
  const [left, top, right, bottom] = content.crop;
  frame.firstChild.style.transform = `
    scale(${width / SQUARE / (right - left)}, ${height / SQUARE / (bottom - top)})
    translate(${50 - 100 * left}%, ${50 - 100 * top}%)
    rotate(${90 * turns}deg) scaleX(${mirrored ? -1 : 1}) translate(-50%, -50%)`;
}

export function showPhoto(canvas, photo) {
  canvas.photo = photo;
  queueMicrotask(() => load(canvas)); // once it is in the page
}
