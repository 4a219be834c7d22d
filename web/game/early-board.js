// The board before Python has started: the last frame, the guided first board, or a link's picture.
// The guide's moves are shown from frames that the build made. Other taps on tiles are kept, and are
// played if Python's board turns out to be the one that was seen.

/** @import { Tap } from "../board/pointer.js" */
/** @import { App } from "../main.js" */
/** @import { Cell, Frame, GuideStep, Scene } from "../runtime/api.js" */
/** @import { Picture } from "./link-preview.js" */
import { byId, setChildren } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { announce, showCaption, showError, showNews } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as lastFrame from "../runtime/last-frame.js";
import { redraw } from "../sheets/blocks.js";
import { phrase } from "../words.js";
import { openPanel } from "./panel.js";

const tilesOf = (/** @type {Scene} */ scene) => JSON.stringify(scene.columns);

export class Early {
  /** Until Python's board has taken over. */
  isOn = true;
  /** Taps on tiles that were seen, in order. @type {Tap[]} */
  #taps = [];
  /** The guide's moves that have been made here. @type {GuideStep[]} */
  #guided = [];
  /** The tiles that were first shown, if they can be played. */
  #seen = "";
  #hasArrived = false;
  /** A command is waiting, and may change the board under any later tap. */
  #isOvertaken = false;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #address = location.hash;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Frame} frame */
  showFrame(frame) {
    const { session } = this.#app;
    session.preview(frame);
    if (session.frame && !frame.view.over) this.#offer(frame.scene);
  }

  /** @param {Picture} picture */
  showPicture({ title, scene, hasMoves }) {
    const { board } = this.#app;
    board.show({ scene, score: 0, events: [] });
    setChildren(byId("title"), title);
    if (hasMoves) board.dim();
    showCaption(phrase(isEmbedded ? "tapToPlay" : hasMoves ? "movesToCome" : "gettingReady"));
    if (!hasMoves) this.#offer(scene);
  }

  /** Take taps on this board, starting with any that a failed start left. @param {Scene} scene */
  #offer(scene) {
    this.#seen = tilesOf(scene);
    const left = lastFrame.findTaps(this.#address);
    if (left?.seen !== this.#seen) return;
    for (let step = this.#nextStep(); step && this.#guided.length < left.guided; step = this.#nextStep()) {
      this.#guided.push(step);
      this.#showStep(step);
    }
    this.#keep(left.taps.map((tap) => ({ ...tap, tile: this.#app.board.stage.tileAt(tap.cell) })));
  }

  /** @param {Tap} tap */
  tap(tap) {
    const { board } = this.#app;
    const tile = tap.tile ?? (tap.byPointer ? undefined : board.stage.tileAt(tap.cell));
    board.animator.hurry();
    if (!tile || !this.#seen || this.#isOvertaken) return;
    this.#turn = this.#turn.then(() => this.#take({ ...tap, tile })).catch(showError);
  }

  /** @param {Required<Pick<Tap, "tile">> & Tap} tap */
  async #take(tap) {
    const { board, session } = this.#app;
    if (this.#hasArrived) return this.#taps.push(tap);
    const cell = board.stage.cellOf(tap.tile);
    if (!cell) return;
    if (this.#taps.length || !session.frame?.view.choices.length) return this.#keep([{ ...tap, cell }]);
    const move = board.moveFor(tap);
    if (!move) return;
    const step = this.#nextStep();
    if (step && session.frame.view.caption.move?.some((one) => `${one}` === `${move}`)) {
      this.#guided.push(step);
      this.#store();
      await board.animateAndShow(step, false);
      return this.#showStep(step);
    }
    const cells = /** @type {Cell[]} */ (Array.isArray(move[0]) ? move : [move]);
    this.#keep(
      cells.map((one) => ({ cell: one, tile: board.stage.tileAt(one) })),
      "moveKept",
    );
  }

  #nextStep() {
    return bootData.guide.find((step) => step.after === this.#app.session.frame?.positionId);
  }

  /** @param {GuideStep} step */
  #showStep(step) {
    const { session } = this.#app;
    session.preview(/** @type {Frame} */ ({ ...session.frame, ...step }));
    announce(step.spoken);
    if (!step.result) return;
    const { title, style, blocks } = step.result;
    redraw(openPanel(this.#app, "result", title, style).panel, blocks, this.#app);
  }

  /** @param {Tap[]} taps */
  #keep(taps, promise = "tapKept") {
    const { stage } = this.#app.board;
    if (!this.#taps.push(...taps)) return;
    stage.overlay("kept", stage.layer(stage.tilesAt(this.#taps.map((tap) => tap.cell)), "lifted"));
    showNews(phrase(this.#store() ? promise : "starting"));
  }

  #store() {
    const taps = this.#taps.map(({ cell, byTouch }) => ({ cell, byTouch }));
    return lastFrame.keepTaps(this.#address, { seen: this.#seen, guided: this.#guided.length, taps });
  }

  /** A button or a key has asked for something that only Python can do. */
  wait() {
    if (!this.isOn) return;
    this.#isOvertaken = true;
    showNews(phrase("starting"));
  }

  /** Python's first frame. Call this inside a turn. @param {Frame} opened */
  async handOver(opened) {
    const { session, board } = this.#app;
    this.#hasArrived = true;
    await this.#turn;
    const frame = await this.#caughtUp(opened);
    const isAsSeen = this.#seen && !frame.opening && tilesOf(frame.scene) === tilesOf(board.stage.scene);
    const hadTaps = this.#taps.length > 0;
    if (!isAsSeen) this.end();
    if (hadTaps) board.picker.cancel();
    if (hadTaps || this.#isOvertaken) session.rest();
    board.stage.overlay("kept");
    await session.show(frame);
    if (hadTaps && !isAsSeen) showNews(phrase("tapsDropped"));
    // More may come meanwhile.
    for (const tap of this.#taps) {
      const move = board.moveFor(tap);
      if (move) await session.send({ do: "move", move });
    }
    this.end();
  }

  /** Make the guide's moves the player's own, without showing them again. @param {Frame} frame */
  async #caughtUp(frame) {
    const { session, engine } = this.#app;
    if (!this.#guided.length) return frame;
    if (frame.positionId !== this.#guided[0].after)
      frame = await session.ask({ do: "start", request: { mode: "samegame/first" } }, frame);
    await engine.call("coach.goals", { tab: frame.tab });
    for (const { after, move } of this.#guided)
      if (frame.positionId === after) frame = await session.ask({ do: "move", move }, frame);
    return { ...frame, events: [] };
  }

  end() {
    if (this.isOn) lastFrame.keepTaps(this.#address);
    this.isOn = false;
    this.#taps = [];
  }
}
