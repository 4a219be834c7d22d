// Runs the board until Python has started. It shows the cached frame, the guided first board or a link's
// preview.
//
// The guide's moves are shown from frames that the build computed. Other taps are queued, and are played if
// Python's board turns out to be the board that was shown.

/** @import { Tap } from "../board/pointer.js" */
/** @import { App } from "../main.js" */
/** @import { Cell, Frame, GuideStep, Scene } from "../runtime/api.js" */
/** @import { LinkPreview } from "./link-preview.js" */
import { byId, setChildren } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { announce, showCaption, showError, showNews } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as lastFrame from "../runtime/last-frame.js";
import { updateBlocks } from "../sheets/blocks.js";
import { _ } from "../words.js";
import { openPanel } from "./panel.js";

const tilesKey = (/** @type {Scene} */ scene) => JSON.stringify(scene.columns);

export class EarlyBoard {
  /** True until Python's board has taken over. */
  isActive = true;
  /**
   * The taps that are queued for Python, in order.
   * @type {Tap[]}
   */
  #taps = [];
  /**
   * The steps of the guide that the player has already made.
   * @type {GuideStep[]}
   */
  #guideSteps = [];
  /** The `tilesKey` of the board that was first shown, or "" if that board can't be played. */
  #shownTiles = "";
  #isPythonReady = false;
  /** True once a command is queued. The command may change the board, so later taps are ignored. */
  hasPendingCommand = false;
  /**
   * Resolves when every tap so far has been handled.
   * @type {Promise<unknown>}
   */
  #lastTap = Promise.resolve();
  #address = location.hash;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Show a cached frame, or the guided first board.
   * @param {Frame} frame
   */
  showFrame(frame) {
    const { session } = this.#app;
    session.showCached(frame);
    if (session.frame && !frame.view.over) this.#acceptTaps(frame.scene);
  }

  /**
   * Show the starting board of a link. If the link has moves, the board is dimmed and can't be tapped.
   * @param {LinkPreview} preview
   */
  showLinkPreview({ title, scene, hasMoves }) {
    const { board } = this.#app;
    board.show({ scene, score: 0, events: [] });
    setChildren(byId("title"), title);
    if (hasMoves) board.dim();
    if (isEmbedded) showCaption(_("Tap the board to play."));
    else if (hasMoves) showCaption(_("Still loading the moves in this link…"));
    else showCaption(_("Getting the game ready…"));
    if (!hasMoves) this.#acceptTaps(scene);
  }

