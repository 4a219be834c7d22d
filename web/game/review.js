// The review of a finished game. It shows one mistake on the board, with a button to try again from there.
// "More" adds the other mistakes, the graph, and steps through each line of play.

/** @import { App } from "../main.js" */
/** @import { Frame, Reviewed } from "../runtime/api.js" */
import {
  byId,
  CLOSE_ICON,
  el,
  NEXT_ICON,
  PREVIOUS_ICON,
  pillButton,
  roundButton,
  setChildren,
} from "../dom.js";
import { showCaption } from "../messages.js";
import * as navigation from "../navigation.js";
import { radioGroup } from "../sheets/controls.js";
import { _ } from "../words.js";
import { openPanel } from "./panel.js";
import { showResult } from "./result.js";
import { scoreGraph } from "./score-graph.js";
import { showScoreboard, showSwaps } from "./scoreboard.js";

/** On such a screen, the details take no room from the board. */
const HAS_TALL_SIDE_COLUMN = "(min-aspect-ratio: 5 / 4) and (min-height: 48rem)";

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
  /** The index of the selected point. A point is a position that the review comments on. */
  #pointIndex = 0;
  /** The kind of line that is on the board: "own", "coach" or "rival". */
  #lineKind = "own";
  /** How many of that line's moves have been played on the board. */
  #played = 0;
  /** Until the player uses a control, the board follows the most important mistake as the analysis improves. */
  #isFollowing = true;

  #title = el("h2");
  #sentence = el("p");
  #retryButton = pillButton("", () => this.#retry(), "primary");
  #moreButton = pillButton("", () => {
    // Stay on the mistake that the player is reading. Before the first is found, a point has no label.
    if (this.#point.label) this.#isFollowing = false;
    this.#showDetails(this.#details.hidden === true);
  });
  #points = el("div", { class: "review-points" });
  #chart = el("div", { class: "chart" });
  #lineChoice = el("div", { class: "review-lines" });
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": _("Move"),
    oninput: () => this.#step(this.#slider.valueAsNumber),
  });
  #details = el(
    "div",
    { class: "review-details" },
    el(
      "div",
      { class: "review-steps" },
      roundButton(_("Previous move"), PREVIOUS_ICON, () => this.#step(this.#played - 1)),
      el("div", { class: "scrubber" }, this.#chart, this.#slider),
      roundButton(_("Next move"), NEXT_ICON, () => this.#step(this.#played + 1)),
    ),
    el("div", { class: "review-choices" }, this.#points, this.#lineChoice),
  );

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
        el("div", { role: "status" }, this.#title, this.#sentence),
        roundButton(_("Close review"), CLOSE_ICON, () => this.#close()),
      ),
      this.#details,
      el("div", { class: "row" }, this.#retryButton, this.#moreButton),
    );
    const rival = analysis.lines.find(({ kind }) => kind === "rival");
    // The comparison with a rival is among the details.
    this.#showDetails(Boolean(rival) || matchMedia(HAS_TALL_SIDE_COLUMN).matches);
    if (rival) [this.#lineKind, this.#played, this.#isFollowing] = [rival.kind, rival.start, false];
    navigation.visitReview(() => this.#close(), signal);
    const onKey = (/** @type {KeyboardEvent} */ { key }) =>
      key === "Escape" && !document.querySelector("dialog[open]") && this.#close();
    addEventListener("keydown", onKey, { signal });
  }

  /**
   * Show a newer analysis.
   * @param {Reviewed} analysis
   */
  update(analysis) {
    if (this.signal.aborted) return;
    // Keep the same point selected, if the new analysis still has it.
    const { after } = this.#point;
    this.analysis = analysis;
    const index = this.#isFollowing ? 0 : analysis.points.findIndex((point) => point.after === after);
    this.#pointIndex = Math.max(0, index);
    showCaption(analysis.status);
    this.#drawPoints();
    if (this.#isFollowing || (this.#lineKind === "coach" && index < 0)) return this.#switchTo("own");
    this.#drawLineChoice();
    this.#goTo(Math.min(this.#played, this.#line.steps.length - 1));
  }

  get #point() {
    return this.analysis.points[this.#pointIndex];
  }

  get #lines() {
    return [...this.analysis.lines, this.#point.better ?? []].flat();
  }

  get #line() {
    return this.#lines.find((line) => line.kind === this.#lineKind) ?? this.analysis.lines[0];
  }

  /** Whether the board shows the selected point, and not some other step of a line. */
  get #isAtPoint() {
    return this.#lineKind === "own" && this.#played === this.#point.after;
  }

  /** How many of the player's moves a retry keeps: those on the board, or else those before the point. */
  get #retryAfter() {
    return this.#lineKind === "own" ? this.#played : this.#point.after;
  }

  #retry() {
    this.app.session.act({ do: "retry", to: this.#retryAfter, offeredAt: this.frame.positionId });
  }

  /** @param {boolean} isShown */
  #showDetails(isShown) {
    this.#details.hidden = !isShown;
    setChildren(this.#moreButton, isShown ? _("Less") : _("More"));
    this.#moreButton.setAttribute("aria-expanded", `${isShown}`);
  }

  /**
   * Put another line on the board, at the position where it matters.
   * @param {string} kind
   */
  #switchTo(kind) {
    this.#lineKind = kind;
    this.#drawLineChoice();
    this.#goTo(kind === "own" ? this.#point.after : this.#line.start);
  }

  /** Draw the choice among the mistakes, in the order in which they were played. */
  #drawPoints() {
    const { points } = this.analysis;
    // An object lists its integer keys in ascending order.
    const labels = Object.fromEntries(points.map(({ after, label }) => [after, label]));
    const onChange = (/** @type {string} */ chosen) => {
      this.#pointIndex = points.findIndex(({ after }) => `${after}` === chosen);
      this.#isFollowing = false;
      this.#switchTo("own");
    };
    setChildren(
      this.#points,
      points.length > 1 && radioGroup(_("Mistakes"), labels, `${this.#point.after}`, onChange),
    );
  }

  /** Draw the choice among the lines. It is replaced only if it changes, so that it keeps the focus. */
  #drawLineChoice() {
    const labels = Object.fromEntries(this.#lines.map(({ kind, label }) => [kind, label]));
    const names = Object.values(labels).join();
    if (this.#lineChoice.dataset.names !== names) {
      const onChange = (/** @type {string} */ kind) => {
        this.#isFollowing = false;
        this.#switchTo(kind);
      };
      this.#lineChoice.dataset.names = names;
      setChildren(this.#lineChoice, radioGroup(_("Watch"), labels, this.#lineKind, onChange));
    }
    for (const input of this.#lineChoice.querySelectorAll("input"))
      input.checked = input.value === this.#lineKind;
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
    const { link, steps } = this.#line;
    this.#played = played;
    const marks = this.#isAtPoint ? this.#point.step : steps[played];
    this.#drawPanel();
    session.queue.add(async () => {
      const request = { tab: this.frame.tab, link, played, animated };
      const position = await engine.call("coach.position", request, { signal: this.signal });
      await board.animateAndShow(position, session.queue.isBehind);
      showSwaps(position.swaps);
      board.highlight(marks);
    });
  }

  /** Make the words, the graph and the buttons match the position on the board. */
  #drawPanel() {
    const { best, bestLabel, points, lines: played } = this.analysis;
    const caption = this.#line.steps[this.#played].text;
    setText(this.#title, this.#isAtPoint ? this.#point.title : caption);
    setText(this.#sentence, this.#isAtPoint ? this.#point.step.text : this.#line.summary);
    setText(byId("target"), this.#line.whose);
    setText(this.#retryButton, _("Try from move {number}", { number: this.#retryAfter + 1 }));
    // The mistakes and the buttons are about the player's own game.
    const isRival = this.#lineKind === "rival";
    this.#points.hidden = isRival;
    this.#moreButton.hidden = isRival;
    this.#retryButton.hidden = isRival || this.#retryAfter >= played[0].start;

    const lines = this.#lines.filter(({ kind }) => kind !== "coach" || kind === this.#lineKind);
    // Beside a rival's game, the coach's findings would dwarf the two scores that are being compared.
    const coach = !isRival && best.length ? [{ kind: "best", label: bestLabel, scores: best }] : [];
    const series = [...coach, ...lines];
    const moves = Math.max(...lines.map(({ scores }) => scores.length - 1));
    const marked = points.filter(({ label }) => !isRival && label).map(({ after }) => after);
    setChildren(this.#chart, ...scoreGraph(series, { moves, cursor: this.#played, marked }));
    Object.assign(this.#slider, { max: this.#line.steps.length - 1, value: this.#played });
    this.#slider.style.width = `${(100 * (this.#line.steps.length - 1)) / moves}%`;
    this.#slider.setAttribute("aria-valuetext", caption);
  }

  /** Put the final position back on the board, and show the result again. */
  #close() {
    const { session, board } = this.app;
    session.queue.add(async () => {
      if (this.signal.aborted) return;
      await board.animateAndShow({ ...this.frame, events: [], opening: null }, true);
      showScoreboard(this.frame);
      showSwaps(this.frame.view.swaps);
      session.resetStatus();
      await showResult(this.app);
    });
  }
}

/**
 * Change an element's text only if it differs, so that a screen reader doesn't repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) setChildren(element, text);
}
