// Sends the player's actions to Python's session (pygrid/session/), one at a time, and shows the frames that
// come back. Start reading game/ here.

/** @import { Board } from "../board/board.js" */
/** @import { Action, Cell, Command, Frame, Message, Progress, TabState } from "../runtime/api.js" */
/** @import { Engine } from "../runtime/engine.js" */
import { announce, showAlert, showCaption, showNews, showReplayProgress } from "../messages.js";
import { setGameAddress } from "../navigation.js";
import * as lastFrame from "../runtime/last-frame.js";
import { settings } from "../settings.js";
import { _ } from "../words.js";
import * as clock from "./clock.js";
import { Queue } from "./queue.js";
import { saveUnsaved } from "./saving.js";
import { clearScoreboard, enableTools, showScoreboard, showSwaps } from "./scoreboard.js";

/** Work that takes longer than this shows its progress. */
const SLOW_MS = 300;
/** Presses of Undo or Redo that follow each other within this time count as repeats. */
const BURST_MS = 600;

const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Return the local date, such as "2026-01-31". Python does all the arithmetic on dates. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => `${n}`.padStart(2, "0")).join("-");
}

const gameIn = (/** @type {TabState} */ tab) => `${tab.puzzle}/${tab.attempt.id}`;

export const isPortrait = () => innerHeight > innerWidth;

export class Session {
  /**
   * The current frame. It is undefined until a game has been opened.
   * @type {Frame | undefined}
   */
  frame;
  /** The seed of the next deal. It changes whenever another puzzle is opened. */
  seed = randomId();
  /**
   * This is called from the queue's task after each new position has been shown.
   * @type {(frame: Frame) => unknown}
   */
  onChange = () => {};
  /** This is called instead of `onChange` for each frame that arrives while the game is hidden. */
  onHiddenChange = () => {};
  /** True while Home or Rush stands in for the game. Frames are then not drawn, and the coach has nothing to do. */
  isHidden = false;
  /** @type {Map<string, AbortController>} */
  #claims = new Map();
  #lastPress = { kind: "", time: 0 };
  #engine;
  #board;
  #run;

  /** @param {Engine} engine @param {Board} board @param {(command: Command) => unknown} run */
  constructor(engine, board, run) {
    this.#engine = engine;
    this.#board = board;
    this.#run = run;
    this.queue = new Queue(() => board.animator.hurry());
  }

  /**
   * Claim the status line, the panel, or the analysis that fills the panel. Return a signal that aborts when
   * the position changes or when the same place is claimed again.
   * @param {"line" | "panel" | "analysis"} place
   */
  claim(place) {
    const claim = new AbortController();
    this.#claims.get(place)?.abort();
    this.#claims.set(place, claim);
    return claim.signal;
  }

  /**
   * Show a cached frame without waiting for Python.
   * @param {Frame} frame
   */
  showCached(frame) {
    try {
      this.#board.show(frame, frame.view);
      showScoreboard(frame);
      showSwaps(frame.view.swaps);
      this.frame = frame;
      this.resetStatus();
    } catch {
      this.frame = undefined; // The cached frame was damaged. Python will send a new one.
    }
  }

  /**
   * Queue an action, and show any error to the player. A function is called for its action when its turn
   * comes.
   * @param {Action | (() => Action | false | undefined)} actionOrGetter
   */
  act(actionOrGetter) {
    const isBurst = this.#continuesBurst(typeof actionOrGetter === "function" ? "" : actionOrGetter.do);
    return this.queue.add(async () => {
      const action = typeof actionOrGetter === "function" ? actionOrGetter() : actionOrGetter;
      if (!action) return;
      const isStep = action.do === "undo" || action.do === "redo";
      await this.perform(isStep && isBurst ? { ...action, repeated: true } : action);
    });
  }

