// What is shown until the Controller runs, and when it cannot. starting.html has the elements.

// biome-ignore lint/correctness/noUnresolvedImports: the build writes it
import WORDS from "./words.js";

const DOWNLOAD = 0.7; // its share of the progress bar. The rest is Python's start.
const cover = document.getElementById("starting");
const [about, status, detail] = cover.querySelectorAll("p");
const [bar, button] = ["progress", "button"].map((name) => cover.querySelector(name));
let words = WORDS[/^zh-(TW|HK|MO|Hant)/i.test(navigator.language) ? "zh_TW" : "en"];
let creeping;

button.onclick = () => location.reload();

export function showProgress(downloaded, { overScene, language } = {}) {
  words = WORDS[language] ?? words;
  if (overScene) cover.className = "over-scene";
  about.textContent = words.about;
  const saying = downloaded < 1 && !navigator.serviceWorker?.controller ? words.downloading : words.starting;
  if (status.textContent !== saying) status.textContent = saying;
  bar.ariaLabel = words.starting;
  bar.value = DOWNLOAD * downloaded;
  if (downloaded >= 1) {
    creeping ??= setInterval(() => {
      bar.value += (1 - bar.value) / 6;
    }, 400);
  }
}

export function showStarted() {
  clearInterval(creeping);
  cover.hidden = true;
}

/** `reason` is a key of ui/browser/words.py, and `why` the browser's own words. */
export function showStopped(reason, why = "") {
  clearInterval(creeping);
  Object.assign(cover, { hidden: false, className: "stopped" });
  status.textContent = words[reason];
  detail.textContent = reason === "elsewhere" ? "" : why.trim().split("\n").at(-1);
  button.textContent = reason === "elsewhere" ? words.here : words.again;
  if (detail.textContent) console.error(why);
}
