// Keeps the whole site for use with no network. A version is a list of files, as in files.js. A new one
// is downloaded beside the one in use, and takes its place only as the page is loaded, never in a game.

// biome-ignore lint/correctness/noUnresolvedImports: the build writes it
import FILES from "./files.js";
import { addressOf, CACHE, SITE, siteFile } from "./parts.js";

const [IN_USE, NEWEST] = ["in-use", "newest"].map((name) => `${SITE}?${name}`);

async function version(key) {
  return (await (await caches.open(CACHE)).match(key))?.json();
}

async function setVersion(key, files) {
  await (await caches.open(CACHE)).put(key, new Response(JSON.stringify(files)));
}

async function install() {
  const cache = await caches.open(CACHE);
  for (const path of Object.keys(FILES)) {
    await siteFile(path);
    if (!(await cache.match(addressOf(path)))) throw new Error(`There is no room for ${path}`);
  }
  await setVersion(NEWEST, FILES);
  if (!(await version(IN_USE))) await setVersion(IN_USE, FILES);
  const addresses = (files) => Object.keys(files).map((path) => addressOf(path, files));
  const wanted = new Set([IN_USE, NEWEST, ...addresses(FILES), ...addresses(await version(IN_USE))]);
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
  self.skipWaiting();
}

// After a first visit, the page that is open came from the host, and now goes on from the cache.
async function adoptPage() {
  if (JSON.stringify(await version(IN_USE)) === JSON.stringify(FILES)) await self.clients.claim();
}

async function answer(request, path) {
  if (path === "index.html") {
    // With no room to note the change, the version in use stays.
    await setVersion(IN_USE, (await version(NEWEST)) ?? FILES).catch(() => {});
  }
  const files = (await version(IN_USE)) ?? FILES;
  if (path === "files.js") {
    const headers = { "Content-Type": "text/javascript" };
    return new Response(`export default ${JSON.stringify(files)};`, { headers });
  }
  return Object.hasOwn(files, path) ? siteFile(path, undefined, files) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(adoptPage()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(SITE) && request.cache !== "no-store") {
    const path = request.url.slice(SITE.length).split(/[?#]/)[0];
    event.respondWith(answer(request, path || "index.html"));
  }
});
