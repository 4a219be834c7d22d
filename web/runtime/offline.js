// Asks the service worker to keep the site for offline play, and tells the page about new releases.

import { arrived } from "./download.js";
import { bootData } from "./environment.js";

const NUDGE_MS = 2000;

/**
 * Call this once the game is ready, so that filling the cache doesn't slow the start. `onUpdate` is
 * called when a new release is wholly downloaded; nothing changes until the page calls `apply`.
 * @param {{onUpdate: (apply: () => void) => void}} options
 */
export async function keepOffline({ onUpdate }) {
  const registration = await register();
  if (!registration) return;
  const { serviceWorker } = navigator;

  function apply() {
    // Another tab may have let the new release in already.
    if (!registration?.waiting) return location.reload();
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  }

  /** @param {ServiceWorker | null} worker */
  function watch(worker) {
    // The first worker of all replaces nothing, so it is no news.
    const offer = () => worker?.state === "installed" && serviceWorker.controller && onUpdate(apply);
    worker?.addEventListener("statechange", offer);
    offer();
    keepInstalling(worker);
  }

  watch(registration.waiting);
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  // An installed app may stay open for weeks, and browsers look for updates only on navigation.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

/** Firefox ends a worker a minute after its last event, however much it has left to fetch. @param {ServiceWorker | null} worker */
function keepInstalling(worker) {
  if (worker?.state !== "installing") return;
  worker.postMessage("go on");
  setTimeout(keepInstalling, NUDGE_MS, worker);
}

async function register() {
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker.controller) await handOverPython().catch(() => {});
    if (bootData.catalog) await markLanguageAsUsed().catch(() => {});
    return await serviceWorker.register("./service-worker.js");
  } catch {
    return undefined; // A file on disk, plain HTTP or blocked storage: the game works, but only online.
  } finally {
    arrived.clear();
  }
}

/** A release keeps only the languages whose folders are in a cache. */
async function markLanguageAsUsed() {
  const cache = await caches.open("pygrid languages");
  await cache.put(`languages/${bootData.language}/`, new Response());
}

/** Or the first worker might download it again. That drops this cache, as it would an old release's. */
async function handOverPython() {
  const name = `pygrid ${new URL(".", location.href)} release downloads`;
  await caches.delete(name);
  const cache = await caches.open(name);
  await Promise.all([...arrived].map(([address, bytes]) => cache.put(address, new Response(bytes))));
}
