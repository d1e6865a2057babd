// The phone's camera: single photos, or live frames.

import { address, notify, request, table } from "./link.js";
import { button } from "./parts.js";

const chooser = document.getElementById("photo");
const video = document.querySelector("video");
const FRAME_GAP = 66; // ms
const FRAME_SIDE = 1280;
let askedAt; // the stamp of the view in which a photo was asked for

export function takePhoto(stamp) {
  askedAt = stamp;
  chooser.click();
}

chooser.onchange = async () => {
  const [file] = chooser.files;
  if (!file) return;
  notify(table.state.words.thinking);
  const stamp = JSON.stringify(askedAt ?? table.state.view.stamp);
  if (await request(address("photo", { stamp }), file)) notify(null);
  [chooser.value, askedAt] = ["", undefined];
};

function stopCamera() {
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
  video.hidden = true;
  sessionStorage.removeItem("live");
  table.redraw();
}

export async function startCamera() {
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    video.hidden = false;
    await video.play();
  } catch {
    notify(table.state.words.noCamera);
    return stopCamera();
  }
  sessionStorage.setItem("live", "on");
  navigator.wakeLock?.request("screen").catch(() => {});
  table.redraw();
  const [stream, canvas] = [video.srcObject, document.createElement("canvas")];
  const url = address("frame", { stream: Math.random() });
  while (video.srcObject === stream && stream.active) {
    const gap = new Promise((done) => setTimeout(done, FRAME_GAP));
    const scale = Math.min(1, FRAME_SIDE / Math.max(video.videoWidth, video.videoHeight));
    [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    const frame = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
    if (frame && !(await request(url, frame))) await new Promise((done) => setTimeout(done, 1500));
    await gap;
  }
  if (video.srcObject === stream) stopCamera();
}

export function cameraButton({ words }) {
  if (!navigator.mediaDevices) return null; // browsers allow it over HTTPS only
  return video.srcObject ? button(words.stop, stopCamera, "dim") : button(words.live, startCamera);
}
