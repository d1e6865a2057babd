// Keeps the whole site for use with no network. A new version is downloaded beside the one in use,
// and takes its place only when a page that is starting asks it to, or when no page is open.

// biome-ignore lint/correctness/noUnresolvedImports: the build writes it
import FILES from "./files.js";
import { addressOf, CACHE, SITE, siteFile } from "./parts.js";

async function keepAll() {
  const cache = await caches.open(CACHE);
  for (const path of Object.keys(FILES)) {
    await siteFile(path);
    if (!(await cache.match(addressOf(path)))) throw new Error(`There is no room for ${path}`);
  }
}

async function dropOlderFiles() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(addressOf));
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderFiles().then(() => self.clients.claim()));
});

self.addEventListener("message", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { url, cache } = event.request;
  if (!url.startsWith(SITE) || cache === "no-store") return;
  const path = url.slice(SITE.length).split(/[?#]/)[0] || "index.html";
  if (path === "files.js") {
    const headers = { "Content-Type": "text/javascript" };
    event.respondWith(new Response(`export default ${JSON.stringify(FILES)};`, { headers }));
  } else if (Object.hasOwn(FILES, path)) {
    event.respondWith(siteFile(path));
  }
});
