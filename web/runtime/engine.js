// The page's one way to Python. It decides whose turn it is, and outlives any worker.
//
// A long operation is a job, which Python works on for a few milliseconds each time it is asked.
// So a move never waits for a search, and stopping one needs neither a thread nor shared memory.
// A job may also put a question to the store, and goes on as soon as that is answered.
// This also keeps <html data-engine>, which tells a test when Python has nothing left to do.

/** @import { Operations, Progress, Question } from "./api.js" */
import { download } from "./download.js";
import { bootData } from "./environment.js";
import { EngineError, failure } from "./failure.js";
import { Interpreter } from "./interpreter.js";

/**
 * @template [Update=any]
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {(update: Update) => void} [onUpdate] Hears each partial result.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {boolean} [canWait] The job gives way to every other.
 */

/**
 * @typedef {CallOptions<any> & {
 *   request: string, job?: unknown, answered?: {answer: unknown}, crashes: number,
 *   resolve: (result: any) => void, reject: (error: unknown) => void
 * }} Call
 */

/** Seconds of silence that count as a hang, at each try. A slow device gets longer the second time. */
const TIMEOUT_SECONDS = [10, 40];

export class Engine {
  /** Unfinished calls, in the order of their turns. @type {Set<Call>} */
  #calls = new Set();
  /** Kept, so that a restart needs no network. */
  #parts;
  /** @type {Promise<Interpreter> | undefined} */
  #python;
  #serving = false;
  #answer;

  /**
   * Nothing is fetched or started until `wanted` resolves, if it is given.
   * @param {{onProgress?: (fraction: number) => void, answer?: (question: Question) => Promise<unknown>, wanted?: Promise<unknown>}} [options]
   */
  constructor({ onProgress = () => {}, answer, wanted = Promise.resolve() } = {}) {
    this.#answer = answer;
    this.#parts = wanted.then(() => download(onProgress));
    this.#python = wanted.then(() => this.#start("use")).catch(() => this.#start("discard"));
    this.#python.catch(() => {}); // Each call reports the failure, so nobody has to listen here.
    document.addEventListener("visibilitychange", () => this.#serve());
  }

  /**
   * Ask Python. Rejects with an EngineError, or with the signal's reason.
   * @template {keyof Operations} Op
   * @param {Op} op @param {Operations[Op]["request"]} args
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
        this.#serve();
      };
      signal?.addEventListener("abort", abort);
      this.#serve();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  /** Only the first worker trusts the snapshot: after any failure, Python starts the plain way. */
  async #start(/** @type {"use" | "discard"} */ snapshot) {
    const python = new Interpreter(this.#parts, snapshot);
    if ((await python.started) !== "restored" && snapshot === "use") prepareNextVisit(this.#parts);
    const { catalog } = bootData;
    if (catalog) await python.ask(JSON.stringify({ op: "language.use", catalog }), TIMEOUT_SECONDS[1]);
    return python;
  }

  async #serve() {
    if (this.#serving) return;
    this.#serving = true;
    document.documentElement.dataset.engine = "working";
    try {
      while (this.#next()) {
        this.#python ??= this.#start("discard");
        const python = await this.#python;
        const call = this.#next();
        if (call) await this.#advance(call, python);
      }
    } catch (error) {
      // Python could not start. The next call will try again.
      for (const call of this.#calls) call.reject(error);
      this.#calls.clear();
      this.#python = undefined;
    }
    this.#serving = false;
    // The calls that are left are jobs, which wait while the tab is hidden.
    document.documentElement.dataset.engine = this.#calls.size ? "paused" : "idle";
  }

  #next() {
    const calls = [...this.#calls];
    const urgent = calls.find((call) => call.answered || call.job === undefined || call.signal?.aborted);
    return urgent || document.hidden ? urgent : (calls.find((call) => !call.canWait) ?? calls[0]);
  }

  /** Give a call one turn. @param {Call} call @param {Interpreter} python */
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
    if (!cancelled) await this.#deliver(call, JSON.parse(reply));
  }

  /** @param {Call} call @param {any} reply */
  async #deliver(call, reply) {
    this.#calls.delete(call);
    if ("error" in reply) return call.reject(new EngineError(reply.error.kind, reply.error.message));
    if ("bug" in reply) return call.reject(failure("crashed", reply.bug));
    if ("result" in reply) return call.resolve(reply.result);
    call.job = reply.job;
    // In a microtask, so that a listener that throws can't stop the other calls.
    if ("progress" in reply) queueMicrotask(() => call.signal?.aborted || call.onProgress?.(reply.progress));
    if ("update" in reply) queueMicrotask(() => call.signal?.aborted || call.onUpdate?.(reply.update));
    try {
      if ("question" in reply) call.answered = { answer: await this.#answer?.(reply.question) };
      this.#calls.add(call);
    } catch (error) {
      call.reject(failure("crashed", error));
    }
  }

  /** The worker died in this call's turn. Jobs died with it, and start again. @param {Call} failed */
  #recover(failed, /** @type {unknown} */ error) {
    this.#python = undefined;
    for (const call of this.#calls) call.job = call.answered = undefined;
    if (++failed.crashes < TIMEOUT_SECONDS.length) return;
    this.#calls.delete(failed);
    failed.reject(error);
  }
}

/**
 * Once the site is kept for offline play, have a worker that has answered nothing leave a snapshot.
 * @param {Promise<import("./download.js").Parts>} parts
 */
async function prepareNextVisit(parts) {
  try {
    await navigator.serviceWorker.ready;
    const python = new Interpreter(parts, "make");
    await python.started;
    python.stop();
  } catch {
    // The next visit will start the plain way.
  }
}
