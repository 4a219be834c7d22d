// Saves a copy of Python's memory just after start-up, because restoring the copy is faster than starting
// Python. A snapshot that is missing, damaged or from another release is ignored.

import { sha256 } from "./sha256.js";

// The worker's address, SITE/app-HASH/runtime/worker.js, identifies the release. Each site has one snapshot.
const version = location.href;
const address = () => new URL("../../snapshot", version).href;
const openCache = () => caches.open(`pygrid ${address()}`);

/**
 * Return the saved memory, or undefined if there is no valid snapshot for this release.
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function load() {
  try {
    const response = await (await openCache()).match(address());
    if (response?.headers.get("version") !== version) return undefined;
    const used = new Uint8Array(await response.arrayBuffer());
    if ((await sha256(used)) !== response.headers.get("sha256")) return undefined;
    const memory = new Uint8Array(Number(response.headers.get("size")));
    memory.set(used);
    return memory;
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} memory */
export async function save(memory) {
  // Most of the memory has never been written to, so the zeros at its end are left out.
  const used = memory.slice(0, memory.findLastIndex((byte) => byte !== 0) + 1);
  const headers = { version, size: `${memory.length}`, sha256: await sha256(used) };
  await (await openCache()).put(address(), new Response(used, { headers }));
}

export async function discard() {
  try {
    await (await openCache()).delete(address());
  } catch {
    // Without storage, there is no snapshot to delete.
  }
}
