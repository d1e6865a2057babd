// The link to the table: its latest state, and requests against that state.

export const table = { state: null, redraw: () => {} };

const banner = document.getElementById("notice");
let fading;
banner.onclick = () => notify(null);

export function notify(text, lasting = false) {
  clearTimeout(fading);
  (document.querySelector("dialog[open]") ?? document.body).append(banner); // a dialog covers all else
  banner.textContent = text ?? "";
  banner.hidden = !text;
  if (text && !lasting) fading = setTimeout(() => notify(null), 6000);
}

// Resolves to the answer, or to null once the refusal has been shown.
export async function request(path, body) {
  try {
    const response = await fetch(path, body === undefined ? {} : { method: "POST", body });
    const answer = await response.json();
    if (response.ok) return answer;
    notify(answer.error, response.status === 403);
  } catch {
    notify(table.state.words.offline);
  }
  return null;
}

// `state` is the one that the person was looking at, so a second tap is refused.
export function send(path, state, fields = {}) {
  return request(path, JSON.stringify({ version: state.version, serial: state.serial, ...fields }));
}

let events;

export function follow() {
  events?.close();
  events = new EventSource("events");
  events.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    if (banner.textContent === state.words.offline) notify(null);
    if (state.serial === table.state?.serial) return;
    table.state = state;
    table.redraw();
  };
  events.onerror = () => {
    const refused = events.readyState === EventSource.CLOSED;
    notify(table.state?.words[refused ? "refused" : "offline"], true);
  };
}

// A sleeping phone's stream dies without a word.
document.addEventListener("visibilitychange", () => document.hidden || follow());
