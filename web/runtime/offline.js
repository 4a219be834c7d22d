// Registers the service worker that caches the site for offline play, and tells the page about new releases.

import { downloaded } from "./download.js";
import { bootData } from "./environment.js";

const PING_MS = 2000;

/**
 * Register the service worker. Call this once the game is ready, so that filling the cache doesn't slow the
 * start. `onUpdate` is called when a new release is fully downloaded. Nothing changes until the page calls
 * `apply`.
 * @param {{onUpdate: (apply: () => void) => void}} options
 */
export async function enableOffline({ onUpdate }) {
  const registration = await register();
  if (!registration) return;
  const { serviceWorker } = navigator;

  function apply() {
    // Another tab may have activated the new release already.
    if (!registration?.waiting) return location.reload();
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  }

  /** @param {ServiceWorker | null} worker */
  function watch(worker) {
    // The very first service worker replaces nothing, so it is not an update.
    const notifyIfReady = () => worker?.state === "installed" && serviceWorker.controller && onUpdate(apply);
    worker?.addEventListener("statechange", notifyIfReady);
    notifyIfReady();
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

/**
 * Ping a service worker while it installs. Firefox stops a worker a minute after its last event, even if the
 * worker is still downloading.
 * @param {ServiceWorker | null} worker
 */
function keepInstalling(worker) {
  if (worker?.state !== "installing") return;
  worker.postMessage("go on");
  setTimeout(keepInstalling, PING_MS, worker);
}

/**
 * Cache what the page has downloaded, register the service worker, and free the downloaded bytes. Return the
 * registration, or undefined if this page can't have a service worker.
 */
async function register() {
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker.controller) await cacheDownloads().catch(() => {});
    if (bootData.catalog) await markLanguageAsUsed().catch(() => {});
    return await serviceWorker.register("./service-worker.js");
  } catch {
    // From a file, over plain HTTP or with storage blocked, the game works but is not cached.
    return undefined;
  } finally {
    downloaded.clear();
  }
}

/**
 * Record that this language is in use. The service worker caches only the languages that are marked like
 * this.
 */
async function markLanguageAsUsed() {
  const cache = await caches.open("pygrid languages");
  await cache.put(`languages/${bootData.language}/`, new Response());
}

/**
 * Cache the files of Python that the page has downloaded, so that the first service worker needn't download
 * them again. The worker later deletes this cache, as it would an old release's.
 */
async function cacheDownloads() {
  const name = `pygrid ${new URL(".", location.href)} release downloads`;
  await caches.delete(name);
  const cache = await caches.open(name);
  await Promise.all([...downloaded].map(([address, bytes]) => cache.put(address, new Response(bytes))));
}
