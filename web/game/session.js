// Sends each action to Python's session (pygrid/session/actions.py), in turn, and shows the frame that comes back.

/** @import { Board } from "../board/board.js" */
/** @import { Action, Cell, Command, Frame, Message, Progress } from "../runtime/api.js" */
/** @import { Engine } from "../runtime/engine.js" */
import { announce, showAlert, showCaption, showNews, showReplayProgress } from "../messages.js";
import * as lastFrame from "../runtime/last-frame.js";
import { settings } from "../settings.js";
import { phrase } from "../words.js";
import { Queue } from "./queue.js";
import { saveUnsaved } from "./retry-save.js";
import { showFigures, showTools } from "./scoreboard.js";

/** Work that takes longer than this shows its progress. */
const SLOW_MS = 300;
/** Presses of Undo or Redo that follow each other within this time are one burst. */
const BURST_MS = 600;

const randomWord = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The local calendar date, such as "2026-01-31". All arithmetic on dates is Python's. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => `${n}`.padStart(2, "0")).join("-");
}

export class Session {
  /** Undefined until there is a game. @type {Frame | undefined} */
  frame;
  /** The seed of the next deal. Each puzzle that comes onto the screen gets a new one. */
  seed = randomWord();
  /** Called, inside the turn, when a position has been shown. @type {(frame: Frame) => unknown} */
  onChange = () => {};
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
   * Take the line under the board, the panel beside it, or the coach's work for that panel. The signal aborts
   * when the position changes or something else takes that place.
   * @param {"line" | "panel" | "findings"} place
   */
  claim(place) {
    const claim = new AbortController();
    this.#claims.get(place)?.abort();
    this.#claims.set(place, claim);
    return claim.signal;
  }

  /** Show a kept frame without waiting for Python. @param {Frame} frame */
  preview(frame) {
    try {
      this.#board.show(frame, frame.view);
      showFigures(frame);
      this.frame = frame;
      this.rest();
    } catch {
      this.frame = undefined; // It was damaged, and Python will make another.
    }
  }

  /**
   * Errors go to the player. A function is asked for its action when its turn comes.
   * @param {Action | (() => Action | false | undefined)} wanted
   */
  act(wanted) {
    const isBurst = this.#continuesBurst(typeof wanted === "function" ? "" : wanted.do);
    return this.queue.add(async () => {
      const action = typeof wanted === "function" ? wanted() : wanted;
      if (!action) return;
      const isStep = action.do === "undo" || action.do === "redo";
      await this.send(isStep && isBurst ? { ...action, repeated: true } : action);
    });
  }

  /** Note a press, and return whether it quickly follows another of the same kind. @param {string} kind */
  #continuesBurst(kind) {
    const before = this.#lastPress;
    this.#lastPress = { kind, time: performance.now() };
    return before.kind === kind && this.#lastPress.time - before.time < BURST_MS;
  }

  /** The frame, once the page has opened and any move that is under way is done. */
  async settled() {
    await this.queue.add(() => {});
    return this.frame;
  }

  /** What a swap would set off first. @param {Cell[]} swap */
  async foresee(swap) {
    if (!this.frame || this.queue.health !== "ready") return;
    const { link, played } = this.frame.tab.attempt;
    return this.#engine.call("session.foresee", { link, played, swap });
  }

  /** Catch up with what is stored, once the player is at rest. */
  async refresh() {
    await this.queue.idle();
    await this.queue.add(() => this.frame && this.send({ do: "refresh" }));
  }

  /** Call this inside a turn. @param {Action} action @param {AbortController} [stop] For a deal. */
  async send(action, stop) {
    const frame = await this.ask(action, this.frame, stop);
    await Promise.all([this.show(frame), saveUnsaved(this.#engine)]);
  }

  /** The frame that an action leads to from another. @param {Action} action */
  async ask(action, from = this.frame, stop = new AbortController()) {
    const context = {
      today: today(),
      now: Date.now(),
      id: randomWord(),
      seed: this.seed,
      name: `${settings.name}`.trim(),
      portrait: innerHeight > innerWidth,
    };
    const progress = this.#progressDisplay(stop);
    let frame;
    try {
      const options = { signal: stop.signal, onProgress: progress.show };
      frame = await this.#engine.call("session.act", { tab: from?.tab ?? null, action, context }, options);
    } finally {
      progress.end();
      // A deal that failed or was stopped also gets another seed.
      if (!frame || frame.tab.puzzle !== from?.tab.puzzle) this.seed = randomWord();
    }
    if (action.do.startsWith("delete")) lastFrame.forget();
    return frame;
  }

  /** Shows how far a slow action has got: a bar, or Python's words and a way to stop. @param {AbortController} stop */
  #progressDisplay(stop) {
    /** @type {Progress | undefined} */
    let latest;
    let [timer, isSlow, hasSpoken] = [0, false, false];
    const draw = () => {
      isSlow = true;
      showReplayProgress(latest?.done);
      if (!latest?.text || hasSpoken || this.queue.health !== "ready") return;
      showNews(latest.text, { [phrase("stop")]: () => stop.abort() });
      hasSpoken = true;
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
        if (hasSpoken) this.rest();
      },
    };
  }

  /** @param {Frame} frame */
  async show(frame) {
    const hasMoved = frame.positionId !== this.frame?.positionId || frame.events.length > 0;
    const isFirst = this.queue.health !== "ready";
    const { address } = frame.tab;
    this.frame = frame;
    lastFrame.keep(frame);
    // It replaces the address: Back leaves the page, and doesn't walk through the games.
    if (location.hash !== address)
      history.replaceState(history.state, "", location.href.split("#")[0] + address);
    if (frame.alert) showAlert(frame.alert);
    if (frame.offer && !hasMoved) this.tell(frame.offer);
    if (!hasMoved && !isFirst) {
      if (frame.news) showNews(frame.news, this.#offersIn(frame.view.caption));
      return showFigures(frame);
    }

    for (const claim of this.#claims.values()) claim.abort();
    showTools(frame.view); // Undo needn't wait for the tiles to land.
    if (hasMoved) await this.#board.animateAndShow(frame, this.queue.isBehind);
    showFigures(frame);
    if (hasMoved) this.rest();
    if (frame.news) showNews(frame.news, this.#offersIn(frame.view.caption));
    else announce(frame.spoken);
    await this.onChange(frame);
  }

  /** Put the line under the board back to rest. */
  rest() {
    const message = this.frame?.view.caption ?? { text: "" };
    showCaption(message.text, this.#offersIn(message));
    this.#board.highlight(message);
  }

  /** @param {Message} message */
  tell(message) {
    showNews(message.text, this.#offersIn(message), message.spoken);
    this.#board.highlight(message);
  }

  /** @param {Message} message */
  #offersIn({ offers = [] }) {
    return Object.fromEntries(
      offers.map(({ label, command }) => [label, () => command && this.#run(command)]),
    );
  }
}
