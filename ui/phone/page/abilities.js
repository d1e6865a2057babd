// What a tap does: send a command, or use the device's clipboard, browser, files or share sheet.

import { send, shown } from "./commands.js";
import { fetchFile, prepareFile, report } from "./link.js";
import { snapshot } from "./snapshot.js";

const chooser = document.getElementById("file");
const taken = new Set(); // the offered files that have been asked for

async function copy(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // Over plain HTTP there is only the older way.
    const [holder, focused] = [Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true }), document.activeElement];
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused.focus();
    if (!copied) return;
  }
  report({ news: "copied" });
}

// Where the page may not read the clipboard, the person pastes into the field itself.
async function paste(name, from) {
  const field = [...document.querySelectorAll(".field")].findLast((one) => one.name === name);
  try {
    send({ type: "Answer", name, value: await navigator.clipboard.readText() }, { from });
  } catch {
    field?.focus();
  }
}

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function share({ node, name }) {
  const file = new File([await snapshot(node)], `${name}.png`, { type: "image/png" });
  if (!navigator.canShare?.({ files: [file] })) return download(file, file.name);
  await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || download(file, file.name));
}

export function saveOffered({ session, files }) {
  for (const { id, name } of files.filter(({ id }) => !taken.has(`${session} ${id}`))) {
    taken.add(`${session} ${id}`);
    fetchFile(id).then((blob) => blob && download(blob, name));
  }
}

async function sendFile(command, picked, from) {
  const file = await prepareFile(picked);
  if (file.size > command.largest) report({ too_large: command.largest });
  else send({ ...command, file_name: picked.name }, { from, file });
}

function pick({ command, photo }) {
  const from = shown.message; // the file is for what was on the screen when it was asked for
  Object.assign(chooser, { value: "", accept: photo ? "image/*" : command.suffixes.join() });
  if (photo) chooser.setAttribute("capture", "environment");
  else chooser.removeAttribute("capture");
  chooser.onchange = () => chooser.files[0] && sendFile(command, chooser.files[0], from);
  chooser.click();
}

// Returns the number of the command, if the tap is one.
export function perform(tap) {
  if (tap.type === "CopyText") copy(tap.text).catch(() => {}); // it is then not said to be copied
  else if (tap.type === "Paste") paste(tap.name, shown.message);
  else if (tap.type === "Link") window.open(tap.url, "_blank", "noopener");
  else if (tap.type === "PickFile") pick(tap);
  else if (tap.type === "ShareNode") share(tap);
  else return send(tap);
}

// A file that nothing asks for is ignored, or the browser would leave the page to show it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    const [{ types, files }, command] = [event.dataTransfer, shown.message?.scene.dropped];
    if (types.includes("Files")) event.preventDefault();
    if (type === "drop" && command && files[0]) sendFile(command, files[0], shown.message);
  });
}
