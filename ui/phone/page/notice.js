// The banner that says why something was refused.

const banner = document.getElementById("notice");
let fading;
banner.onclick = () => notify(null);

export const noticeShown = () => banner.textContent;

export function notify(text, lasting = false) {
  clearTimeout(fading);
  (document.querySelector("dialog[open]") ?? document.body).append(banner); // a dialog covers all else
  banner.textContent = text ?? "";
  banner.hidden = !text;
  if (text && !lasting) fading = setTimeout(() => notify(null), 6000);
}

// A lasting notice stays in view when its dialog closes.
document.querySelector("dialog").addEventListener("close", () => document.body.append(banner));
