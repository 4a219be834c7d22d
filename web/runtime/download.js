// Fetches and unpacks the runtime's files with true progress, and checks that each is what the build wrote.

import { DOWNLOADS } from "./assets.js";
import { failure, watchdog } from "./failure.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("./assets.js").Download} Download */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{scripts: Promise<Bytes[]>, binaries: Promise<Bytes[]>}} Parts The scripts come sooner. */

const STALL_SECONDS = 30;

/** The files as they came, by address, until the offline copy takes them. @type {Map<string, Bytes>} */
export const arrived = new Map();

/** @param {(fraction: number) => void} onProgress @returns {Parts} */
export function download(onProgress) {
  const files = Object.values(DOWNLOADS);
  // Sizes come from the build: behind a compressing server, Content-Length counts other bytes.
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const furthest = new Map();
  let received = 0;

  const stop = new AbortController();
  const timer = watchdog(STALL_SECONDS, () => stop.abort(failure("stalled")));

  /** @param {Download} file */
  function get(file) {
    const onBytes = (/** @type {number} */ count) => {
      timer.reset();
      const fresh = count - (furthest.get(file) ?? 0);
      if (fresh <= 0) return;
      furthest.set(file, count);
      received += fresh;
      onProgress(received / total);
    };
    // Whatever the page itself still needs goes first.
    const options = /** @type {const} */ ({ signal: stop.signal, priority: "low" });
    // The second try goes past the browser's cache, and so replaces a damaged copy there.
    return fetchChecked(file, options, onBytes)
      .catch(() => fetchChecked(file, { ...options, cache: "reload" }, onBytes))
      .catch((error) => {
        stop.abort(error);
        throw stop.signal.reason;
      });
  }

  const { loader, module, wasm, stdlib, core } = DOWNLOADS;
  const scripts = Promise.all([loader, module].map(get));
  const binaries = Promise.all([wasm, stdlib, core].map(get));
  Promise.allSettled([scripts, binaries]).then(timer.stop);
  // The offline copy has them already.
  if (!navigator.serviceWorker?.controller) scripts.then(importLateScripts, () => {});
  return { scripts, binaries };
}

/** The rest of the page comes beside Python, so that a game that has started needs the network no more. */
function importLateScripts() {
  const addresses = document.querySelector('[name="pygrid-late"]')?.getAttribute("content")?.match(/\S+/g);
  // One that fails will say so when it is wanted.
  for (const address of addresses ?? []) import(new URL(address, document.baseURI).href).catch(() => {});
}

/** @param {Download} file @param {RequestInit} options @param {(count: number) => void} onBytes */
async function fetchChecked(file, options, onBytes) {
  const address = new URL(file.url, import.meta.url).href;
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok || !response.body) throw failure("unreachable");
  // It is unpacked as it arrives, so that a slow line hides the time that this takes.
  const [packed, copy] = response.body.tee();
  const unpacking = new Response(copy.pipeThrough(new DecompressionStream("deflate")))
    .arrayBuffer()
    .catch(() => null);
  const bytes = await readWhole(packed, file.size, onBytes);
  // Pages served over plain HTTP have no crypto.subtle; there deflate's own checksum has to do.
  const isOurs = !crypto.subtle || (await sha256(bytes)) === file.sha256;
  const plain = await unpacking;
  if (!isOurs || !plain) throw failure("garbled");
  arrived.set(address, bytes);
  return new Uint8Array(plain);
}

/** @param {ReadableStream<Bytes>} stream @param {number} size @param {(count: number) => void} onBytes */
async function readWhole(stream, size, onBytes) {
  const reader = stream.getReader();
  const bytes = new Uint8Array(size);
  let count = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    if (count + value.length > size) throw failure("garbled");
    bytes.set(value, count);
    count += value.length;
    onBytes(count);
  }
  if (count < size) throw failure("cut");
  return bytes;
}
