// The link to the table: its latest state, and commands against that state.

export const table = { state: null, redraw: () => {} };

sessionStorage.phone ??= Math.random().toString(36).slice(2);
export const address = (path, query = {}) => `${path}?${new URLSearchParams({ phone: sessionStorage.phone, ...query })}`;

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
export async function request(url, body) {
  try {
    const response = await fetch(url, body === undefined ? {} : { method: "POST", body });
    const answer = response.status === 413 ? { error: table.state.words.tooLarge } : await response.json();
    if (response.ok) return answer;
    notify(answer.error, response.status === 403);
  } catch {
    notify(table.state.words.offline);
  }
  return null;
}

// Commands go one at a time, in order. `stamp` is that of the view that the person was looking at.
let sending = Promise.resolve();
export function send(command, stamp = {}) {
  sending = sending.then(() => request(address("command"), JSON.stringify({ command, stamp })));
  return sending;
}

let events, latest;

export function follow() {
  events?.close();
  events = new EventSource(address("events"));
  events.onmessage = ({ data }) => {
    if (banner.textContent === table.state?.words.offline) notify(null);
    if (data === latest) return;
    table.state = JSON.parse((latest = data));
    table.redraw();
  };
  events.onerror = () => {
    const refused = events.readyState === EventSource.CLOSED;
    notify(table.state?.words[refused ? "refused" : "offline"], true);
  };
}

// A sleeping phone's stream dies without a word.
document.addEventListener("visibilitychange", () => document.hidden || follow());
