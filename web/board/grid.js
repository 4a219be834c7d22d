// The board for keyboards, screen readers and scripts: a transparent ARIA grid that lies over the drawing.

/** @import { Cell, Scene } from "../runtime/api.js" */
import { el, setAttribute, setChildren } from "../dom.js";
import { _ } from "../words.js";
import { cropOf } from "./paint.js";

/** @type {Record<string, [rows: number, columns: number]>} */
const KEY_STEPS = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [Infinity, 0],
  PageDown: [-Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Grid {
  /**
   * The cells' elements, bottom row first.
   * @type {HTMLElement[][]}
   */
  #rows = [];
  /**
   * The keyboard cursor. This is the only cell that the Tab key reaches.
   * @type {Cell}
   */
  cursor = [1, 1];
  /** The visible part of the board. Cells outside it are hidden. */
  #crop = { column: 1, wide: 0, high: 0 };

  /**
   * @param {HTMLElement} element
   * @param {{onVisit: (cell?: Cell) => void, onChoose: (cell: Cell) => void}} listeners
   */
  constructor(element, { onVisit, onChoose }) {
    this.element = element;
    element.addEventListener("focusin", () => this.hasKeyboardFocus && onVisit(this.cursor));
    element.addEventListener("focusout", () => onVisit());
    element.addEventListener("keydown", (event) => {
      if (event.altKey || event.metaKey) return;
      const step = KEY_STEPS[event.key];
      if (step) this.focus([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) onChoose(this.cursor);
      event.preventDefault();
    });
  }

  get hasKeyboardFocus() {
    return this.element.querySelector(":focus-visible") !== null;
  }

  /** @param {Cell} cell */
  #at([row, column]) {
    return this.#rows[row - 1]?.[column - 1];
  }

  /**
   * Update the cells' labels and data attributes to match a scene.
   * @param {Scene} scene
   * @param {(cell: Cell) => string} describe Returns extra text for a tile's label.
   */
  show(scene, describe) {
    const { height, columns, colorNames, shapeNames, gems, nextRow, nextColumn } = scene;
    const nameOf = (/** @type {string[]} */ [color, shape]) =>
      shapeNames && !gems
        ? _("{color} {shape}", { color: _(colorNames[color]), shape: _(shapeNames[shape]) })
        : _(colorNames[color]);
    const old = JSON.stringify([this.#rows.length, this.#rows[0]?.length, this.#crop]);
    this.#crop = cropOf(scene);
    this.element.hidden = false;
    if (old !== JSON.stringify([height, columns.length, this.#crop])) this.#build(height, columns.length);
    for (const [y, cells] of this.#rows.entries()) {
      for (const [x, cell] of cells.entries()) {
        const [color, shape] = columns[x][y] ?? [];
        const tile = color ? nameOf([color, shape]) + describe([y + 1, x + 1]) : _("empty");
        const above = y + 1 === height ? nextRow?.[x] : undefined;
        const beside = x + 1 === columns.length ? nextColumn?.[y] : undefined;
        setAttribute(
          cell,
          "aria-description",
          (above && _("Next in this column: {tile}", { tile: nameOf(above) })) ??
            (beside && _("Next in this row: {tile}", { tile: nameOf(beside) })),
        );
        setAttribute(cell, "data-color", color);
        setAttribute(cell, "data-shape", shapeNames ? shape : undefined);
        setAttribute(
          cell,
          "aria-label",
          _("{tile}, row {row}, column {column}", { tile, row: y + 1, column: x + 1 }),
        );
      }
    }
  }

  /**
   * Create the cells for a board of a new size.
   * @param {number} height
   * @param {number} width
   */
  #build(height, width) {
    const hadFocus = this.element.contains(document.activeElement);
    const { column, wide, high } = this.#crop;
    this.#rows = Array.from({ length: height }, (_unused, y) =>
      Array.from({ length: width }, (_unused, x) =>
        el("div", {
          role: "gridcell",
          "data-row": y + 1,
          "data-col": x + 1,
          hidden: x + 1 < column || x + 1 >= column + wide,
        }),
      ),
    );
    const rows = this.#rows.map((cells, y) => el("div", { role: "row", hidden: y >= high }, ...cells));
    setChildren(this.element, ...rows.reverse());
    this.moveCursor([1, 1]);
    if (hadFocus) this.focus();
  }

  /**
   * Move the keyboard cursor to a cell, or to the nearest visible cell.
   * @param {Cell} cell
   */
  moveCursor([row, column]) {
    const { column: first, wide, high } = this.#crop;
    this.cursor = [Math.max(1, Math.min(high, row)), Math.max(first, Math.min(first + wide - 1, column))];
    const [old, cell] = [this.element.querySelector("[tabindex]"), this.#at(this.cursor)];
    cell?.setAttribute("tabindex", "0");
    if (old === document.activeElement) cell?.focus();
    if (old !== cell) old?.removeAttribute("tabindex");
  }

  /** @param {Cell} [cell] */
  focus(cell = this.cursor) {
    this.moveCursor(cell);
    this.#at(this.cursor)?.focus();
  }

  /**
   * Set an attribute on these cells, and remove it from all other cells.
   * @param {string} name
   * @param {string} value
   * @param {Cell[]} cells
   */
  mark(name, value, cells) {
    for (const cell of this.element.querySelectorAll(`[${name}]`)) cell.removeAttribute(name);
    for (const cell of cells) this.#at(cell)?.setAttribute(name, value);
  }

  /** @param {Cell[]} cells */
  select(cells) {
    this.mark("aria-selected", "true", cells);
  }

  /**
   * Scroll a cell into view, if the board is zoomed in.
   * @param {Cell} cell
   */
  reveal(cell) {
    if (this.element.closest(".zoomed"))
      this.#at(cell)?.scrollIntoView({ block: "center", inline: "center" });
  }
}
