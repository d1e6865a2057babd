// The device as a live camera. It sends frames for as long as the scene says so, and never a frozen one.
//
// A call, the lock screen or another app may pause the video, mute its track or end it. The camera is
// then started again, and if that takes long the person is told.

import { packFrame, report, sendFrame } from "./link.js";

const video = document.querySelector("video.unseen"); // the one whose frames are sent
const FRAME_SIDE = 1280;
const PATIENCE = 2000; // ms without a new frame, after which the camera is opened again and a new stream begins
const FRAME_GAP = 66; // ms
const MOST_UNSENT = 8; // frames
const players = new Set(); // the video elements that play the camera
let filming = null; // holds the `lens` in use, and is replaced for each start

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const trackOf = (media) => media?.getVideoTracks()[0];

function release(media) {
  for (const track of media?.getTracks() ?? []) track.stop();
}

// Has a video element play what the camera films, or go on doing so.
export function playCamera(element) {
  players.add(element);
  if (element.srcObject !== video.srcObject) element.srcObject = video.srcObject;
  if (element.paused) element.play().catch(() => {}); // it is tried again for each frame
}

// An element that has left the page holds several MB of frames until it lets go of the camera.
function updatePlayers() {
  for (const element of players) {
    if (element.isConnected) playCamera(element);
    else if (players.delete(element)) element.srcObject = null;
  }
}

async function open(own) {
  const ask = (which) => navigator.mediaDevices.getUserMedia({ video: { width: { ideal: 1280 }, height: { ideal: 720 }, ...which } });
  release(video.srcObject);
  let media = await ask({ facingMode: "environment" });
  // Cameras have names only once one is open, and only their names last from visit to visit.
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const chosen = cameras.find(({ label }) => label === own.lens);
  if (chosen && trackOf(media).label !== own.lens) {
    release(media);
    media = await ask({ deviceId: { exact: chosen.deviceId } }).catch(() => ask({ facingMode: "environment" }));
  }
  if (filming !== own) return release(media);
  video.srcObject = media;
  playCamera(video);
  own.opened = trackOf(media).label;
  report({ lenses: cameras.map(({ label }) => label), lens: own.opened });
}

// Sends frames in order, however slowly. With too many, the one that leaves the shortest gap is dropped.
async function sendInTurn(own, frame) {
  const { unsent } = own;
  unsent.push(frame);
  if (unsent.length > MOST_UNSENT) {
    const gaps = unsent.slice(2).map(({ taken }, at) => taken - unsent[at].taken);
    unsent.splice(1 + gaps.indexOf(Math.min(...gaps)), 1);
  }
  if (unsent.length > 1) return; // an earlier call is still sending
  for (; unsent.length && filming === own; unsent.shift()) own.useless = (await sendFrame(unsent[0])) === false;
}

// Returns a canvas with the video's frame on it.
function drawn(own, width, height) {
  own.canvas ??= document.createElement("canvas");
  if (own.canvas.width !== width || own.canvas.height !== height) Object.assign(own.canvas, { width, height });
  const context = own.canvas.getContext("2d", { willReadFrequently: true });
  if (context.isContextLost?.()) throw new Error("The canvas is lost.");
  context.drawImage(video, 0, 0, width, height);
  return own.canvas;
}

// Takes the video's frame if it is a new one, and says whether it was.
async function takeNewFrame(own) {
  const track = trackOf(video.srcObject);
  updatePlayers();
  if (track?.readyState !== "live" || track.muted || video.paused || !video.videoWidth || video.currentTime === own.time) return false;
  own.time = video.currentTime;
  try {
    const scale = Math.min(1, FRAME_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    const taken = performance.now() / 1000;
    const picture = await packFrame({ video, width, height, drawn: () => drawn(own, width, height) });
    sendInTurn(own, { picture, stream: own.stream, taken });
    return !own.useless;
  } catch {
    own.canvas = null; // short of memory, a browser gives a canvas no context
    return false;
  }
}

async function watch(own) {
  let [lastFrame, lastOpening, tries] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
  while (filming === own) {
    if (!document.hidden && performance.now() - Math.max(lastFrame, lastOpening) > PATIENCE) {
      if (!own.unsent.length && ++tries === 3) report({ news: "camera stalled" }); // a late frame would deny it
      const error = await open(own).catch((error) => error);
      const hopeless = error && (own.opened === undefined || error.name === "NotAllowedError");
      if (hopeless && filming === own) {
        await report({ news: navigator.mediaDevices ? "no camera" : "no https" });
        return filming === own && film(false);
      }
      lastOpening = performance.now();
    }
    const gap = sleep(FRAME_GAP);
    if (performance.now() - lastFrame > PATIENCE) own.stream = Math.random().toString(36).slice(2);
    if (filming === own && (await takeNewFrame(own))) [lastFrame, tries] = [performance.now(), 0];
    await gap;
  }
}

export function film(on, lens = "") {
  if (on && filming && (filming.lens === lens || filming.opened === lens)) {
    filming.lens = lens;
    return;
  }
  release(video.srcObject);
  video.srcObject = null;
  filming = on ? { lens, unsent: [] } : null;
  if (filming) watch(filming);
}
