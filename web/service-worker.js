// Caches one whole release for offline play. A release is served only when it is completely cached. A new
// release waits until the player accepts the update or closes every tab.

/**
 * @type {{app: string, version: string, files: Record<string, string>}} The build fills this in. `files` has
 *   the SHA-256 of each file.
 */
const RELEASE = JSON.parse("{{release}}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// Caches are shared by the whole origin, which may hold other sites and other copies of this site.
const PREFIX = `pygrid ${ROOT} release `;
const CACHE = PREFIX + RELEASE.version;
// The page is fetched by its file name, because some hosts don't serve a folder's address.
const PAGE = "index.html";

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", ({ data }) => data === "take over" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "") || PAGE;
  if (path === PAGE || Object.hasOwn(RELEASE.files, path)) event.respondWith(serve(path, request));
  else if (/^(app-\w+|python|languages)\//.test(path)) event.respondWith(serveOlder(request));
});

/** Cache every file of this release, or fail if any file is missing or has the wrong content. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    [PAGE, ...Object.keys(RELEASE.files)].map(async (path) => {
      // Skip a language that the player has never used: see runtime/offline.js.
      if (path.startsWith("languages/") && !(await caches.match(new URL(".", ROOT + path)))) return;
      // Skip the copies of Python that the page won't ask for: see runtime/download.js.
      if (path.startsWith("python/") && path.startsWith("python/brotli/") !== usesBrotli()) return;
      // Files that are unchanged since the last release, such as Python, are not downloaded again.
      const response = (await verified(path, caches.match(ROOT + path))) ?? (await fetchVerified(path));
      if (!response) throw new Error(`${ROOT + path} is missing, or belongs to another release`);
      await cache.put(ROOT + path, response);
    }),
  );
}

function usesBrotli() {
  try {
    const stream = new DecompressionStream(/** @type {CompressionFormat} */ ("brotli"));
    return Boolean(stream) && Object.keys(RELEASE.files).some((path) => path.startsWith("python/brotli/"));
  } catch {
    return false;
  }
}

/** Delete the caches of old releases, and take control of the open tabs. */
async function activate() {
  // The previous release is kept, because open tabs that still run it may load more of its scripts.
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const previous = await lastActiveCache(others);
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await (await caches.open(CACHE)).put(`${ROOT}served`, new Response());
  await worker.clients.claim();
}

/**
 * Return the newest of these caches that has ever been active. Others were superseded while they waited.
 * @param {string[]} names
 */
async function lastActiveCache(names) {
  for (const cacheName of names.reverse()) {
    if (await caches.match(`${ROOT}served`, { cacheName })) return cacheName;
  }
}

/**
 * Return a file from the cache. If it is missing or damaged, fetch it again and repair the cache.
 * @param {string} path
 * @param {Request} request
 */
async function serve(path, request) {
  const cached = caches.match(ROOT + path, { cacheName: CACHE });
  // The page verifies the largest files itself, and requests one with `cache: "reload"` if it is damaged.
  const skipsCheck = path.endsWith(".bin") && request.cache !== "reload";
  const response = await (skipsCheck ? cached.catch(() => undefined) : verified(path, cached));
  if (response) return response;
  const fresh = await fetchVerified(path);
  // The server has another release, so pass on the original request. Browsers refuse a page that comes from a
  // redirect that the service worker followed.
  if (!fresh) return fetch(request);
  await caches
    .open(CACHE)
    .then((cache) => cache.put(ROOT + path, fresh.clone()))
    .catch(() => {});
  return fresh;
}

/**
 * Return a file of another release, from any cache or else from the network.
 * @param {Request} request
 */
async function serveOlder(request) {
  return (await caches.match(request).catch(() => undefined)) ?? fetch(request);
}

/**
 * Fetch a file of this release, and bypass the browser's HTTP cache if the first copy is wrong.
 * @param {string} path
 */
async function fetchVerified(path) {
  return (
    (await verified(path, fetch(ROOT + path))) ?? verified(path, fetch(ROOT + path, { cache: "reload" }))
  );
}

/**
 * Return a copy of the response if it holds this release's file, and undefined otherwise.
 * @param {string} path
 * @param {Promise<Response | undefined>} pending
 */
async function verified(path, pending) {
  const response = await pending.catch(() => undefined);
  const body = response?.ok && (await response.arrayBuffer().catch(() => undefined));
  if (!body || !(await matchesRelease(path, body))) return undefined;
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  return new Response(body, { headers });
}

/** @param {string} path @param {ArrayBuffer} body */
async function matchesRelease(path, body) {
  if (path === PAGE) {
    // Some hosts insert markup into every page, so the page can't be checked by its hash.
    const page = new TextDecoder().decode(body);
    return page.includes(RELEASE.app) && page.includes("</html>");
  }
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return btoa(String.fromCharCode(...hash)) === RELEASE.files[path];
}
