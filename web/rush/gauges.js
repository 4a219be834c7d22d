// Draws a run's clock, its lives and its progress towards more time, in place of the goal bar.

/** @import { Gauges as Values, SavedRun } from "../runtime/api.js" */
import { byId, el, setChildren } from "../dom.js";
import * as clock from "../game/clock.js";
import { drawMarks } from "../game/scoreboard.js";
import { announce } from "../messages.js";
import { drawIcon } from "../sheets/blocks.js";

const CHECK_MS = 100;

export class Gauges {
  #time = el("p", { class: "time", role: "timer" });
  #element = el("div", { class: "gauges", "data-testid": "rush" });
  /**
   * This is set while the run's clock is shown and has time left.
   * @type {Values | null}
   */
  #running = null;
  /** The milliseconds that were left at the last check. */
  #left = 0;
  #onTimeUp;

  /** @param {() => void} onTimeUp @param {AbortSignal} signal Removes the gauges. */
  constructor(onTimeUp, signal) {
    this.#onTimeUp = onTimeUp;
    const timer = setInterval(() => this.#checkTime(), CHECK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#element.remove();
    });
  }

  /**
   * Show the gauges of a run, or remove them.
   * @param {Values | null} values
   * @param {SavedRun | null} run
   */
  show(values, run) {
    this.#running = run?.finished ? null : values;
    if (!values || !run) return this.#element.remove();
    const hearts = values.lives.map((isLeft) =>
      el("span", { class: !isLeft && "lost" }, drawIcon({ kind: "icon", name: "heart" })),
    );
    const dots = drawMarks({ kind: "marks", shape: "dot", lit: values.streak, name: "" });
    setChildren(
      this.#element,
      el("p", { class: "lives", role: "img", "aria-label": values.livesName }, ...hearts),
      this.#time,
      el("p", { class: "streak", role: "img", "aria-label": values.streakName }, dots, values.bonus),
    );
    const lives = values.lives.filter(Boolean).length;
    Object.assign(this.#element.dataset, { solved: run.solved, lives, event: values.event });
    byId("goal").before(this.#element);
    this.#left = 0; // Nothing is announced for the time that passed before now.
    this.#checkTime();
  }

  /** Redraw the clock, announce the time at a few moments, and report when none is left. */
  #checkTime() {
    if (!this.#running) return;
    const { allowed, urgent, announcements } = this.#running;
    const left = Math.max(0, allowed - clock.reading());
    const seconds = Math.ceil(left / 1000);
    const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    if (text !== this.#time.textContent) {
      setChildren(this.#time, text).classList.toggle("urgent", left <= urgent);
      clock.save();
    }
    for (const [moment, words] of announcements) if (left <= moment && moment < this.#left) announce(words);
    this.#left = left;
    if (left) return;
    this.#running = null;
    this.#onTimeUp();
  }
}
