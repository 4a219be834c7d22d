// The review of a finished game. It shows the moves that cost the most, and lets the player step through each
// line of play or retry from a move.

/** @import { App } from "../main.js" */
/** @import { Frame, Reviewed } from "../runtime/api.js" */
import { CLOSE_ICON, el, NEXT_ICON, PREVIOUS_ICON, pillButton, roundButton, setChildren } from "../dom.js";
import { showCaption } from "../messages.js";
import { radioGroup } from "../sheets/controls.js";
import { _ } from "../words.js";
import { openPanel } from "./panel.js";
import { showResult } from "./result.js";
import { scoreGraph } from "./score-graph.js";

/**
 * Ask Python to review the finished game, and show its results as they improve.
 * @param {App} app
 */
export async function openReview(app) {
  const { session, engine } = app;
  const frame = await session.settled();
  if (!frame?.view.over) return; // The position has changed since the button was pressed.
  /** @type {Review | undefined} */
  let review;
  const onUpdate = (/** @type {Reviewed} */ analysis) => {
    review ??= new Review(app, frame, analysis);
    review.update(analysis);
  };
  onUpdate(
    await engine.call("coach.review", { tab: frame.tab }, { signal: session.claim("analysis"), onUpdate }),
  );
}

class Review {
  /** The index of the selected point. A point is a move that the review comments on. */
  #pointIndex = 0;
  /** The line that is on the board: "own", "coach" or "rival". */
  #tab = "own";
  /** How many of that line's moves have been played on the board. */
  #played = 0;
  /** Until the player uses a control, the board follows the costliest move as the analysis improves. */
  #isFollowing = true;

  #verdict = el("p", { role: "status" });
  #points = el("div", { class: "review-points" });
  #chart = el("div", { class: "chart" });
  #tabs = el("div", { class: "review-tabs" });
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": _("Move"),
    oninput: () => this.#step(this.#slider.valueAsNumber),
  });

  /** @param {App} app @param {Frame} frame @param {Reviewed} analysis */
  constructor(app, frame, analysis) {
    const { panel, signal } = openPanel(app, "review", _("Review"), "review");
    this.app = app;
    this.frame = frame;
    this.analysis = analysis;
    this.signal = signal;
    setChildren(
      panel,
      el(
        "div",
        { class: "review-top" },
        this.#verdict,
        roundButton(_("Close review"), CLOSE_ICON, () => this.#close()),
      ),
      this.#points,
      el(
        "div",
        { class: "review-steps" },
        roundButton(_("Previous move"), PREVIOUS_ICON, () => this.#step(this.#played - 1)),
        el("div", { class: "scrubber" }, this.#chart, this.#slider),
        roundButton(_("Next move"), NEXT_ICON, () => this.#step(this.#played + 1)),
      ),
      el(
        "div",
        { class: "review-lines" },
        this.#tabs,
        pillButton(_("Retry"), () => this.#retry(), "primary"),
      ),
    );
  }

  /**
   * Show a newer analysis.
   * @param {Reviewed} analysis
   */
  update(analysis) {
    if (this.signal.aborted) return;
    // Keep the same point selected, if the new analysis still has it.
    const { after } = this.#selectedPoint;
    this.analysis = analysis;
    const index = this.#isFollowing ? 0 : analysis.points.findIndex((point) => point.after === after);
    this.#pointIndex = Math.max(0, index);
    const labels = Object.fromEntries(analysis.points.map(({ label }, index) => [index, label]));
    const selectPoint = (/** @type {string} */ chosen) => {
      [this.#pointIndex, this.#isFollowing] = [Number(chosen), false];
      this.#switchTo("own");
    };
    setChildren(
      this.#points,
      analysis.points.length > 1 && radioGroup(_("Move"), labels, `${this.#pointIndex}`, selectPoint),
    );
    if (this.#isFollowing || (this.#tab === "coach" && index < 0)) return this.#switchTo("own");
    this.#drawTabs();
    this.#draw();
  }

  get #selectedPoint() {
    return this.analysis.points[this.#pointIndex];
  }

  get #lines() {
    return [...this.analysis.lines, this.#selectedPoint.better ?? []].flat();
  }

  get #line() {
    return this.#lines.find((line) => line.kind === this.#tab) ?? this.analysis.lines[0];
  }

  /** Resume the player's own game, from the position that is shown or else from the selected point. */
  #retry() {
    const played = this.#tab === "own" ? this.#played : this.#selectedPoint.after;
    const to = Math.min(played, this.analysis.lines[0].start - 1);
    this.app.session.act({ do: "retry", to, offeredAt: this.frame.positionId });
  }

  /**
   * Put another line on the board.
   * @param {string} tab
   */
  #switchTo(tab) {
    this.#tab = tab;
    this.#drawTabs();
    this.#goTo(tab === "rival" ? 0 : this.#selectedPoint.after);
  }

  #drawTabs() {
    if (this.#tabs.querySelectorAll("input").length !== this.#lines.length) {
      const labels = Object.fromEntries(this.#lines.map(({ kind, label }) => [kind, label]));
      const onChange = (/** @type {string} */ tab) => {
        this.#isFollowing = false;
        this.#switchTo(tab);
      };
      setChildren(this.#tabs, radioGroup(_("Line"), labels, this.#tab, onChange));
    }
    for (const input of this.#tabs.querySelectorAll("input")) input.checked = input.value === this.#tab;
  }

  /**
   * Go to the position that the player chose, if the line has that many moves.
   * @param {number} played
   */
  #step(played) {
    this.#isFollowing = false;
    if (this.#line.steps[played]) this.#goTo(played, played === this.#played + 1);
  }

  /**
   * Show the position after `played` moves of the current line.
   * @param {number} played
   * @param {boolean} [animated]
   */
  #goTo(played, animated = false) {
    const { session, engine, board } = this.app;
    const [{ link, steps }, { after, step }] = [this.#line, this.#selectedPoint];
    const message = this.#tab === "own" && played === after ? step : steps[played];
    this.#played = played;
    this.#draw();
    session.queue.add(async () => {
      const request = { tab: this.frame.tab, link, played, animated };
      const position = await engine.call("coach.position", request, { signal: this.signal });
      await board.animateAndShow(position, session.queue.isBehind);
      board.highlight(message);
      showCaption(message.text);
    });
  }

  /** Update the graph, the slider and the verdict. */
  #draw() {
    const { best, bestLabel, points } = this.analysis;
    const lines = this.#lines.filter(({ kind }) => kind !== "coach" || kind === this.#tab);
    const series = [...(best.length ? [{ kind: "best", label: bestLabel, scores: best }] : []), ...lines];
    const moves = Math.max(...lines.map(({ scores }) => scores.length - 1));
    const marked = points.filter(({ label }) => label).map(({ after }) => after);
    setChildren(this.#chart, ...scoreGraph(series, { moves, cursor: this.#played, marked }));
    Object.assign(this.#slider, { max: moves, value: this.#played });
    this.#slider.setAttribute("aria-valuetext", this.#line.steps[this.#played]?.text);
    const { text } = (this.#tab === "rival" && this.#line.steps.at(-1)) || this.#selectedPoint;
    if (this.#verdict.textContent !== text) setChildren(this.#verdict, text);
  }

  /** Put the final position back on the board, and show the result again. */
  #close() {
    const { session, board } = this.app;
    session.queue.add(async () => {
      if (this.signal.aborted) return;
      await board.animateAndShow({ ...this.frame, events: [], opening: null }, true);
      session.resetStatus();
      await showResult(this.app);
    });
  }
}
