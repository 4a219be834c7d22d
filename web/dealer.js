// Deals the next puzzle while the player thinks about this one, so that New game is instant.

/** @import { Frame, Mode } from "./types.js" */
/** @import { Engine } from "./runtime/engine.js" */

export class Dealer {
  #engine;
  /** @type {{mode: string, frame: Promise<Frame>, stop: AbortController, isAwaited: boolean} | undefined} */
  #next;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Start on a deal of this mode. Resolves when it is ready, or to the reason why not. @param {Mode} mode */
  prepare(mode, { isAwaited = false } = {}) {
    return this.#dealing(mode, isAwaited).frame.then(
      () => undefined,
      (/** @type {Error} */ error) => error,
    );
  }

  /** @param {Mode} mode */
  async take(mode) {
    const next = this.#dealing(mode, true);
    try {
      return await next.frame;
    } finally {
      if (this.#next === next) this.#next = undefined;
    }
  }

  /** Give up the deal under way. */
  stop() {
    this.#next?.stop.abort();
    this.#next = undefined;
  }

  /** A deal gives way to the coach until the player waits for it. @param {Mode} mode @param {boolean} isAwaited */
  #dealing(mode, isAwaited) {
    if (this.#next?.mode === JSON.stringify(mode)) {
      this.#next.isAwaited ||= isAwaited;
      return this.#next;
    }
    this.stop();
    const stop = new AbortController();
    const seed = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const canWait = () => !this.#next?.isAwaited;
    const frame = this.#engine.call("deals.deal", { ...mode, seed }, { signal: stop.signal, canWait });
    this.#next = { mode: JSON.stringify(mode), frame, stop, isAwaited };
    return this.#next;
  }
}

/** The mode of a game for someone who hasn't chosen one. @param {string} game @returns {Mode} */
export function usualMode(game) {
  return game === "samegame" ? { game, preset: innerHeight > innerWidth ? "pocket" : "classic" } : { game };
}