  /**
   * Start accepting taps on this board, and restore any taps that were saved before a reload.
   * @param {Scene} scene
   */
  #acceptTaps(scene) {
    this.#shownTiles = tilesKey(scene);
    const saved = lastFrame.loadTaps(this.#address);
    if (saved?.seen !== this.#shownTiles) return;
    while (this.#guideSteps.length < saved.guided) {
      const step = this.#nextStep();
      if (!step) break;
      this.#guideSteps.push(step);
      this.#showStep(step);
    }
    this.#queueTaps(saved.taps.map((tap) => ({ ...tap, tile: this.#app.board.stage.tileAt(tap.cell) })));
  }

  /** @param {Tap} tap */
  tap(tap) {
    const { board } = this.#app;
    const tile = tap.tile ?? (tap.byPointer ? undefined : board.stage.tileAt(tap.cell));
    board.animator.hurry();
    if (!tile || !this.#shownTiles || this.hasPendingCommand) return;
    this.#lastTap = this.#lastTap.then(() => this.#handleTap({ ...tap, tile })).catch(showError);
  }

  /**
   * Show the guide's next step if the tap makes that move, and otherwise queue the tap.
   * @param {Required<Pick<Tap, "tile">> & Tap} tap
   */
  async #handleTap(tap) {
    const { board, session } = this.#app;
    if (this.#isPythonReady) return this.#taps.push(tap);
    const cell = board.stage.cellOf(tap.tile);
    if (!cell) return;
    if (this.#taps.length || !session.frame?.view.choices.length) return this.#queueTaps([{ ...tap, cell }]);
    const move = board.moveFor(tap);
    if (!move) return;
    const step = this.#nextStep();
    if (step && session.frame.view.caption.move?.some((hinted) => `${hinted}` === `${move}`)) {
      this.#guideSteps.push(step);
      this.#saveTaps();
      await board.animateAndShow(step, false);
      return this.#showStep(step);
    }
    const cells = /** @type {Cell[]} */ (Array.isArray(move[0]) ? move : [move]);
    this.#queueTaps(cells.map((cell) => ({ cell, tile: board.stage.tileAt(cell) })));
  }

  #nextStep() {
    return bootData.guide.find((step) => step.after === this.#app.session.frame?.positionId);
  }

  /** @param {GuideStep} step */
  #showStep(step) {
    const { session } = this.#app;
    session.showCached(/** @type {Frame} */ ({ ...session.frame, ...step }));
    announce(step.spoken);
    if (!step.result) return;
    const { title, style, blocks } = step.result;
    updateBlocks(openPanel(this.#app, "result", title, style).panel, blocks, this.#app);
  }

  /**
   * Queue taps for Python, highlight their tiles, and tell the player.
   * @param {Tap[]} taps
   */
  #queueTaps(taps) {
    const { stage } = this.#app.board;
    if (!this.#taps.push(...taps)) return;
    stage.overlay("queued", stage.layer(stage.tilesAt(this.#taps.map((tap) => tap.cell)), "lifted"));
    this.#saveTaps();
    showNews(_("Still loading. Your move will be played in a moment."));
  }

  /** Save the queued taps for a reload. */
  #saveTaps() {
    const taps = this.#taps.map(({ cell, byTouch }) => ({ cell, byTouch }));
    lastFrame.saveTaps(this.#address, {
      seen: this.#shownTiles,
      guided: this.#guideSteps.length,
      taps,
    });
  }

  /** Tell the player that a command has to wait until Python has started. */
  notePendingCommand() {
    if (!this.isActive) return;
    this.hasPendingCommand = true;
    showNews(_("Still loading. One moment…"));
  }

  /**
   * Show Python's first frame, and play the queued taps. Call this from a task of the session's queue.
   * @param {Frame} opened
   */
  async handOver(opened) {
    const { session, board } = this.#app;
    this.#isPythonReady = true;
    await this.#lastTap;
    const frame = await this.#replayGuideSteps(opened);
    const isSameBoard =
      this.#shownTiles && !frame.opening && tilesKey(frame.scene) === tilesKey(board.stage.scene);
    const hadTaps = this.#taps.length > 0;
    if (!isSameBoard) this.end();
    if (hadTaps) board.picker.cancel();
    if (hadTaps || this.hasPendingCommand) session.resetStatus();
    board.stage.overlay("queued");
    await session.show(frame);
    if (hadTaps && !isSameBoard) showNews(_("Your game had changed, so your tap wasn't played."));
    // More taps may be queued while this loop runs.
    for (const tap of this.#taps) {
      const move = board.moveFor(tap);
      if (move) await session.perform({ do: "move", move });
    }
    this.end();
  }

  /**
   * Send the guide's moves to Python without animating them again, and return the resulting frame.
   * @param {Frame} frame
   */
  async #replayGuideSteps(frame) {
    const { session, engine } = this.#app;
    if (!this.#guideSteps.length) return frame;
    if (frame.positionId !== this.#guideSteps[0].after)
      frame = await session.requestFrame({ do: "start", request: { mode: "samegame/first" } }, frame);
    await engine.call("coach.goals", { tab: frame.tab });
    for (const { after, move } of this.#guideSteps)
      if (frame.positionId === after) frame = await session.requestFrame({ do: "move", move }, frame);
    return { ...frame, events: [] };
  }

  /** Stop handling taps, and discard any that are queued. */
  end() {
    if (this.isActive) lastFrame.saveTaps(this.#address);
    this.isActive = false;
    this.#taps = [];
  }
}
