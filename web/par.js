// Par for the puzzle in hand, worked out once, in the background.

/** @typedef {{score: number, proved: boolean}} Par */

const MOST_REMEMBERED = 20;

/** @type {Map<string, Par>} */
const found = new Map();
/** @type {{puzzle: string, stop: AbortController, coming: Promise<Par | undefined>} | undefined} */
let search;

/**
 * Undefined if another puzzle came first, or Python failed: a game needs no par.
 * @param {import("./runtime/engine.js").Engine} engine @param {string} puzzle
 */
export async function of(engine, puzzle) {
  if (found.has(puzzle)) return found.get(puzzle);
  if (search?.puzzle !== puzzle) {
    search?.stop.abort();
    const stop = new AbortController();
    const coming = engine.call("coach.par", { puzzle }, { signal: stop.signal, canWait: () => true });
    search = { puzzle, stop, coming: coming.catch(() => undefined) };
  }
  const par = await search.coming;
  if (found.size > MOST_REMEMBERED) found.clear();
  if (par) found.set(puzzle, par);
  return par;
}

/** @param {string} puzzle */
export const known = (puzzle) => found.get(puzzle)?.score;
