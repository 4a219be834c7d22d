// The engine's errors, and a watchdog that detects hangs.

import { _ } from "../words.js";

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
 * Return whether an error is Python's refusal of a request, as opposed to a crash or a failed download.
 * @param {unknown} error
 */
export const isRefusal = (error) => error instanceof EngineError && error.kind !== "runtime";

const FAULT_MESSAGES = {
  unsupported: _("This browser can’t run the game: it needs WebAssembly and a browser from 2023 or later."),
  unreachable: _("The game couldn’t be downloaded. Check your connection and try again."),
  cut: _("The game’s download was cut short. Check your connection and try again."),
  stalled: _("The game’s download has stalled. Check your connection and try again."),
  garbled: _("One of the game’s files arrived damaged. Try again in a few minutes."),
  unstarted: _("The game couldn’t start. Close some other tabs and try again."),
  crashed: _("The game couldn’t finish that. Your moves so far are safe."),
  notFetched: _(
    "That part of pygrid couldn't be fetched: check your connection. Nothing that was saved is lost.",
  ),
};

/** @typedef {keyof typeof FAULT_MESSAGES} Fault */

/**
 * Return the EngineError for a failure of the download or the worker.
 * @param {Fault} fault
 * @param {unknown} [cause]
 */
export const runtimeError = (fault, cause) => new EngineError("runtime", FAULT_MESSAGES[fault], cause);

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

/**
 * Return the module of a dynamic import. If it couldn't be fetched, fail with an error for the player.
 * @template Module
 * @param {Promise<Module>} importing
 */
export const whenFetched = (importing) =>
  importing.catch((error) => {
    throw runtimeError("notFetched", error);
  });
