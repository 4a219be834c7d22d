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
   * @param {Promise<Parts>} files
   * @param {"use" | "discard" | "make"} snapshot Whether to start from the snapshot, delete it or save a new
   *   one.
   */
  constructor(files, snapshot) {
    this.#worker.onmessage = ({ data }) =>
      typeof data === "string" ? this.#resolve(data) : this.#fail(runtimeError(data.fault, data.detail));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // An error without a message means that the worker's own script failed to load.
      this.#fail(runtimeError(event.message ? "crashed" : "unreachable", event.message));
    };
    this.#worker.postMessage({ abi: ABI, snapshot, isIOS });
    const downloaded = files.then(async ({ scripts, binaries }) => {
      this.#worker.postMessage(await scripts);
      return binaries;
    });
    /** Resolves when Python is ready, to "restored" if it started from a snapshot. */
    this.started = downloaded.then(
      (binaries) => this.ask(binaries, START_SECONDS, "unstarted"),
      (error) => Promise.reject(this.#fail(error)),
    );
  }

  /**
   * Send a message and return the reply. If the worker is silent for `seconds`, it is terminated.
   * @param {string | Uint8Array[]} message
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
