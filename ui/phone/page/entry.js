// Getting a roll in: a photo, the live camera, or taps.

import { notify, request, send, table } from "./link.js";
import { button, closing, die, el, input, keypad, once, sheet, times } from "./parts.js";

const chooser = document.getElementById("photo");
const video = document.querySelector("video");
const phone = Math.random().toString(36).slice(2);
const FRAME_GAP = 80; // ms
const FRAME_SIDE = 1280;

chooser.onchange = async () => {
  const [file] = chooser.files;
  if (!file) return;
  notify(table.state.words.thinking);
  const read = await request(`photo?version=${encodeURIComponent(table.state.version)}`, file);
  if (read) notify(null);
  chooser.value = "";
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
  while (video.srcObject === stream && stream.active) {
    const gap = new Promise((done) => setTimeout(done, FRAME_GAP));
    const scale = Math.min(1, FRAME_SIDE / Math.max(video.videoWidth, video.videoHeight));
    [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    const frame = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
    if (frame && !(await request(`frame?phone=${phone}`, frame))) {
      await new Promise((done) => setTimeout(done, 1500));
    }
    await gap;
  }
  if (video.srcObject === stream) stopCamera();
}

export function cameraButton({ words }) {
  if (!navigator.mediaDevices) return null; // browsers allow it over HTTPS only
  return video.srcObject ? button(words.stop, stopCamera, "dim") : button(words.live, startCamera);
}

export const picture = (state) => state.pictured && input("img", { src: `picture?n=${state.serial}`, alt: "" });

function question(state, at) {
  const correct = closing((value) => send("act", state, { do: "correct", at, value }));
  const src = `picture?n=${state.serial}&slot=${at}`;
  return [
    state.entry.slots[at].pictured && input("img.close", { src, alt: "" }),
    keypad(state.sides, correct),
    button(state.words.remove, () => correct(0), "red"),
  ];
}

export function entry(state) {
  const { words, sides, entry: { slots, wanted, problem, ready } } = state;
  const act = (name, fields) => send("act", state, { do: name, ...fields });
  const doubtful = slots.findIndex((slot) => slot.doubt);
  const dice = slots.map(({ value, doubt }, at) =>
    button([die(value, sides, doubt ? "doubt" : ""), doubt && "?"], () => sheet(words.which, question(state, at)), "bare"),
  );
  return [
    el("div.grid", button(words.photo, () => chooser.click(), "solid"), button(words.virtual, once(() => act("virtual")))),
    picture(state),
    el("p.amber", problem ?? "\u00a0"),
    el("div.flow.draft", dice, times(wanted - dice.length, () => die(0, sides))),
    doubtful >= 0 && el("div.stack", el("p", slots[doubtful].doubt), question(state, doubtful)),
    ready && button(words.use, once(() => act("enter")), "solid.green"),
    el("p.aside", words.add),
    keypad(sides, (value) => act("add", { value })),
    slots.length > 0 && button(words.clear, () => act("clear"), "dim"),
  ];
}
