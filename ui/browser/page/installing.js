// Keeps the page for use with no network, and asks the browser to keep the data.

// biome-ignore lint/correctness/noUnresolvedImports: the build copies it from ui/phone/page
import { store, stored } from "./storage.js";

const WARNED = "dice-companion warned of clearing";

/** Downloads the rest of the site, or a new version of it, in the background. */
export async function keepOffline() {
  const options = { type: "module", updateViaCache: "none" };
  try {
    await (await navigator.serviceWorker.register("service-worker.js", options)).update();
  } catch {
    // There is no network, or this is a private window. The next start tries again.
  }
}

/** Asks the browser to keep the data. If it will not, `tell` is told whether that is news. */
export async function mayBeCleared(tell) {
  if (await navigator.storage?.persist?.()) return;
  tell(!stored(WARNED));
  store(WARNED, true);
}
