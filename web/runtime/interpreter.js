// One worker with Python in it, from its start to its death. It answers one question at a time.

import { ABI, WORKER } from "./assets.js";
import { isIOS } from "./environment.js";
import { failure, watchdog } from "./failure.js";

/** @typedef {import("./download.js").Parts} Parts */
/** @typedef {import("./failure.js").Fault} Fault */

// Pyodide's loader may never settle when something goes wrong inside it.
const START_SECONDS = 60;

export class Interpreter {
  #worker = new Worker(new URL(WORKER, import.meta.url), { type: "module" });
  /** @type {(answer: string) => void} */
  #answer = () => {};
  /** @type {(error: Error) => void} */
  #fail = () => {};
  /** Why the worker is dead, if it is. @type {Error | undefined} */
  #death;

  /** @param {Promise<Parts>} parts @param {"use" | "discard" | "make"} snapshot What to do about one. */
  constructor(parts, snapshot) {
    this.#worker.onmessage = ({ data }) =>
      typeof data === "string" ? this.#answer(data) : this.#die(failure(data.fault, data.detail));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // An error without a message is the worker's own script failing to load.
      this.#die(failure(event.message ? "crashed" : "unreachable", event.message));
    };
    this.#worker.postMessage({ abi: ABI, snapshot, isIOS });
    const arrived = parts.then(async ({ scripts, binaries }) => {
      this.#worker.postMessage(await scripts);
      return binaries;
    });
    /** Resolves when Python can answer: to "restored" if that was from a snapshot. */
    this.started = arrived.then(
      (binaries) => this.ask(binaries, START_SECONDS, "unstarted"),
      (error) => Promise.reject(this.#die(error)),
    );
  }

  /**
   * Send a message and wait for the answer. A worker that stays silent for `seconds` is ended.
   * @param {string | Uint8Array[]} message @param {number} seconds @param {Fault} [fault] What silence means.
   * @returns {Promise<string>}
   */
  ask(message, seconds, fault = "crashed") {
    if (this.#death) return Promise.reject(this.#death);
    const timer = watchdog(seconds, () => this.#die(failure(fault)));
    return new Promise((resolve, reject) => {
      this.#answer = resolve;
      this.#fail = reject;
      this.#worker.postMessage(message);
    }).finally(timer.stop);
  }

  stop() {
    this.#worker.terminate();
  }

  /** @param {Error} error */
  #die(error) {
    this.#death ??= error;
    this.stop();
    this.#fail(this.#death);
    return error;
  }
}
