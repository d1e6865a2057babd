// Gets the site's files: from the browser's cache, or else from the host and into the cache.
// Each is kept under its hash, so an update downloads only what has changed.

// biome-ignore lint/correctness/noUnresolvedImports: the build writes it
import FILES from "./files.js";

export const SITE = new URL(".", import.meta.url).href;
export const CACHE = `dice-companion ${SITE}`;

export const addressOf = (path, files = FILES) => `${SITE}${path}?${files[path].hash}`;

async function download(path, received, files) {
  const response = await fetch(addressOf(path, files), { cache: "no-store" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    received(value.length);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // Some hosts add to the HTML that they serve.
  if (!hash.startsWith(files[path].hash) && !path.endsWith(".html")) {
    throw new Error(`${path} is from another version`);
  }
  return new Response(bytes, { headers: { "Content-Type": files[path].type } });
}

/** Returns a file of the site as a Response. `received` is told of each number of bytes that is in. */
export async function siteFile(path, received = () => {}, files = FILES) {
  const cache = await caches.open(CACHE);
  const kept = async () => {
    const found = await cache.match(addressOf(path, files));
    if (found) received(files[path].size);
    return found;
  };
  const fetched = async () => {
    const response = await download(path, received, files);
    // With no room to keep it, the page still works while there is a network.
    await cache.put(addressOf(path, files), response.clone()).catch(() => {});
    return response;
  };
  // The lock keeps the service worker and the page from downloading one file twice.
  const once = async () => (await kept()) ?? fetched();
  return (await kept()) ?? navigator.locks.request(addressOf(path, files), once);
}

export const sizeOfPart = (name) => FILES[`parts/${name}.bin`].size;

/** Returns the files in one of the parts that bundle/web/parts.py packs, as a Map of bytes by name. */
export async function loadPart(name, received) {
  const { body } = await siteFile(`parts/${name}.bin`, received);
  const whole = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  let at = 4 + new DataView(whole).getUint32(0, true);
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(whole.slice(4, at)))) {
    files.set(path, new Uint8Array(whole.slice(at, at + size)));
    at += size;
  }
  return files;
}

export async function importScript(bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return await import(address);
  } finally {
    URL.revokeObjectURL(address);
  }
}
