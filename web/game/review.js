// After a game: the moves that cost most, a chance to retry, and each line to step through.

/** @import { App } from "../main.js" */
/** @import { Frame, Reviewed } from "../runtime/api.js" */
import { el, pillButton, roundButton, setChildren } from "../dom.js";
import { showCaption } from "../messages.js";
import { choice } from "../sheets/controls.js";
import { phrase } from "../words.js";
import { openPanel } from "./panel.js";
import { showResult } from "./result.js";
import { graph } from "./score-graph.js";

/** @param {App} app */
export async function review(app) {
  const { session, engine } = app;
  const frame = await session.settled();
  if (!frame?.view.over) return; // The player has moved on since asking.
  /** @type {Review | undefined} */
  let shown;
  const onUpdate = (/** @type {Reviewed} */ found) => {
    shown ??= new Review(app, frame, found);
    shown.hear(found);
  };
  onUpdate(
    await engine.call("coach.review", { tab: frame.tab }, { signal: session.claim("findings"), onUpdate }),
  );
}

class Review {
  /** Which costly move is in question, which line is on the board, and after how many of its moves. */
  #point = 0;
  #tab = "own";
  #played = 0;
  /** Until the player steps, the board follows the costliest move as the findings settle. */
  #isFollowing = true;

  #verdict = el("p", { role: "status" });
  #points = el("div", { class: "review-points" });
  #chart = el("div", { class: "chart" });
  #tabs = el("div", { class: "review-tabs" });
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": phrase("move"),
    oninput: () => this.#step(this.#slider.valueAsNumber),
  });

  /** @param {App} app @param {Frame} frame @param {Reviewed} found */
  constructor(app, frame, found) {
    const { panel, signal } = openPanel(app, "review", phrase("review"), "review");
    this.app = app;
    this.frame = frame;
    this.found = found;
    this.signal = signal;
    setChildren(
      panel,
      el(
        "div",
        { class: "review-top" },
        this.#verdict,
        roundButton(phrase("closeReview"), "m6 6 12 12M18 6 6 18", () => this.#close()),
      ),
      this.#points,
      el(
        "div",
        { class: "review-steps" },
        roundButton(phrase("previousMove"), "m14 6-6 6 6 6", () => this.#step(this.#played - 1)),
        el("div", { class: "scrubber" }, this.#chart, this.#slider),
        roundButton(phrase("nextMove"), "m10 6 6 6-6 6", () => this.#step(this.#played + 1)),
      ),
      el(
        "div",
        { class: "review-lines" },
        this.#tabs,
        pillButton(phrase("retry"), () => this.#retry(), "primary"),
      ),
    );
  }

  /** @param {Reviewed} found */
  hear(found) {
    if (this.signal.aborted) return;
    // The same move stays in question, if it is still among them.
    const { after } = this.#inQuestion;
    this.found = found;
    const place = this.#isFollowing ? 0 : found.points.findIndex((point) => point.after === after);
    this.#point = Math.max(0, place);
    const labels = Object.fromEntries(found.points.map(({ label }, place) => [place, label]));
    const choosePoint = (/** @type {string} */ chosen) => {
      [this.#point, this.#isFollowing] = [Number(chosen), false];
      this.#switchTo("own");
    };
    setChildren(
      this.#points,
      found.points.length > 1 && choice(phrase("move"), labels, `${this.#point}`, choosePoint),
    );
    if (this.#isFollowing || (this.#tab === "coach" && place < 0)) return this.#switchTo("own");
    this.#drawTabs();
    this.#draw();
  }

  get #inQuestion() {
    return this.found.points[this.#point];
  }

  get #lines() {
    return [...this.found.lines, this.#inQuestion.better ?? []].flat();
  }

  get #line() {
    return this.#lines.find((line) => line.kind === this.#tab) ?? this.found.lines[0];
  }

  /** Always from the player's own game: where they have stepped to, or else the move that is named. */
  #retry() {
    const played = this.#tab === "own" ? this.#played : this.#inQuestion.after;
    const to = Math.min(played, this.found.lines[0].start - 1);
    this.app.session.act({ do: "retry", to, offeredAt: this.frame.positionId });
  }

  /** @param {string} tab */
  #switchTo(tab) {
    this.#tab = tab;
    this.#drawTabs();
    this.#goTo(tab === "rival" ? 0 : this.#inQuestion.after);
  }

  #drawTabs() {
    if (this.#tabs.querySelectorAll("input").length !== this.#lines.length) {
      const labels = Object.fromEntries(this.#lines.map(({ kind, label }) => [kind, label]));
      const onChange = (/** @type {string} */ tab) => {
        this.#isFollowing = false;
        this.#switchTo(tab);
      };
      setChildren(this.#tabs, choice(phrase("line"), labels, this.#tab, onChange));
    }
    for (const input of this.#tabs.querySelectorAll("input")) input.checked = input.value === this.#tab;
  }

  /** @param {number} played */
  #step(played) {
    this.#isFollowing = false;
    if (this.#line.steps[played]) this.#goTo(played, played === this.#played + 1);
  }

  /** @param {number} played @param {boolean} [animated] */
  #goTo(played, animated = false) {
    const { session, engine, board } = this.app;
    const [{ link, steps }, { after, step }] = [this.#line, this.#inQuestion];
    const message = this.#tab === "own" && played === after ? step : steps[played];
    this.#played = played;
    this.#draw();
    session.queue.add(async () => {
      const request = { tab: this.frame.tab, link, played, animated };
      const shot = await engine.call("coach.position", request, { signal: this.signal });
      await board.animateAndShow(shot, session.queue.isBehind);
      board.highlight(message);
      showCaption(message.text);
    });
  }

  #draw() {
    const { best, bestLabel, points } = this.found;
    const lines = this.#lines.filter(({ kind }) => kind !== "coach" || kind === this.#tab);
    const series = [...(best.length ? [{ kind: "best", label: bestLabel, scores: best }] : []), ...lines];
    const moves = Math.max(...lines.map(({ scores }) => scores.length - 1));
    const marked = points.filter(({ label }) => label).map(({ after }) => after);
    setChildren(this.#chart, ...graph(series, { moves, cursor: this.#played, marked }));
    Object.assign(this.#slider, { max: moves, value: this.#played });
    this.#slider.setAttribute("aria-valuetext", this.#line.steps[this.#played]?.text);
    const { text } = (this.#tab === "rival" && this.#line.steps.at(-1)) || this.#inQuestion;
    if (this.#verdict.textContent !== text) setChildren(this.#verdict, text);
  }

  #close() {
    const { session, board } = this.app;
    session.queue.add(async () => {
      if (this.signal.aborted) return;
      await board.animateAndShow({ ...this.frame, events: [], opening: null }, true);
      session.rest();
      await showResult(this.app);
    });
  }
}
