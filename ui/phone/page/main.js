// Paints each scene that comes over the link, and does what else it asks of the device.

import { saveOffered } from "./abilities.js";
import { film } from "./camera.js";
import { shown } from "./commands.js";
import { attend, windowSize } from "./device.js";
import { followHistory } from "./keys.js";
import { connect, report } from "./link.js";
import { utter } from "./sound.js";
import { clear, paint } from "./sprites.js";
import { store, stored } from "./storage.js";
import { whenFingerIsUp } from "./taps.js";

const banner = document.getElementById("trouble");
let latest = null;

function about() {
  const filming = Boolean(stored("filming", "sessionStorage"));
  return { size: windowSize(), languages: navigator.languages, kept: stored("kept"), filming };
}

function repaint() {
  if (!latest) return;
  const { scene, colours } = latest;
  const before = shown.message;
  shown.message = latest;
  document.title = scene.title;
  document.documentElement.lang = scene.language.replace("_", "-");
  if (!before) for (const name in colours) document.documentElement.style.setProperty(`--${name}`, colours[name]);
  paint(latest, before, windowSize());
  followHistory();
}

function show(message) {
  const before = latest?.session === message.session ? latest : null;
  const leads = !message.relayed;
  const filming = leads && Boolean(message.scene.filming);
  if (JSON.stringify(message.kept) !== JSON.stringify(latest?.kept)) store("kept", message.kept);
  store("filming", filming, "sessionStorage");
  latest = message;
  whenFingerIsUp(repaint);
  attend(message.scene, leads);
  film(filming, message.kept.lens);
  if (leads && before) utter(message.scene, before.scene);
  if (leads) saveOffered(message);
}

function trouble(text) {
  if (banner.textContent !== (text ?? "")) banner.textContent = text;
}

function end(text) {
  [latest, shown.message] = [null, null];
  trouble(text);
  clear();
  attend({});
  film(false);
}

let [reported, settling] = [`${windowSize()}`, null];

// The scene is scaled to fit at once, and is laid out anew when the window has come to rest.
function fitWindow() {
  whenFingerIsUp(repaint);
  clearTimeout(settling);
  settling = setTimeout(() => {
    if (reported !== `${windowSize()}`) report();
    reported = `${windowSize()}`;
  }, 100);
}

addEventListener("resize", fitWindow);
clear();
connect({ about, show, trouble, end });
