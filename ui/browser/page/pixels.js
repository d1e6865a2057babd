// Converts pixels between the browser's RGBA and Python's RGB, and to and from files.

import { importScript } from "./parts.js";

/** Returns the functions for ui/browser/pictures.py. None of them needs to be waited for. */
export async function bindPixels(files, heap) {
  const { JPEGEncoder } = await importScript(files.get("jpeg-encoder.mjs"));
  const { decode } = await importScript(files.get("jpeg-decoder.mjs"));
  let encoder; // is kept, since making one fills several MB of tables
  return {
    copyPixels({ data: rgba }, pointer) {
      const rgb = heap();
      for (let from = 0, to = pointer; from < rgba.length; from += 4, to += 3) {
        rgb[to] = rgba[from];
        rgb[to + 1] = rgba[from + 1];
        rgb[to + 2] = rgba[from + 2];
      }
    },
    imageAt(pointer, width, height) {
      const [rgb, rgba] = [heap(), new Uint32Array(width * height)];
      for (let from = pointer, to = 0; to < rgba.length; from += 3, to += 1) {
        rgba[to] = rgb[from] | (rgb[from + 1] << 8) | (rgb[from + 2] << 16) | 0xff000000;
      }
      return new ImageData(new Uint8ClampedArray(rgba.buffer), width, height);
    },
    encodeJpeg(image, quality) {
      encoder ??= new JPEGEncoder(quality);
      return encoder.encode(image, quality);
    },
    decodeJpeg: (pointer, size) =>
      decode(heap().subarray(pointer, pointer + size), { useTArray: true }),
  };
}

/**
 * Decodes a picture's file, upright. It is halved as long as its long side stays `enough`. Returns its
 * pixels, and its full width and height; or nothing, if it is no picture.
 */
export async function decodePicture(file, enough, mostPixels) {
  const options = { colorSpaceConversion: "none" };
  const bitmap = await createImageBitmap(new Blob([file]), options).catch(() => null);
  if (!bitmap) return [];
  const { width, height } = bitmap;
  let divisor = 1;
  while (Math.max(width, height) / divisor >= 2 * enough) divisor *= 2;
  const refused = width * height > mostPixels; // by Python, which only needs the size for that
  const size = [width, height].map((side) => (refused ? 1 : Math.ceil(side / divisor)));
  const context = new OffscreenCanvas(...size).getContext("2d", { willReadFrequently: true });
  context.fillStyle = "#808080"; // shows where the picture is transparent
  context.fillRect(0, 0, ...size);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, ...size);
  bitmap.close();
  return [context.getImageData(0, 0, ...size), width, height];
}
