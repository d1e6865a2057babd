// Sounds and says each utterance once: in the browser's voice, or else to a screen reader.

import { report } from "./link.js";

const spoken = document.getElementById("spoken");
const LOUDNESS = 0.4;
let [audio, warned, aloud, primed] = [null, false, false, false];

function beep(beeps) {
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [hertz, seconds] of beeps) {
    if (hertz) {
      const [tone, volume] = [new OscillatorNode(audio, { frequency: hertz }), new GainNode(audio, { gain: 0 })];
      volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + seconds / 2).linearRampToValueAtTime(0, at + seconds);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds);
    }
    at += seconds;
  }
}

function haveNoVoice() {
  if (!warned) report({ news: "no voice" });
  warned = true;
}

// Some voices send their text to a server, so only the device's own are used.
function voiceFor(language) {
  const own = window.speechSynthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language.slice(0, 2)));
  const voice = own?.find(({ lang }) => lang.replace("-", "_") === language) ?? own?.[0];
  if (!voice) haveNoVoice();
  return voice;
}

function say(text, voice) {
  if (speechSynthesis.pending) speechSynthesis.cancel(); // never lag behind the game
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>&]/g, " ")); // or it may be read as SSML
  utterance.onerror = ({ error }) => ["canceled", "interrupted", "not-allowed"].includes(error) || haveNoVoice();
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
}

export function utter({ utterance, language }, { utterance: before }) {
  const fresh = (utterance.number ?? 0) > (before.number ?? 0);
  aloud = Boolean(utterance.aloud);
  if (aloud && !before.aloud) warned = false;
  const voice = aloud && (fresh || !before.aloud) && voiceFor(language);
  if (!fresh) return;
  beep(utterance.beeps ?? []);
  if (voice && utterance.text) say(utterance.text, voice);
  else spoken.replaceChildren(utterance.text ?? "");
}

// Browsers first make a sound only in answer to a tap.
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
  if (aloud && !primed) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  primed ||= aloud;
});

window.speechSynthesis?.getVoices(); // they load in the background
