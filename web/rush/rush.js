// The Rush screen, which borrows the game screen's header and board. It sends each step to Python, and shows
// the frame that comes back: see pygrid/page/rush/frame.py. Start reading rush/ here.

/** @import { Tap } from "../board/pointer.js" */
/** @import { App } from "../main.js" */
/** @import { Cell, RushBoard, RushFrame, RushStep, Sheet } from "../runtime/api.js" */
import { byId, setChildren } from "../dom.js";
import * as clock from "../game/clock.js";
import { openPanel, spokenTexts } from "../game/panel.js";
import { clearScoreboard, showScoreboard, showSwaps } from "../game/scoreboard.js";
import { keepAwake } from "../game/wake-lock.js";
import { announce, dismissAlert, showAlert, showCaption } from "../messages.js";
import * as navigation from "../navigation.js";
import { isRefusal } from "../runtime/failure.js";
import { timeScale } from "../settings.js";
import { updateBlocks } from "../sheets/blocks.js";
import { _ } from "../words.js";
import { Gauges } from "./gauges.js";

/** How long a spoiled board stays in view. The clock is stopped meanwhile. */
const LINGER_MS = 1300;
/** How long a puzzle's last pop takes. The second tap of a double tap thus can't land on the next puzzle. */
const LAST_POP_MS = 400;

/** @type {(step: RushStep["step"], detail?: string) => RushStep} */
const stepNamed = (step, detail = "") => ({ do: "rushStep", step, detail });

/**
 * Show the Rush screen until the signal aborts.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {string} [detail] A friend's link or the key of a run.
 */
export function enter(app, signal, detail) {
  app.rush = new RushScreen(app, signal);
  return app.rush.take(stepNamed("open", detail));
}

export class RushScreen {
  /** @type {RushFrame["state"]} */
  #state = { run: null, retry: null };
  /** Changes with each new puzzle, so that a tap on one puzzle is never played on the next. */
  #puzzleNumber = 0;
  #wasTouched = false;
  #gauges;
  #signal;
  #app;

  /** @param {App} app @param {AbortSignal} signal */
  constructor(app, signal) {
    this.#app = app;
    this.#signal = signal;
    this.#gauges = new Gauges(() => this.take(stepNamed("tick")), signal);
    const cover = () => byId("app").classList.toggle("covered", document.hidden);
    document.addEventListener("visibilitychange", cover, { signal });
    cover();
    this.#showHeading("");
    app.session.hide().then(() => signal.aborted || this.#showHeading(""));
    signal.addEventListener("abort", () => {
      app.rush = undefined;
      clock.follow();
      clock.pause("between puzzles", false);
      byId("app").classList.remove("covered");
      app.session.hide();
    });
  }

  /**
   * Queue a step. A function is called for its step when its turn comes.
   * @param {RushStep | (() => RushStep | false | undefined)} stepOrGetter
   */
  take(stepOrGetter) {
    const { session, engine } = this.#app;
    return session.queue.add(async () => {
      const step = typeof stepOrGetter === "function" ? stepOrGetter() : stepOrGetter;
      if (!step || this.#signal.aborted) return;
      const context = session.context(this.#state.run?.key);
      let frame;
      try {
        frame = await engine.call("rush.step", { state: this.#state, step, context });
      } catch (/** @type {any} */ error) {
        if (step.step !== "open" || !isRefusal(error)) throw error;
        return showAlert(error.message, { [_("Home")]: () => this.#app.run({ do: "home" }) });
      }
      if (step.step === "start") dismissAlert(); // An earlier try may have failed to download the puzzles.
      if (!this.#signal.aborted) await this.#show(frame);
    });
  }

  /**
   * Queue the move that a tap on the board completes, if any.
   * @param {Tap} tap
   */
  tap(tap) {
    const puzzleNumber = this.#puzzleNumber;
    this.#wasTouched = Boolean(tap.byTouch);
    this.take(() => {
      const move = puzzleNumber === this.#puzzleNumber && this.#app.board.moveFor(tap);
      return move && { ...stepNamed("move"), move };
    });
  }

  /**
   * Return the first wave that a swap would remove.
   * @param {Cell[]} swap
   */
  async previewSwap(swap) {
    return (await this.#app.engine.call("rush.preview_swap", { state: this.#state, swap })) ?? undefined;
  }

  /** @param {RushFrame} frame */
  async #show({ state, detail, subtitle, lingering, board, card, gauges, spoken }) {
    const startsPuzzle = Boolean(lingering || gauges?.event);
    const wasPlaying = this.#state.run?.finished === false;
    this.#state = state;
    if (navigation.here().screen === "rush" && !navigation.here().sheet)
      navigation.visitScreen("rush", detail);
    clock.pause("between puzzles", startsPuzzle);
    const { run } = state;
    const isPlaying = run?.finished === false;
    clock.follow(isPlaying ? run.key : "", run?.time);
    keepAwake(isPlaying);
    if (isPlaying !== wasPlaying) this.#app.home.refresh();
    this.#gauges.show(gauges, run);
    if (lingering) {
      await this.#showBoard(lingering, `${lingering.view.caption.heading} ${lingering.view.caption.text}`);
      await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    }
    const showsLastPop = startsPuzzle && !lingering && (timeScale() > 0 || this.#wasTouched);
    if (board) await this.#showBoard(board, spoken, showsLastPop ? LAST_POP_MS : 0);
    if (this.#signal.aborted) return;
    if (card) this.#showCard(card, subtitle, wasPlaying);
    if (startsPuzzle) this.#puzzleNumber++;
    clock.pause("between puzzles", false);
  }

  /** @param {RushBoard} update @param {string} spoken */
  async #showBoard(update, spoken, pauseMs = 0) {
    const { session, board } = this.#app;
    if (this.#signal.aborted) return;
    const hadFocus = byId("panel").matches(":focus-visible, :has(:focus-visible)");
    session.claim("panel"); // This closes any card.
    await board.animateAndShow(update, session.queue.isBehind, pauseMs);
    showScoreboard(update);
    showSwaps(update.view.swaps);
    session.showStatus(update.view.caption);
    announce(spoken);
    if (hadFocus) board.grid.focus();
  }

  /** @param {Sheet} card @param {string} subtitle @param {boolean} hasJustEnded */
  #showCard({ title, style, blocks }, subtitle, hasJustEnded) {
    const { board } = this.#app;
    const { panel } = openPanel(this.#app, this.#state.run ? "result" : "start", title, style);
    updateBlocks(panel, blocks, this.#app);
    this.#gauges.show(null, null);
    board.clear();
    this.#showHeading(subtitle);
    announce(spokenTexts(panel).join(" "));
    if (hasJustEnded && panel.matches(".celebrated")) board.celebrate(["yellow"]);
  }

  /** @param {string} subtitle */
  #showHeading(subtitle) {
    clearScoreboard();
    setChildren(byId("title"), _("Rush"));
    setChildren(byId("subtitle"), subtitle);
    setChildren(byId("target"));
    showCaption("");
  }
}
