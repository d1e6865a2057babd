// A photo of a roll.

import { address, request, table } from "./link.js";
import { notify } from "./notice.js";

const chooser = document.getElementById("photo");
const LONG_SIDE = 2000; // px; the reader gains nothing from more
let askedAt; // the stamp of the view in which the photo was asked for

export function takePhoto(stamp) {
  askedAt = stamp;
  chooser.click();
}

export function shrunk(source, width, height, longSide, quality) {
  const [canvas, scale] = [document.createElement("canvas"), Math.min(1, longSide / Math.max(width, height))];
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
}

// A format that the browser cannot open, such as HEIC in some, is sent as it is.
async function prepared(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  const small = bitmap && (await shrunk(bitmap, bitmap.width, bitmap.height, LONG_SIDE, 0.92));
  bitmap?.close();
  return small ?? file;
}

chooser.onchange = async () => {
  const [[file], stamp] = [chooser.files, JSON.stringify(askedAt ?? table.state.view.stamp)];
  if (!file) return;
  notify(table.state.words.thinking);
  const photo = await prepared(file);
  [chooser.value, askedAt] = ["", undefined];
  if (await request(address("photo", { stamp }), photo, 60000)) notify(null);
};
