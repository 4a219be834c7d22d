// The editor's board. It collects a stroke from the mouse, a finger or the keyboard, and previews the stroke
// until Python has applied it.

/** @import { Cell, GameEvent, ShownDraft } from "../runtime/api.js" */
/** @import { Brush, Ink } from "./brush.js" */
import { Animator } from "../board/animator.js";
import { Grid } from "../board/grid.js";
import { cellKey, isSameCell, place } from "../board/paint.js";
import { Stage } from "../board/stage.js";
import { el, setChildren } from "../dom.js";
import { _ } from "../words.js";
import { ERASER } from "./brush.js";
import { createZoom } from "./helpers.js";

/** @typedef {{ink: Ink, cells: Cell[], preview: HTMLElement}} Stroke */

export class EditorBoard {
  #layers = el("div", { class: "layers", "aria-hidden": "true" });
  #cells = el("div", { class: "cells", role: "grid", "aria-label": _("Board being edited"), hidden: true });
  #board = el("div", { class: "board placeholder" }, this.#layers, this.#cells);
  element = el("div", { class: "viewport editor-board" }, this.#board);
  zoom = createZoom(this.element, this.#board);
  #stage = new Stage(this.#board, this.#layers);
  #animator = new Animator(this.#stage);
  #brush;
  #grid;

  /** @param {Brush} brush @param {(stroke: Stroke) => unknown} onStroke */
  constructor(brush, onStroke) {
    this.#brush = brush;
    const paint = (/** @type {Cell[]} */ cells, ink = brush.ink) =>
      onStroke(this.#extendStroke(this.#beginStroke(ink), cells));
    this.#grid = new Grid(this.#cells, { onVisit() {}, onChoose: (cell) => paint([cell]) });
    this.#listenToPointer(onStroke);
    this.#cells.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const ink = brush.inkFor(event.key);
      if (ink) paint([this.#grid.cursor], { ...(ink.color && brush.ink), ...ink });
      else if (event.shiftKey && event.key.startsWith("Arrow")) paint([this.#grid.cursor]);
      if (ink) event.preventDefault();
    });
    // Scripts and screen readers send a click without a press.
    this.#cells.addEventListener("click", ({ detail, target }) => {
      const { row, col } = /** @type {HTMLElement} */ (target).dataset;
      if (!detail && row) paint([[Number(row), Number(col)]]);
    });
  }

  hurry() {
    this.#animator.hurry();
  }

  /**
   * Apply the stroke, if there is one, animate the events that it caused, and show the new scene.
   * @param {{scene: ShownDraft["scene"], events: GameEvent[], chained?: Cell[]}} shown
   * @param {Stroke} [stroke]
   */
  async animateAndShow({ scene, events, chained = [] }, stroke, hurried = false) {
    this.#stage.clearOverlays();
    if (stroke) {
      const painted = new Set(stroke.cells.map((cell) => cellKey(...cell)));
      const others = this.#stage.tiles.filter((tile) => !painted.has(cellKey(tile.row, tile.column)));
      this.#stage.setTiles([...others, ...this.#tilesOf(stroke)]);
      stroke.preview.remove();
    }
    await this.#animator.play(events, hurried, () => {});
    this.#stage.show(scene);
    if (chained.length)
      this.#stage.overlay("chained", this.#stage.layer(this.#stage.tilesAt(chained), "lifted"));
    this.#grid.show(scene, (cell) =>
      chained.some((other) => isSameCell(other, cell)) ? `, ${_("pops at once")}` : "",
    );
  }

  /**
   * Return the tiles that a stroke paints. Erased cells have none.
   * @param {Stroke} stroke
   */
  #tilesOf({ ink, cells }) {
    return cells.flatMap(([row, column]) => {
      const oldTile = this.#stage.tileAt([row, column]);
      const color = ink.color ?? oldTile?.color ?? ERASER;
      return color === ERASER ? [] : [{ row, column, color, shape: ink.shape ?? oldTile?.shape ?? "O" }];
    });
  }

  /** @param {Ink} ink @returns {Stroke} */
  #beginStroke(ink) {
    this.hurry();
    return { ink, cells: [], preview: this.#layers.appendChild(el("div", { class: "stroke" })) };
  }

  /**
   * Add the cells that are new and on the board to a stroke, redraw its preview, and return the stroke.
   * @param {Stroke} stroke
   * @param {Cell[]} cells
   */
  #extendStroke(stroke, cells) {
    const { height, columns } = this.#stage.scene;
    const before = stroke.cells.length;
    for (const [row, column] of cells) {
      const isOnBoard = row >= 1 && row <= height && column >= 1 && column <= columns.length;
      if (isOnBoard && !stroke.cells.some((cell) => isSameCell(cell, [row, column])))
        stroke.cells.push([row, column]);
    }
    if (stroke.cells.length === before) return stroke;
    const erased = stroke.cells.map(([row, column]) =>
      place(el("div", { class: "erased" }), { row, column }),
    );
    setChildren(stroke.preview, ...erased, this.#stage.layer(this.#tilesOf(stroke), "painting"));
    return stroke;
  }

  /**
   * Listen for strokes. One finger or the mouse paints, the right button erases, and two fingers zoom or pan.
   * @param {(stroke: Stroke) => unknown} onStroke
   */
  #listenToPointer(onStroke) {
    /** @type {Stroke | undefined} */
    let stroke;
    /**
     * The latest event of each pointer that is down.
     * @type {Map<number, PointerEvent>}
     */
    const down = new Map();
    /** @param {PointerEvent} event */
    const onPointerEnd = (event) => {
      down.delete(event.pointerId);
      if (event.type === "pointerup" && stroke?.cells.length) onStroke(stroke);
      else stroke?.preview.remove();
      stroke = undefined;
    };
    this.#cells.addEventListener("pointerdown", (event) => {
      stroke?.preview.remove();
      if (event.isPrimary) down.clear();
      down.set(event.pointerId, event);
      stroke =
        down.size > 1
          ? undefined
          : this.#beginStroke(event.button === 2 ? { color: ERASER } : this.#brush.ink);
      if (!stroke) return;
      this.#cells.setPointerCapture(event.pointerId);
      this.#extendStroke(stroke, this.#cellsBetween(event, event));
      if (stroke.cells.length) this.#grid.moveCursor(stroke.cells[0]);
    });
    this.#cells.addEventListener("pointermove", (event) => {
      const last = down.get(event.pointerId);
      if (!last) return;
      event.stopPropagation(); // Otherwise zoom.js would pan the view.
      down.set(event.pointerId, event);
      if (stroke) this.#extendStroke(stroke, this.#cellsBetween(last, event));
      else this.element.scrollBy((last.x - event.x) / down.size, (last.y - event.y) / down.size);
    });
    this.#cells.addEventListener("pointerup", onPointerEnd);
    this.#cells.addEventListener("pointercancel", onPointerEnd);
    this.#cells.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * Return the cells on the line between two pointer events, because a fast pointer skips cells.
   * @param {PointerEvent} from
   * @param {PointerEvent} to
   */
  #cellsBetween(from, to) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4) || 1;
    return Array.from({ length: steps }, (_unused, step) => {
      const along = (step + 1) / steps;
      return this.#stage.hitTest(from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along).cell;
    });
  }
}
