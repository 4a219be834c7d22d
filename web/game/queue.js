// Runs the player's actions one at a time, so that none is lost while a move is being computed or animated.
// The queue also sets <html data-state>.

import { showError } from "../messages.js";

export class Queue {
  #pending = 0;
  #holds = 0;
  #last = Promise.resolve();
  /** @type {"loading" | "ready" | "error"} */
  #health = "loading";
  #onWait;

  /** @param {() => void} onWait Called when a task has to wait for another. */
  constructor(onWait) {
    this.#onWait = onWait;
  }

  /** True if another task is waiting behind the current one. */
  get isBehind() {
    return this.#pending > 1;
  }

  /** Whether the first game is still loading, has opened, or has failed to open. */
  get health() {
    return this.#health;
  }

  /** @param {"loading" | "ready" | "error"} health */
  set health(health) {
    this.#health = health;
    this.#updateState();
  }

  /**
   * Run a task after all earlier tasks. The promise never rejects, because errors are shown to the player.
   * @param {() => unknown} task
   */
  add(task) {
    if (this.#pending++) this.#onWait();
    this.#updateState();
    this.#last = this.#last
      .then(task)
      .catch(showError)
      .then(() => {
        this.#pending--;
        this.#updateState();
      });
    return this.#last;
  }

  /**
   * Report the page as busy until a promise resolves. Tasks go on meanwhile.
   * @param {Promise<unknown>} promise
   */
  async holdUntil(promise) {
    this.#holds++;
    this.#updateState();
    await promise;
    this.#holds--;
    this.#updateState();
  }

  /** Resolve when the queue is empty. Unlike `add`, this doesn't cut animations short. */
  async idle() {
    while (this.#pending) await this.#last;
  }

  #updateState() {
    document.documentElement.dataset.state =
      this.#health !== "loading" && this.#pending + this.#holds ? "busy" : this.#health;
  }
}