  /**
   * Record a press, and return whether it quickly follows another press of the same kind.
   * @param {string} kind
   */
  #continuesBurst(kind) {
    const previous = this.#lastPress;
    this.#lastPress = { kind, time: performance.now() };
    return previous.kind === kind && this.#lastPress.time - previous.time < BURST_MS;
  }

  /** After the queued actions, empty the game screen and stop the coach. */
  hide() {
    return this.queue.add(() => {
      this.isHidden = true;
      clock.follow();
      this.frame &&= { ...this.frame, events: [], opening: null, news: "" };
      for (const claim of this.#claims.values()) claim.abort();
      this.#board.clear();
      clearScoreboard();
      showCaption("");
    });
  }

  /** After the queued actions, draw the current frame if the game has been hidden. */
  reveal() {
    return this.queue.add(async () => {
      if (!this.isHidden) return;
      this.isHidden = false;
      if (this.frame) await this.#draw(this.frame, true);
    });
  }

  /** Wait for all queued actions, and then return the current frame. */
  async settled() {
    await this.queue.add(() => {});
    return this.frame;
  }

  /**
   * Return the first wave that a swap would remove, or undefined if the game isn't ready.
   * @param {Cell[]} swap
   */
  async previewSwap(swap) {
    if (!this.frame || this.queue.health !== "ready") return;
    const { link, played } = this.frame.tab.attempt;
    return this.#engine.call("session.preview_swap", { link, played, swap });
  }

  /** Wait until the queue is empty, and then update the frame from storage. */
  async refresh() {
    await this.queue.idle();
    await this.queue.add(() => this.frame && this.perform({ do: "refresh" }));
  }

  /**
   * Send an action to Python, and show the new frame. Call this only from a task of the queue.
   * @param {Action} action
   * @param {AbortController} [controller] Aborting this cancels a slow action, such as a deal.
   */
  async perform(action, controller) {
    const frame = await this.requestFrame(action, this.frame, controller);
    await Promise.all([this.show(frame), saveUnsaved(this.#engine)]);
  }

  /**
   * Return what Python needs to know about the outside world.
   * @param {string} [timed] The id of the game or run whose time is reported.
   */
  context(timed = "") {
    return {
      today: today(),
      now: Date.now(),
      elapsed: clock.readingFor(timed),
      id: randomId(),
      seed: this.seed,
      name: `${settings.name}`.trim(),
      portrait: isPortrait(),
    };
  }

  /**
   * Send an action to Python, and return the new frame without showing it.
   * @param {Action} action
   */
  async requestFrame(action, from = this.frame, controller = new AbortController()) {
    const context = this.context(from && gameIn(from.tab));
    const progress = this.#progressDisplay(controller);
    let frame;
    try {
      const options = { signal: controller.signal, onProgress: progress.show };
      frame = await this.#engine.call("session.act", { tab: from?.tab ?? null, action, context }, options);
    } finally {
      progress.end();
      // A deal that failed or was stopped also gets another seed.
      if (!frame || frame.tab.puzzle !== from?.tab.puzzle) this.seed = randomId();
    }
    if (action.do.startsWith("delete")) lastFrame.clear();
    return frame;
  }

  /**
   * Return callbacks that show a slow action's progress: a bar, and any text from Python with a Stop button.
   * @param {AbortController} controller
   */
  #progressDisplay(controller) {
    /** @type {Progress | undefined} */
    let latest;
    let [timer, isSlow, hasShownText] = [0, false, false];
    const draw = () => {
      isSlow = true;
      showReplayProgress(latest?.done);
      if (!latest?.text || hasShownText || this.queue.health !== "ready") return;
      showNews(latest.text, { [_("Stop")]: () => controller.abort() });
      hasShownText = true;
    };
    return {
      show(/** @type {Progress} */ progress) {
        latest = progress;
        if (isSlow) draw();
        else timer ||= setTimeout(draw, SLOW_MS);
      },
      end: () => {
        clearTimeout(timer);
        showReplayProgress();
        if (hasShownText) this.resetStatus();
      },
    };
  }

  /**
   * Make a frame the current one. Cache it, update the address, animate its events and show its messages.
   * @param {Frame} frame
   */
  async show(frame) {
    const hasMoved = frame.positionId !== this.frame?.positionId || frame.events.length > 0;
    const isFirst = this.queue.health !== "ready";
    const hasLostUndo = this.frame?.view.can.undo && !frame.view.can.undo;
    if (frame.events[0]?.kind === "swapped") this.resetStatus(); // A hint mustn't stay through a long combo.
    this.frame = frame;
    lastFrame.save(frame);
    setGameAddress(frame.tab.address);
    if (frame.alert) showAlert(frame.alert);
    if (this.isHidden) return this.onHiddenChange();
    if (frame.offer && !hasMoved) this.showMessage(frame.offer);
    if (!hasMoved && !isFirst) {
      if (frame.news) showNews(frame.news, this.#buttonsFor(frame.view.caption));
      else if (hasLostUndo) this.resetStatus(); // The news may have promised a game that is now deleted.
      return showScoreboard(frame);
    }
    await this.#draw(frame, hasMoved);
  }

  /** @param {Frame} frame @param {boolean} hasMoved */
  async #draw(frame, hasMoved) {
    for (const claim of this.#claims.values()) claim.abort();
    clock.follow(frame.view.over ? "" : gameIn(frame.tab), frame.tab.attempt.time);
    // Undo can be pressed during the animation. Redo waits, because hiding it lays out the whole screen again.
    enableTools({ undo: frame.view.can.undo, restart: frame.view.can.restart });
    showSwaps(frame.view.swaps);
    if (hasMoved) await this.#board.animateAndShow(frame, this.queue.isBehind);
    showScoreboard(frame);
    if (hasMoved) this.resetStatus();
    if (frame.news) showNews(frame.news, this.#buttonsFor(frame.view.caption));
    else announce(frame.spoken);
    await this.onChange(frame);
  }

  /** Restore the frame's own caption and highlights. */
  resetStatus() {
    if (!this.isHidden) this.showStatus(this.frame?.view.caption ?? { text: "" });
  }

  /**
   * Show a message as the ordinary caption, and highlight the tiles that it refers to.
   * @param {Message} message
   */
  showStatus(message) {
    showCaption(message.text, this.#buttonsFor(message), message.heading);
    this.#board.highlight(message);
  }

  /**
   * Show a message under the board, and highlight the tiles that it refers to.
   * @param {Message} message
   */
  showMessage(message) {
    showNews(message.text, this.#buttonsFor(message), message.spoken);
    this.#board.highlight(message);
  }

  /** @param {Message} message */
  #buttonsFor({ offers = [] }) {
    return Object.fromEntries(
      offers.map(({ label, command }) => [label, () => command && this.#run(command)]),
    );
  }
}
