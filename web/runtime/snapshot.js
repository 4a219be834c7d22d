// Saves a copy of Python's memory just after start-up, because restoring the copy is faster than starting
// Python. Python's files are saved with it, already inflated, so that the page has no part in a later start.
// A snapshot that is missing, damaged or from another release is ignored.

import { sha256 } from "./sha256.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

// The worker's address, SITE/app-HASH/runtime/worker.js, identifies the release. Each site has one snapshot.
const version = location.href;
const address = (part = "") => new URL(`../../snapshot${part}`, version).href;
const cacheName = () => `pygrid ${address()}`;

/** About half of the memory's pages hold only zeros, and those are left out. */
const PAGE_BYTES = 65536;

/**
 * Return one saved part with its headers. Throw if it is missing or damaged, or belongs to another release.
 * @param {string} [part]
 */
async function read(part) {
  const response = await caches.match(address(part), { cacheName: cacheName() });
  if (response?.headers.get("version") !== version) throw new Error("there is no snapshot");
  const bytes = new Uint8Array(await response.arrayBuffer());
  if ((await sha256(bytes)) !== response.headers.get("sha256")) throw new Error("the snapshot is damaged");
  return { bytes, headers: response.headers };
}

/** @param {string} part @param {Bytes} bytes @param {Record<string, string>} [details] */
async function write(part, bytes, details) {
  const headers = { ...details, version, sha256: await sha256(bytes) };
  await (await caches.open(cacheName())).put(address(part), new Response(bytes, { headers }));
}

/**
 * Return some of the saved files, by their places in the list that `save` was given.
 * @param {number[]} places
 */
export const loadFiles = (...places) =>
  Promise.all(places.map(async (place) => (await read(`-${place}`)).bytes));

export async function loadMemory() {
  const { bytes, headers } = await read();
  const memory = new Uint8Array(Number(headers.get("size")));
  for (const [index, page] of JSON.parse(headers.get("pages") ?? "").entries())
    memory.set(bytes.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES), page * PAGE_BYTES);
  return memory;
}

/** @param {Bytes[]} files @param {Bytes} memory */
export async function save(files, memory) {
  await Promise.all(files.map((file, place) => write(`-${place}`, file)));
  const bytesOf = (/** @type {number} */ page) => memory.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES);
  const pages = [...Array(Math.ceil(memory.length / PAGE_BYTES)).keys()].filter((page) =>
    bytesOf(page).some(Boolean),
  );
  const used = new Uint8Array(await new Blob(pages.map(bytesOf)).arrayBuffer());
  await write("", used, { size: `${memory.length}`, pages: JSON.stringify(pages) });
}

export async function discard() {
  try {
    await caches.delete(cacheName());
  } catch {
    // Without storage, there is no snapshot to delete.
  }
}
