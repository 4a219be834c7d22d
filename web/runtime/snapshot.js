// Keeps a copy of Python's memory as it is just after start-up. Putting that back is quicker than starting.
// Nothing depends on it: a copy that is missing, damaged or another release's is simply not used.

import { sha256 } from "./sha256.js";

// The worker is SITE/app-HASH/runtime/worker.js. Its address names the release, and a site has one copy.
const version = location.href;
const address = () => new URL("../../snapshot", version).href;
const open = () => caches.open(`pygrid ${address()}`);

/** @returns {Promise<Uint8Array | undefined>} */
export async function load() {
  try {
    const kept = await (await open()).match(address());
    if (kept?.headers.get("version") !== version) return undefined;
    const used = new Uint8Array(await kept.arrayBuffer());
    if ((await sha256(used)) !== kept.headers.get("sha256")) return undefined;
    const memory = new Uint8Array(Number(kept.headers.get("size")));
    memory.set(used);
    return memory;
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} memory */
export async function store(memory) {
  // Most of the memory has never been written to.
  const used = memory.slice(0, memory.findLastIndex((byte) => byte !== 0) + 1);
  const headers = { version, size: `${memory.length}`, sha256: await sha256(used) };
  await (await open()).put(address(), new Response(used, { headers }));
}

export async function discard() {
  try {
    await (await open()).delete(address());
  } catch {
    // Where there is no storage there is no snapshot.
  }
}
