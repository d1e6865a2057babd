// The phone as the table's live camera, with a rolling area that is dragged out on its picture.

import { address, request, sleep, table } from "./link.js";
import { notify } from "./notice.js";
import { button, el, sheet } from "./parts.js";
import { shrunk } from "./photo.js";

const frame = document.getElementById("camera");
const [video, outline] = frame.children;
const FRAME_GAP = 66; // ms
const FRAME_SIDE = 1280;
const SMALLEST_AREA = 0.1;
const WHOLE = [0, 0, 1, 1];

export const isCamera = () => Boolean(video.srcObject);
const area = () => JSON.parse(localStorage.getItem("area")) ?? WHOLE;

function showArea([left, top, right, bottom]) {
  outline.style.inset = [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
}

function setArea(edges) {
  localStorage.setItem("area", JSON.stringify(edges));
  showArea(edges);
  table.redraw();
}

frame.onpointerdown = (start) => {
  const { x, y, width, height } = video.getBoundingClientRect();
  const point = ({ clientX, clientY }) => [(clientX - x) / width, (clientY - y) / height].map((n) => Math.min(1, Math.max(0, n)));
  const dragged = (end) => {
    const [[x0, y0], [x1, y1]] = [point(start), point(end)];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  };
  frame.setPointerCapture(start.pointerId);
  frame.onpointermove = (end) => showArea(dragged(end));
  frame.onpointerup = frame.onpointercancel = (end) => {
    const edges = dragged(end);
    const large = end.type === "pointerup" && Math.min(edges[2] - edges[0], edges[3] - edges[1]) >= SMALLEST_AREA;
    frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
    setArea(large ? edges : area());
  };
};

export function stopCamera() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  [video.srcObject, frame.hidden] = [null, true];
  sessionStorage.removeItem("live");
  table.redraw();
}

export async function startCamera() {
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    [video.srcObject, frame.hidden] = [await navigator.mediaDevices.getUserMedia({ video: wanted }), false];
    await video.play();
  } catch {
    notify(table.state.words.noCamera);
    return stopCamera();
  }
  sessionStorage.setItem("live", "on");
  showArea(area());
  table.redraw();
  scrollTo(0, 0);
  const [source, stream] = [video.srcObject, Math.random()];
  while (video.srcObject === source && source.active) {
    const gap = sleep(FRAME_GAP);
    const picture = await shrunk(video, video.videoWidth, video.videoHeight, FRAME_SIDE, 0.85);
    const url = address("frame", { stream, area: area() });
    if (picture && !(await request(url, picture, undefined, () => false))) await sleep(1500);
    await gap;
  }
  if (video.srcObject === source) stopCamera();
}

export function cameraControls({ words }) {
  if (!navigator.mediaDevices) return button(words.live, () => sheet(words.live, el("p", words.needsHttps)), "dim");
  if (!isCamera()) return button(words.live, startCamera);
  const whole = `${area()}` !== `${WHOLE}` && button(words.wholePicture, () => setArea(WHOLE), "dim");
  return [el("p.aside.dim.center", words.dragArea), el("div.grid", button(words.stop, stopCamera, "dim"), whole)];
}
