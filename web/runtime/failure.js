// The engine's errors, and a watchdog that detects hangs.

import { phrase } from "../words.js";

export class EngineError extends Error {
  /**
   * @param {string} kind Python's kind of error, or "runtime".
   * @param {string} message For the player.
   */
  constructor(kind, message, /** @type {unknown} */ cause = undefined) {
    super(message, { cause });
    this.name = "EngineError";
    this.kind = kind;
  }
}

/**
 * @typedef {"unsupported" | "unreachable" | "cut" | "stalled" | "garbled" | "unstarted" | "crashed" |
 *   "notFetched"} Fault
 */

/**
 * Return the EngineError for a failure of the download or the worker.
 * @param {Fault} fault
 * @param {unknown} [cause]
 */
export const runtimeError = (fault, cause) => new EngineError("runtime", phrase(fault), cause);

/**
 * Call `onSilence` after `seconds` without a `reset()`. The watchdog counts timer ticks instead of reading
 * the clock, so it ignores time in which the device slept or the tab was frozen.
 * @param {number} seconds
 * @param {() => void} onSilence
 */
export function watchdog(seconds, onSilence) {
  let silence = 0;
  const timer = setInterval(() => ++silence === seconds && onSilence(), 1000);
  return {
    reset() {
      silence = 0;
    },
    stop: () => clearInterval(timer),
  };
}
