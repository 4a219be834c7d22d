// Downloads and inflates Python's files, reports the progress, and verifies each file's hash.

import { BANKS, BROTLI_DOWNLOADS, DOWNLOADS } from "./assets.js";
import { runtimeError, watchdog } from "./failure.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("./assets.js").Download} Download */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{scripts: Promise<Bytes[]>, binaries: Promise<Bytes[]>}} PythonFiles */

const STALL_SECONDS = 30;

/**
 * The compressed files by address. They are held until offline.js has put them in a cache.
 * @type {Map<string, Bytes>}
 */
export const downloaded = new Map();

const BROTLI = /** @type {CompressionFormat} */ ("brotli");

/** Return whether Brotli can be used. It has no checksum, so the page must also be able to check hashes. */
function readsBrotli() {
  try {
    return Boolean(crypto.subtle && new DecompressionStream(BROTLI));
  } catch {
    return false;
  }
}

/**
 * Start downloading all of Python's files. If one file fails twice, or nothing arrives for a while, all fail.
 * @param {(fraction: number) => void} onProgress
 * @returns {PythonFiles}
 */
export function downloadPython(onProgress) {
  const downloads = (readsBrotli() && BROTLI_DOWNLOADS) || DOWNLOADS;
  const files = Object.values(downloads);
  // The sizes come from the build, because Content-Length is different if the server compresses the files.
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const receivedByFile = new Map();
  let received = 0;

  const controller = new AbortController();
  const timer = watchdog(STALL_SECONDS, () => controller.abort(runtimeError("stalled")));

  /** @param {Download} file */
  function fetchWithRetry(file) {
    const onBytes = (/** @type {number} */ count) => {
      timer.reset();
      const added = count - (receivedByFile.get(file) ?? 0);
      if (added <= 0) return;
      receivedByFile.set(file, count);
      received += added;
      onProgress(received / total);
    };
    // The low priority lets the page's own files load first.
    const options = /** @type {const} */ ({ signal: controller.signal, priority: "low" });
    // The second try bypasses the browser's cache, and so replaces a damaged copy there.
    return fetchVerified(file, options, onBytes)
      .catch(() => fetchVerified(file, { ...options, cache: "reload" }, onBytes))
      .catch((error) => {
        controller.abort(error);
        throw controller.signal.reason;
      });
  }

  const { loader, module, wasm, stdlib, core } = downloads;
  const scripts = Promise.all([loader, module].map(fetchWithRetry));
  const binaries = Promise.all([wasm, stdlib, core].map(fetchWithRetry));
  Promise.allSettled([scripts, binaries]).then(timer.stop);
  // Under a service worker, these scripts are cached already.
  if (!navigator.serviceWorker?.controller) scripts.then(importLateScripts, () => {});
  return { scripts, binaries };
}

/**
 * Return the text of a game's bank of puzzles, or null if it can't be downloaded.
 * @param {string} game
 */
export function downloadBank(game) {
  const options = /** @type {const} */ ({
    signal: AbortSignal.timeout(1000 * STALL_SECONDS),
    cache: "reload",
  });
  return fetchVerified(BANKS[game], options, () => {}).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => null,
  );
}

/** Load the page's remaining scripts alongside Python, so that a running game no longer needs the network. */
function importLateScripts() {
  const addresses = document.querySelector('[name="pygrid-late"]')?.getAttribute("content")?.match(/\S+/g);
  // A failure is reported later, when the script is needed.
  for (const address of addresses ?? []) import(new URL(address, document.baseURI).href).catch(() => {});
}

/**
 * Fetch one file, verify it, and return its inflated bytes. The compressed bytes are kept in `downloaded`, for
 * the offline cache.
 * @param {Download} file
 * @param {RequestInit} options
 * @param {(count: number) => void} onBytes
 */
async function fetchVerified(file, options, onBytes) {
  const address = new URL(file.url, import.meta.url).href;
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok || !response.body) throw runtimeError("unreachable");
  // The file is inflated while it arrives, which costs no extra time on a slow connection.
  const [compressed, copy] = response.body.tee();
  const inflating = new Response(
    copy.pipeThrough(new DecompressionStream(file.url.includes("/brotli/") ? BROTLI : "deflate")),
  )
    .arrayBuffer()
    .catch(() => null);
  const bytes = await readWhole(compressed, file.size, onBytes);
  // Pages served over plain HTTP have no crypto.subtle, so they rely on deflate's own checksum.
  const hashMatches = !crypto.subtle || (await sha256(bytes)) === file.sha256;
  const inflated = await inflating;
  if (!hashMatches || !inflated) throw runtimeError("garbled");
  downloaded.set(address, bytes);
  return new Uint8Array(inflated);
}

/**
 * Read exactly `size` bytes from a stream. Fail if the stream is longer or shorter.
 * @param {ReadableStream<Bytes>} stream
 * @param {number} size
 * @param {(count: number) => void} onBytes
 */
async function readWhole(stream, size, onBytes) {
  const reader = stream.getReader();
  const bytes = new Uint8Array(size);
  let count = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    if (count + value.length > size) throw runtimeError("garbled");
    bytes.set(value, count);
    count += value.length;
    onBytes(count);
  }
  if (count < size) throw runtimeError("cut");
  return bytes;
}
