// The editor's board. It gathers a stroke from mouse, touch or keys, and shows it until Python has answered.

/** @import { Cell, ShownDraft } from "../runtime/api.js" */
/** @import { GameEvent } from "../runtime/api.js" */
/** @import { Brush, Ink } from "./brush.js" */
import { Animator } from "../board/animator.js";
import { Grid } from "../board/grid.js";
import { cellKey, place } from "../board/paint.js";
import { Stage } from "../board/stage.js";
import { el, setChildren } from "../dom.js";
import { phrase } from "../words.js";
import { ERASER } from "./brush.js";
import { zoomFor } from "./helpers.js";

/** @typedef {{ink: Ink, cells: Cell[], preview: HTMLElement}} Stroke */

export class EditorBoard {
  #layers = el("div", { class: "layers", "aria-hidden": "true" });
  #cells = el("div", { class: "cells", role: "grid", "aria-label": phrase("editedBoard"), hidden: true });
  #board = el("div", { class: "board placeholder" }, this.#layers, this.#cells);
  element = el("div", { class: "viewport editor-board" }, this.#board);
  zoom = zoomFor(this.element, this.#board);
  #stage = new Stage(this.#board, this.#layers);
  #animator = new Animator(this.#stage);
  #brush;
  #grid;

  /** @param {Brush} brush @param {(stroke: Stroke) => unknown} onStroke */
  constructor(brush, onStroke) {
    this.#brush = brush;
    const paint = (/** @type {Cell[]} */ cells, ink = brush.ink) =>
      onStroke(this.#extend(this.#begin(ink), cells));
    this.#grid = new Grid(this.#cells, { onVisit() {}, onChoose: (cell) => paint([cell]) });
    this.#listenToPointer(onStroke);
    this.#cells.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const ink = brush.inkFor(event.key);
      if (ink) paint([this.#grid.cursor], { ...(ink.color && brush.ink), ...ink });
      else if (event.shiftKey && event.key.startsWith("Arrow")) paint([this.#grid.cursor]);
      if (ink) event.preventDefault();
    });
    // Scripts and screen readers click a cell without pressing it.
    this.#cells.addEventListener("click", ({ detail, target }) => {
      const { row, col } = /** @type {HTMLElement} */ (target).dataset;
      if (!detail && row) paint([[Number(row), Number(col)]]);
    });
  }

  hurry() {
    this.#animator.hurry();
  }

  /** Act out what happened, after the stroke that caused it. @param {{scene: ShownDraft["scene"], events: GameEvent[], chained?: Cell[]}} shown @param {Stroke} [stroke] */
  async present({ scene, events, chained = [] }, stroke, hurried = false) {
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
      chained.some((other) => `${other}` === `${cell}`) ? `, ${phrase("inChain")}` : "",
    );
  }

  /** @param {Stroke} stroke */
  #tilesOf({ ink, cells }) {
    return cells.flatMap(([row, column]) => {
      const under = this.#stage.tileAt([row, column]);
      const color = ink.color ?? under?.color ?? ERASER;
      return color === ERASER ? [] : [{ row, column, color, shape: ink.shape ?? under?.shape ?? "O" }];
    });
  }

  /** @param {Ink} ink @returns {Stroke} */
  #begin(ink) {
    this.hurry();
    return { ink, cells: [], preview: this.#layers.appendChild(el("div", { class: "stroke" })) };
  }

  /** @param {Stroke} stroke @param {Cell[]} cells */
  #extend(stroke, cells) {
    const { height, columns } = this.#stage.scene;
    const before = stroke.cells.length;
    for (const [row, column] of cells) {
      const isOnBoard = row >= 1 && row <= height && column >= 1 && column <= columns.length;
      if (isOnBoard && !stroke.cells.some(([r, c]) => r === row && c === column))
        stroke.cells.push([row, column]);
    }
    if (stroke.cells.length === before) return stroke;
    const erased = stroke.cells.map(([row, column]) =>
      place(el("div", { class: "erased" }), { row, column }),
    );
    setChildren(stroke.preview, ...erased, this.#stage.layer(this.#tilesOf(stroke), "painting"));
    return stroke;
  }

  /** One finger or the mouse paints, and the right button erases. A second finger means zoom or pan. @param {(stroke: Stroke) => unknown} onStroke */
  #listenToPointer(onStroke) {
    /** @type {Stroke | undefined} */
    let stroke;
    /** Where each pointer that is down was last seen. @type {Map<number, PointerEvent>} */
    const down = new Map();
    /** @param {PointerEvent} event */
    const lift = (event) => {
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
        down.size > 1 ? undefined : this.#begin(event.button === 2 ? { color: ERASER } : this.#brush.ink);
      if (!stroke) return;
      this.#cells.setPointerCapture(event.pointerId);
      this.#extend(stroke, this.#cellsBetween(event, event));
      if (stroke.cells.length) this.#grid.moveCursor(stroke.cells[0]);
    });
    this.#cells.addEventListener("pointermove", (event) => {
      const last = down.get(event.pointerId);
      if (!last) return;
      event.stopPropagation(); // or the zoom would take a stroke for a drag
      down.set(event.pointerId, event);
      if (stroke) this.#extend(stroke, this.#cellsBetween(last, event));
      else this.element.scrollBy((last.x - event.x) / down.size, (last.y - event.y) / down.size);
    });
    this.#cells.addEventListener("pointerup", lift);
    this.#cells.addEventListener("pointercancel", lift);
    this.#cells.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** A quick hand skips cells between two events. @param {PointerEvent} from @param {PointerEvent} to */
  #cellsBetween(from, to) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4) || 1;
    return Array.from({ length: steps }, (_, step) => {
      const along = (step + 1) / steps;
      return this.#stage.hitTest(from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along).cell;
    });
  }
}
