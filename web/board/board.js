// The game's board. It draws positions, animates moves, highlights tiles and turns taps into moves.
//
// Start reading board/ here. This class joins the drawing (stage.js), the animation (animator.js) and the
// input (pointer.js, grid.js and move-picker.js).

/** @import { BoardLabel, BoardUpdate, Cell, Frame, GameEvent, Message, View } from "../runtime/api.js" */
/** @import { PreviewSwap } from "./move-picker.js" */
/** @import { Tap } from "./pointer.js" */
import { byId, el, setChildren } from "../dom.js";
import { showScore, showTemporary } from "../messages.js";
import { settings } from "../settings.js";
import { Animator } from "./animator.js";
import { clearEffects, throwConfetti } from "./effects.js";
import { Grid } from "./grid.js";
import { MovePicker } from "./move-picker.js";
import { cropOf, place } from "./paint.js";
import { listenToPointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { TOO_SMALL_PIXELS, Zoom } from "./zoom.js";

export class Board {
  #score = 0;
  /** @type {Cell | undefined} */
  #hovered;

  /** @param {(tap: Tap) => void} onTap @param {PreviewSwap} previewSwap */
  constructor(onTap, previewSwap) {
    this.stage = new Stage(byId("board"), byId("layers"));
    this.animator = new Animator(this.stage);
    this.zoom = new Zoom(byId("viewport"), byId("board"), byId("zoom"));
    byId("zoom").addEventListener("click", () => this.#revealTiles());
    this.grid = new Grid(byId("cells"), {
      onVisit: (cell) => this.picker.hover(cell),
      onChoose: (cell) => onTap({ cell }),
    });
    /** @type {MovePicker} */
    this.picker = new MovePicker(this.stage, this.grid, showTemporary, previewSwap);
    listenToPointer(byId("cells"), this.stage, {
      onTap,
      onCancel: () => this.picker.cancel(),
      mayDrag: (cell, byTouch) => this.#mayDrag(cell, byTouch),
      onDrag: (drag) => this.picker.drag(drag),
      onHover: (cell) => {
        this.#hovered = cell;
        this.picker.hover(cell);
      },
    });
  }

  /**
   * Return whether the tile in a cell can be dragged. Where a drag might scroll, the tile must be selected
   * first.
   * @param {Cell} cell
   * @param {boolean} byTouch
   */
  #mayDrag(cell, byTouch) {
    const pageScrolls = self !== top || (visualViewport?.scale ?? 1) > 1;
    const scrolls = this.zoom.isZoomed || (byTouch && pageScrolls);
    // A finger on the second tile of a swap is previewing it. Sliding away must cancel, and not start a drag.
    if (byTouch && !this.stage.scene.swipes && this.picker.isPartner(cell)) return false;
    return Boolean(this.stage.scene.shapeNames) && (!scrolls || this.picker.isPicked(cell));
  }

  /**
   * Return the move that a tap completes, if any. The tap applies to the tile that was tapped, even if that
   * tile has moved since.
   * @param {Tap} tap
   */
  moveFor({ cell, tile, byTouch, byPointer: isAimed, isDrop }) {
    if (isAimed && !tile) return void this.picker.cancel(); // The player tapped a cell that looked empty.
    const now = tile ? this.stage.cellOf(tile) : cell;
    const isHardToHit = Boolean(byTouch) && this.stage.cellPixels < TOO_SMALL_PIXELS;
    return now && this.picker.choose(now, isHardToHit && settings.tapTwice, isDrop);
  }

  /**
   * Animate a position's events, and then show the position.
   * @param {BoardUpdate & Partial<Frame>} update
   * @param {boolean} hurried
   * @param {number} [pauseMs] How long the end of the animation stays, if the position is another puzzle's.
   */
  async animateAndShow(update, hurried, pauseMs) {
    const { scene, events, opening } = update;
    const { isSwapOnShow } = this.picker;
    this.picker.setLegalMoves();
    this.highlight();
    this.stage.clearOverlays();
    if (!events.length) clearEffects();
    if (opening) this.show({ ...update, scene: { ...scene, columns: opening } });
    /** @type {(event: GameEvent, isSeen: boolean) => void} */
    const onEvent = (event, isSeen) => {
      if (event.kind === "removed")
        this.#showScore(event.points.reduce((sum, more) => sum + more, this.#score));
      if (isSeen) playSound(event);
    };
    await this.animator.play(events, hurried, onEvent, isSwapOnShow);
    if (pauseMs) {
      this.stage.redraw();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      clearEffects();
    }
    this.show(update, update.view);
    if (events.length && !opening && !this.stage.tiles.length) this.celebrate();
  }

  /**
   * Show confetti and play a fanfare.
   * @param {string[]} [colors] The confetti's colours.
   */
  celebrate(colors) {
    throwConfetti(this.stage, colors);
    playSound({ kind: "cheer" });
  }

  /**
   * Draw a position at once.
   * @param {BoardUpdate} update
   * @param {View} [view] The legal moves. Without a view, the board can't be played.
   */
  show({ scene, score }, view) {
    this.stage.show(scene);
    // The CSS uses these to line up the rest of the screen with the board.
    const { wide, high } = cropOf(scene);
    byId("app").style.cssText =
      `--columns: ${wide + (scene.nextColumn ? 1 : 0)}; --rows: ${high + (scene.nextRow ? 1 : 0)}`;
    this.grid.element.removeAttribute("aria-disabled");
    this.picker.setLegalMoves(view);
    this.grid.show(scene, this.picker.describe);
    this.picker.hover(this.grid.hasKeyboardFocus ? this.grid.cursor : this.#hovered);
    this.#showScore(score);
    document.documentElement.dataset.painted ??= "";
  }

  /** Dim the board until the next position is shown, to say that it can't be played yet. */
  dim() {
    this.grid.element.setAttribute("aria-disabled", "true");
  }

  /** Show an empty placeholder in place of a game. */
  clear() {
    clearEffects();
    this.picker.setLegalMoves();
    this.stage.setTiles([]);
    setChildren(this.stage.layers);
    this.stage.board.classList.add("placeholder");
    this.grid.element.hidden = true;
    // The typeface loads once this is set: see css/theme.css.
    document.documentElement.dataset.painted ??= "";
  }

  /**
   * Highlight the tiles that a message refers to, and remove any earlier highlight.
   * @param {Partial<Message>} [message]
   */
  highlight({ area = [], move = [], better = [], because = [], labels = [] } = {}) {
    const { stage, grid } = this;
    // Later layers are drawn over earlier ones.
    for (const [kind, cells] of Object.entries({ area, because, better, hinted: move }))
      stage.overlay(kind, cells[0] && stage.layer(stage.tilesAt(cells), kind));
    stage.overlay(
      "tags",
      labels[0] && el("div", { class: "tags" }, ...labels.map((label) => this.#tag(label))),
    );
    grid.mark("data-hint", "move", move);
    const first = move[0] ?? area[0];
    if (first) grid.reveal(first);
  }

  /**
   * Return the element for a label on a tile. At either side of the board, it extends inwards.
   * @param {BoardLabel} label
   */
  #tag({ text, kind, edge, cell: [row, column] }) {
    const { column: first, wide } = cropOf(this.stage.scene);
    const side = column === first ? "left" : column === first + wide - 1 ? "right" : "middle";
    const attributes = { class: "tag", "data-kind": kind, "data-edge": edge, "data-side": side };
    return place(el("div", attributes, el("span", {}, text)), { row, column });
  }

  /** Scroll a zoomed board to the middle of its tiles, because the middle of the board may be empty. */
  #revealTiles() {
    const { tiles } = this.stage;
    const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];
    const column = median(tiles.map((tile) => tile.column));
    const row = median(tiles.filter((tile) => tile.column === column).map((tile) => tile.row));
    this.grid.reveal([row, column]);
  }

  /** @param {number} score */
  #showScore(score) {
    this.#score = score;
    showScore(score);
  }
}

/** @param {GameEvent | {kind: "cheer"}} event */
function playSound(event) {
  // If the module fails to load, the game stays silent.
  if (settings.sound || settings.vibration)
    import("./sound.js").then(
      ({ play }) => play(event),
      () => {},
    );
}
