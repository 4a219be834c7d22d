// Draws the board of a contest case, which may have a million tiles. Only the visible tiles are drawn as SVG.
// Tiles that are too small for that are drawn as one pixel each on a canvas.

/** @import { CaseStep, Cell } from "../runtime/api.js" */
/** @import { Tile } from "../board/paint.js" */
import { place } from "../board/paint.js";
import { Stage } from "../board/stage.js";
import { el, setChildren, svg } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import { _ } from "../words.js";
import { createZoom } from "./helpers.js";

const MIN_CELL_PIXELS = 12;
/** On a canvas, a step that removes at most this many tiles gets a marker, because they are hard to find. */
const MAX_POINTED_TILES = 60;
const DIMMED_ALPHA = 90;
const COLORS = Object.values(bootData.colorNames);

export class LabBoard {
  #layers = el("div", { class: "layers" });
  #board = el("div", { class: "board" }, this.#layers);
  element = el("div", { class: "viewport", role: "img", tabindex: 0, "aria-label": _("Board") }, this.#board);
  zoom = createZoom(this.element, this.#board);
  /** Shows the row and column under the pointer. */
  readout = el("span", { class: "note" });
  #stage = new Stage(this.#board, this.#layers);
  /**
   * The step that is shown. Its rows are bottom first, and `doomed` has a "#" for each tile that it removes.
   * @type {{step: CaseStep, rows: string[][], doomed: string[], named?: Cell | null} | undefined}
   */
  #shown;

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#board);
    this.element.addEventListener("scroll", () => this.#draw());
    this.zoom.button.addEventListener("click", () => this.#scrollToRemoved());
    this.element.addEventListener("mouseleave", () => setChildren(this.readout));
    this.element.addEventListener("mousemove", ({ x, y }) => {
      const [row, column] = this.#stage.hitTest(x, y).cell;
      setChildren(this.readout, this.#shown?.rows[row - 1]?.[column - 1] && `(${row},${column})`);
    });
  }

  /**
   * @param {CaseStep} step
   * @param {Cell | null} [named] A cell to point out.
   */
  show(step, named) {
    const rows = step.rows.map((row) => [...row]).reverse();
    this.#shown = { step, rows, doomed: step.doomed.toReversed(), named };
    const columns = rows[0].map(() => []);
    this.#stage.show({ height: rows.length, columns, colorNames: {}, shapeNames: null });
    this.element.style.aspectRatio = `${columns.length} / ${rows.length}`;
    this.element.ariaLabel = `${_("Board")}: ${step.place}`;
    this.#scrollToRemoved();
    this.#draw();
  }

  /** Return the lowest cell that this step removes, or the bottom left cell if it removes none. */
  #firstRemoved() {
    const doomed = this.#shown?.doomed ?? [];
    const row = doomed.findIndex((marks) => marks.includes("#")) + 1;
    return { row: row || 1, column: row ? doomed[row - 1].indexOf("#") + 1 : 1 };
  }

  /** If the board is zoomed in and no removed tile is visible, scroll to the first one. */
  #scrollToRemoved() {
    if (!this.element.matches(".zoomed") || this.#visibleTiles().some((tile) => this.#isRemoved(tile)))
      return;
    const marker = this.#layers.appendChild(place(el("div"), this.#firstRemoved()));
    const [tile, view] = [marker.getBoundingClientRect(), this.element.getBoundingClientRect()];
    this.element.scrollBy(tile.x - view.x - view.width / 2, tile.y - view.y - view.height / 2);
  }

  /** @param {{row: number, column: number}} tile */
  #isRemoved({ row, column }) {
    return this.#shown?.doomed[row - 1][column - 1] === "#";
  }

  /**
   * Return the tiles in the viewport, or none if they are too small to draw as SVG.
   * @returns {Tile[]}
   */
  #visibleTiles() {
    const rows = this.#shown?.rows ?? [[]];
    if (this.#layers.clientHeight < MIN_CELL_PIXELS * rows.length) return [];
    const view = this.element.getBoundingClientRect();
    const [top, left] = this.#stage.hitTest(view.left, view.top).cell;
    const [bottom, right] = this.#stage.hitTest(view.right, view.bottom).cell;
    const tiles = [];
    for (let row = Math.max(1, bottom - 1); row <= Math.min(rows.length, top + 1); row++)
      for (let column = Math.max(1, left - 1); column <= Math.min(rows[0].length, right + 1); column++)
        tiles.push({ row, column, color: rows[row - 1][column - 1], shape: "" });
    return tiles.filter((tile) => tile.color !== " ");
  }

  #draw() {
    if (!this.#shown) return;
    const { step, rows, named } = this.#shown;
    const [whole, tiles] = [
      { row: 1, column: 1, high: rows.length, wide: rows[0].length },
      this.#visibleTiles(),
    ];
    const ring = named && rows[named[0] - 1]?.[named[1] - 1] && { row: named[0], column: named[1] };
    const doomed = tiles.filter((tile) => this.#isRemoved(tile));
    this.#stage.scene.colorNames = Object.fromEntries(
      tiles.map(({ color }) => [color, colorOf(color, step)]),
    );
    const isSmall = this.#layers.clientHeight < MIN_CELL_PIXELS * rows.length;
    setChildren(
      this.#layers,
      isSmall && place(this.#drawCanvas(step), whole),
      isSmall &&
        step.going > 0 &&
        step.going <= MAX_POINTED_TILES &&
        place(el("div", { class: "ring far" }), this.#firstRemoved()),
      this.#layerWithSymbols(tiles, step.going ? "spared" : "resting"),
      this.#layerWithSymbols(doomed, "lifted"),
      ring && place(el("div", { class: "ring named" }), ring),
    );
  }

  /**
   * Return a layer of tiles that shows each tile's symbol from the contest input.
   * @param {Tile[]} tiles
   * @param {string} kind
   */
  #layerWithSymbols(tiles, kind) {
    const layer = this.#stage.layer(tiles, kind);
    for (const { row, column, color } of tiles) {
      const name = this.#stage.scene.colorNames[color];
      layer.append(svg("text", { x: column * 100 - 50, y: 66 - row * 100, class: name }, color));
    }
    return layer;
  }

  /**
   * Return a canvas with one pixel for each tile.
   * @param {CaseStep} step
   */
  #drawCanvas(step) {
    const [width, height] = [step.doomed[0].length, step.rows.length];
    const image = new ImageData(width, height);
    const rgbByName = Object.fromEntries(COLORS.map((name) => [name, rgbOf(name, this.#layers)]));
    for (const [y, row] of (this.#shown?.rows ?? []).toReversed().entries())
      for (const [x, symbol] of row.entries()) {
        if (symbol === " ") continue;
        const offset = 4 * (y * width + x);
        image.data.set(rgbByName[colorOf(symbol, step)], offset);
        image.data[offset + 3] = step.going && step.doomed[y][x] !== "#" ? DIMMED_ALPHA : 255;
      }
    const canvas = el("canvas", { width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}

/**
 * Return the colour name of a symbol. If there are more symbols than colours, some symbols share a colour.
 * @param {string} symbol
 * @param {CaseStep} step
 */
const colorOf = (symbol, { colors }) =>
  colors[symbol] ?? COLORS[(symbol.codePointAt(0) ?? 0) % COLORS.length];

/**
 * Return a colour's red, green and blue values, as the style sheet defines them.
 * @param {string} name
 * @param {HTMLElement} parent
 */
function rgbOf(name, parent) {
  const probe = parent.appendChild(el("i", { class: `probe ${name}` }));
  return (getComputedStyle(probe).color.match(/\d+/g) ?? []).slice(0, 3).map(Number);
}
