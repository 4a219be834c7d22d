// The page's only interface to Python. It schedules calls, and restarts the worker if the worker dies. Start
// reading runtime/ here.
//
// A long operation is a job, which Python advances by a few milliseconds for each request. So a move never
// waits for a search, and cancelling a search needs neither threads nor shared memory. A job can also query
// the store, and continues as soon as the store has answered.
//
// The engine sets <html data-engine>, which tells tests when Python has nothing left to do.

/** @import { Operations, Progress, Question } from "./api.js" */
import { downloadPython } from "./download.js";
import { bootData } from "./environment.js";
import { EngineError, runtimeError } from "./failure.js";
import { Interpreter } from "./interpreter.js";

/**
 * @template [Update=any]
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {(update: Update) => void} [onUpdate] Is called with each partial result.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {boolean} [canWait] The job runs only when no other job is waiting.
 */

/**
 * @typedef {CallOptions<any> & {
 *   request: string, job?: unknown, answered?: {answer: unknown}, crashes: number,
 *   resolve: (result: any) => void, reject: (error: unknown) => void
 * }} Call
 */

/** How long Python may be silent on the first and second tries. The second is longer, for slow devices. */
const TIMEOUT_SECONDS = [10, 40];

export class Engine {
  /**
   * The unfinished calls, in the order of their turns.
   * @type {Set<Call>}
   */
  #calls = new Set();
  /** Returns Python's files. Once they have been downloaded they stay in memory, for any restart. */
  #files;
  /** @type {Promise<Interpreter> | undefined} */
  #python;
  #isRunning = false;
  #answer;
  #palette;

