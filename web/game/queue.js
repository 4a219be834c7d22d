// Whatever the player does happens in turn, so nothing is lost while a move is in flight or animating.
// This also keeps <html data-state>.

import { showError } from "../messages.js";

export class Queue {
  #waiting = 0;
  #last = Promise.resolve();
  /** @type {"loading" | "ready" | "error"} */
  #health = "loading";
  #onQueue;

  /** @param {() => void} onQueue Called when a task has to wait for another. */
  constructor(onQueue) {
    this.#onQueue = onQueue;
  }

  /** Whether the player has already done something more. */
  get isBehind() {
    return this.#waiting > 1;
  }

  get health() {
    return this.#health;
  }

  /** @param {"loading" | "ready" | "error"} health */
  set health(health) {
    this.#health = health;
    this.#show();
  }

  /** Run a task after those before it. It never rejects: errors go to the player. @param {() => unknown} task */
  add(task) {
    if (this.#waiting++) this.#onQueue();
    this.#show();
    this.#last = this.#last
      .then(task)
      .catch(showError)
      .then(() => {
        this.#waiting--;
        this.#show();
      });
    return this.#last;
  }

  /** Resolves when nothing is waiting, and hurries nothing. */
  async idle() {
    while (this.#waiting) await this.#last;
  }

  #show() {
    document.documentElement.dataset.state =
      this.#health !== "loading" && this.#waiting ? "busy" : this.#health;
  }
}
