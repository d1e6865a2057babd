// Stands in for the page's link.js: the test hands it messages, and it keeps the commands.

export const [report, packFrame, sendFrame, fetchFile] = [() => {}, () => {}, () => {}, () => {}];
export const prepareFile = async (file) => file;
export const fetchPhoto = async () => document.createElement("canvas");

let page;
let sent = [];

export function connect(given) {
  page = given;
}

export async function send({ command }) {
  sent.push(command);
  return true;
}

const withinReach = (selector) => [...document.querySelectorAll(`${selector}:not([inert] *)`)];

// A smaller control may lie on a part of one. A notice may cover it, and so may its neighbour in a photo.
function reachable(control) {
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const spots = [0.5, 0.05, 0.95].flatMap((across) => [0.5, 0.05, 0.95].map((down) => [across, down]));
  const hit = ([across, down]) => document.elementFromPoint(x + across * width, y + down * height);
  const photo = control.parentElement.parentElement.querySelector(":scope > .node > canvas")?.parentElement.parentElement;
  return spots.map(hit).some((found) => found === control || found?.closest("[role=alert]") || photo?.contains(found));
}

function* faults(board, ownSize) {
  const { right, bottom } = document.querySelector("main").getBoundingClientRect();
  if (ownSize && Math.abs(right - innerWidth) + Math.abs(bottom - innerHeight) > 1) yield "it does not fill the window";
  if (board && withinReach(".scrolls:not(dialog *)").length > 0) yield "the board scrolls";
  for (const text of withinReach(".lines")) {
    const { offsetWidth, offsetHeight } = text.firstElementChild;
    const slack = Number.parseFloat(text.style.fontSize) * 0.3 + 1;
    if (offsetWidth > text.offsetWidth + slack || offsetHeight > text.offsetHeight + slack) yield `clipped: ${text.textContent}`;
  }
}

// Paints a message, and returns what is wrong with it and the names of its buttons and fields.
// With `pressing`, it also returns the commands that the buttons send.
window.inspect = async (text, pressing) => {
  const message = JSON.parse(text);
  page.show(message);
  const wrong = [...faults(message.scene.stamp, pressing)];
  const controls = withinReach(":is(button, .field)");
  sent = [];
  for (const control of pressing ? controls : []) {
    if (!reachable(control)) wrong.push(`out of reach: ${control.ariaLabel}`);
    if (!/^(CopyText|Paste|Link|PickFile|ShareNode)$/.test(control.control?.tap?.type)) control.click();
    for (let turn = 0; turn < 4; turn++) await null;
  }
  return { wrong, names: controls.map((control) => control.ariaLabel), sent };
};
