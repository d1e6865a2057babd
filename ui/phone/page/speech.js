// Says what the game announces in the browser's voice, if this device has that switched on.

import { notify } from "./notice.js";
import { el, input } from "./parts.js";

let heard = {}; // the game and the number of the last announcement
let warned = false;

function say({ language, words }, text) {
  const silent = () => {
    if (!warned) notify(words.noVoice);
    warned = true;
  };
  const voices = window.speechSynthesis?.getVoices();
  // Some voices send their text to a server, so only the device's own are used.
  const own = voices?.filter((voice) => voice.localService && voice.lang.startsWith(language.slice(0, 2)));
  const voice = own?.find(({ lang }) => lang.replace("-", "_") === language) ?? own?.[0];
  if (!voice) return silent();
  if (speechSynthesis.pending) speechSynthesis.cancel(); // never lag behind the game
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>&]/g, " ")); // or it may be read as SSML
  utterance.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || silent();
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
}

export function announce(state) {
  const [{ game }, { number, lines }] = [state.view.stamp, state.view.announcement];
  if (localStorage.speak && game === heard.game && number > heard.number) say(state, lines.join("\n"));
  heard = { game, number };
}

export function speechSwitch(state) {
  const box = input("input", { type: "checkbox", checked: Boolean(localStorage.speak) });
  box.onchange = () => {
    localStorage.speak = box.checked ? "on" : "";
    warned = false;
    if (box.checked) say(state, state.view.prompt); // browsers first speak only in answer to a tap
  };
  return el("label.check", box, state.words.speak);
}

window.speechSynthesis?.getVoices(); // they load in the background
