// Manages one worker that runs Python. The worker handles one request at a time.

import { ABI, WORKER } from "./assets.js";
import { isIOS } from "./environment.js";
import { runtimeError, watchdog } from "./failure.js";

/** @typedef {import("./download.js").PythonFiles} Parts */
/** @typedef {import("./failure.js").Fault} Fault */

// Starting needs a time limit, because Pyodide's loader may hang when it fails.
const START_SECONDS = 60;

export class Interpreter {
  #worker = new Worker(new URL(WORKER, import.meta.url), { type: "module" });
  /** @type {(answer: string) => void} */
  #resolve = () => {};
  /** @type {(error: Error) => void} */
  #reject = () => {};
  /**
   * The error that ended the worker, if it has ended.
   * @type {Error | undefined}
   */
  #fatalError;

  /**
   * @param {() => Parts} getFiles Is called only if the worker has no snapshot to start from.
   * @param {"use" | "discard" | "make"} snapshot Whether to start from the snapshot, delete it or save a new
   *   one.
   */
  constructor(getFiles, snapshot) {
    this.#worker.onmessage = ({ data }) =>
      typeof data === "string" ? this.#resolve(data) : this.#fail(runtimeError(data.fault, data.detail));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // An error without a message means that the worker's own script failed to load.
      this.#fail(runtimeError(event.message ? "crashed" : "unreachable", event.message));
    };
    /** Resolves when Python is ready, to "restored" if it started from a snapshot. */
    this.started = this.ask({ abi: ABI, snapshot, isIOS }, START_SECONDS, "unstarted").then((reply) =>
      reply === "restored" ? reply : this.#startFrom(getFiles()),
    );
  }

  /** @param {Parts} files */
  async #startFrom({ scripts, binaries }) {
    try {
      this.#worker.postMessage(await scripts);
      return await this.ask(await binaries, START_SECONDS, "unstarted");
    } catch (/** @type {any} */ error) {
      throw this.#fail(error);
    }
  }

  /**
   * Send a message and return the reply. If the worker is silent for `seconds`, it is terminated.
   * @param {string | object} message
   * @param {number} seconds
   * @param {Fault} [fault] The error to report if the worker is silent.
   * @returns {Promise<string>}
   */
  ask(message, seconds, fault = "crashed") {
    if (this.#fatalError) return Promise.reject(this.#fatalError);
    const timer = watchdog(seconds, () => this.#fail(runtimeError(fault)));
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
      this.#worker.postMessage(message);
    }).finally(timer.stop);
  }

  stop() {
    this.#worker.terminate();
  }

  /**
   * Terminate the worker, and reject the pending request.
   * @param {Error} error
   */
  #fail(error) {
    this.#fatalError ??= error;
    this.stop();
    this.#reject(this.#fatalError);
    return error;
  }
}