  /**
   * Download and start Python.
   * @param {object} [options]
   * @param {(fraction: number) => void} [options.onProgress] Is called as the download advances.
   * @param {(question: Question) => Promise<unknown>} [options.answer] Handles Python's storage queries.
   * @param {Promise<unknown>} [options.startWhen] Nothing is downloaded until this resolves.
   * @param {() => string} [options.palette] Returns the palette of tiles, which each new worker is told.
   */
  constructor({ onProgress = () => {}, answer, startWhen = Promise.resolve(), palette } = {}) {
    this.#palette = palette;
    this.#answer = answer;
    /** @type {import("./download.js").PythonFiles | undefined} */
    let files;
    this.#files = () => {
      files ??= downloadPython(onProgress);
      return files;
    };
    // A first visit can't have a snapshot, so the download needn't wait for the worker to say so.
    if (!navigator.serviceWorker?.controller) startWhen.then(this.#files);
    this.#python = startWhen.then(() => this.#start("use")).catch(() => this.#start("discard"));
    this.#python.catch(() => {}); // Each call reports the failure, so it is ignored here.
    document.addEventListener("visibilitychange", () => this.#runCalls());
  }

  /**
   * Call an operation of pygrid.api. The promise rejects with an EngineError, or with the signal's reason.
   * @template {keyof Operations} Op
   * @param {Op} op
   * @param {Operations[Op]["request"]} args
   * @param {CallOptions<Operations[Op]["update"]>} [options]
   * @returns {Promise<Operations[Op]["result"]>}
   */
  call(op, args, options = {}) {
    const { signal } = options;
    let abort = () => {};
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#calls.add({ ...options, request: JSON.stringify({ ...args, op }), crashes: 0, resolve, reject });
      abort = () => {
        reject(signal?.reason);
        this.#runCalls();
      };
      signal?.addEventListener("abort", abort);
      this.#runCalls();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  /**
   * Start a worker. Only the first worker uses the snapshot. After any failure, Python starts from scratch.
   */
  async #start(/** @type {"use" | "discard"} */ snapshot) {
    const python = new Interpreter(this.#files, snapshot);
    if ((await python.started) !== "restored" && snapshot === "use") makeSnapshot(this.#files);
    const { catalog } = bootData;
    if (catalog) await python.ask(JSON.stringify({ op: "language.use", catalog }), TIMEOUT_SECONDS[1]);
    const palette = this.#palette?.();
    if (palette) await python.ask(JSON.stringify({ op: "palette.use", palette }), TIMEOUT_SECONDS[1]);
    return python;
  }

  /** Give the calls their turns until none can run. */
  async #runCalls() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    document.documentElement.dataset.engine = "working";
    try {
      while (this.#nextCall()) {
        this.#python ??= this.#start("discard");
        const python = await this.#python;
        const call = this.#nextCall();
        if (call) await this.#advance(call, python);
      }
    } catch (error) {
      // Python could not start. The next call will try again.
      for (const call of this.#calls) call.reject(error);
      this.#calls.clear();
      this.#python = undefined;
    }
    this.#isRunning = false;
    // Any remaining calls are jobs, which pause while the tab is hidden.
    document.documentElement.dataset.engine = this.#calls.size ? "paused" : "idle";
  }

  /** Return the call whose turn is next. New, answered and cancelled calls come before running jobs. */
  #nextCall() {
    const calls = [...this.#calls];
    const urgent = calls.find((call) => call.answered || call.job === undefined || call.signal?.aborted);
    return urgent || document.hidden ? urgent : (calls.find((call) => !call.canWait) ?? calls[0]);
  }

  /**
   * Send a call's next request to Python, and handle the reply.
   * @param {Call} call
   * @param {Interpreter} python
   */
  async #advance(call, python) {
    const { job } = call;
    const cancelled = call.signal?.aborted;
    if (cancelled) this.#calls.delete(call);
    if (cancelled && job === undefined) return;
    const text =
      job === undefined
        ? call.request
        : JSON.stringify(cancelled ? { op: "cancel", job } : { op: "work", job, ...call.answered });
    call.answered = undefined;
    let reply;
    try {
      reply = await python.ask(text, TIMEOUT_SECONDS[call.crashes]);
    } catch (error) {
      return this.#recover(call, error);
    }
    if (!cancelled) await this.#handleReply(call, JSON.parse(reply));
  }

  /**
   * Settle a finished call. For an unfinished job, pass on its news and move it to the end of the line.
   * @param {Call} call
   * @param {any} reply
   */
  async #handleReply(call, reply) {
    this.#calls.delete(call);
    if ("error" in reply) return call.reject(new EngineError(reply.error.kind, reply.error.message));
    if ("bug" in reply) return call.reject(runtimeError("crashed", reply.bug));
    if ("result" in reply) return call.resolve(reply.result);
    call.job = reply.job;
    // Listeners run in a microtask, so that an exception in a listener can't stop the other calls.
    if ("progress" in reply) queueMicrotask(() => call.signal?.aborted || call.onProgress?.(reply.progress));
    if ("update" in reply) queueMicrotask(() => call.signal?.aborted || call.onUpdate?.(reply.update));
    try {
      if ("question" in reply) call.answered = { answer: await this.#answer?.(reply.question) };
      this.#calls.add(call);
    } catch (error) {
      call.reject(runtimeError("crashed", error));
    }
  }

  /**
   * Handle the worker's death during a call. All jobs restart in a new worker, but a call that has crashed
   * twice is rejected.
   * @param {Call} failed
   */
  #recover(failed, /** @type {unknown} */ error) {
    this.#python = undefined;
    for (const call of this.#calls) call.job = call.answered = undefined;
    if (++failed.crashes < TIMEOUT_SECONDS.length) return;
    this.#calls.delete(failed);
    failed.reject(error);
  }
}

/**
 * Once the site is cached for offline play, start a fresh worker that saves a snapshot for the next visit.
 * @param {() => import("./download.js").PythonFiles} files
 */
async function makeSnapshot(files) {
  try {
    await navigator.serviceWorker.ready;
    const python = new Interpreter(files, "make");
    await python.started;
    python.stop();
  } catch {
    // The next visit will start Python from scratch.
  }
}
