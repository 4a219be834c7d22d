// Holds the tiles on the board, and the SVG layers that draw them.
//
// A tile is an object that keeps its identity when it moves. A tap records the tile that was under it, so the
// tap still means the same tile if the board has changed by the time it is handled.

/** @import { Cell, Scene } from "../runtime/api.js" */
/** @import { Tile } from "./paint.js" */
import { el, svg } from "../dom.js";
import { cellKey, cropOf, paint, place, spanOf } from "./paint.js";

/** @typedef {{tiles: Tile[], rows: number, columns: number, animation: Animation}} MovingTiles */

/** These kinds of layer get an outline around their tiles. */
const OUTLINED = ["lifted", "previewed", "hinted", "better", "because"];

/** The next column, with the gap before it, is this many cells wide. */
const NEXT_COLUMN_CELLS = 1.15;

export class Stage {
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  /** @type {Map<string, Element>} */
  #overlays = new Map();
  /**
   * The tiles that are being animated. `rows` and `columns` are the offset from which they started.
   * @type {MovingTiles[]}
   */
  inMotion = [];
  /** @type {Scene} */
  scene = { height: 0, columns: [], colorNames: {}, shapeNames: null };

  /** @param {HTMLElement} board @param {HTMLElement} layers */
  constructor(board, layers) {
    this.board = board;
    this.layers = layers;
  }

  get tiles() {
    return [...this.#tiles.values()];
  }

  /** The width of a cell on the screen. */
  get cellPixels() {
    return this.layers.getBoundingClientRect().width / cropOf(this.scene).wide;
  }

  /** @param {Cell} cell */
  tileAt([row, column]) {
    return this.#tiles.get(cellKey(row, column));
  }

  /** @param {Cell[]} cells */
  tilesAt(cells) {
    return cells.flatMap((cell) => this.tileAt(cell) ?? []);
  }

  /**
   * Return the cell that a tile is in now, or undefined if the tile has been removed.
   * @param {Tile} tile
   * @returns {Cell | undefined}
   */
  cellOf(tile) {
    return this.tileAt([tile.row, tile.column]) === tile ? [tile.row, tile.column] : undefined;
  }

  /**
   * Return the cell at a point on the screen, and the tile that is drawn there at this moment of any
   * animation.
   * @param {number} x
   * @param {number} y
   */
  hitTest(x, y) {
    const box = this.layers.getBoundingClientRect();
    const [{ column }, size] = [cropOf(this.scene), this.cellPixels];
    /** @type {(rows: number, columns: number) => Cell} */
    const cellAtOffset = (rows, columns) => [
      Math.ceil((box.bottom - y) / size - rows),
      Math.ceil((x - box.left) / size - columns) + column - 1,
    ];
    const cell = cellAtOffset(0, 0);
    for (const { tiles, rows, columns, animation } of this.inMotion) {
      const remaining = 1 - (animation.effect?.getComputedTiming().progress ?? 1);
      const tile = this.tileAt(cellAtOffset(rows * remaining, columns * remaining));
      if (tile && tiles.includes(tile)) return { cell, tile };
    }
    const tile = this.tileAt(cell);
    return { cell, tile: tile && this.inMotion.some(({ tiles }) => tiles.includes(tile)) ? undefined : tile };
  }

  /**
   * Draw a scene. A cell whose colour and shape are unchanged keeps its tile object.
   * @param {Scene} scene
   */
  show(scene) {
    const tiles = scene.columns.flatMap((stack, x) =>
      stack.map(([color, shape], y) => {
        const old = this.tileAt([y + 1, x + 1]);
        return old?.color === color && old.shape === shape
          ? old
          : { row: y + 1, column: x + 1, color, shape };
      }),
    );
    this.scene = scene;
    this.board.classList.remove("placeholder");
    const { column: first, wide: columns, high: rows } = cropOf(scene);
    const room = { above: scene.nextRow ? 1 : 0, beside: scene.nextColumn ? NEXT_COLUMN_CELLS : 0 };
    for (const [name, value] of Object.entries({ first, columns, rows, ...room }))
      this.board.style.setProperty(`--${name}`, `${value}`);
    this.showNext(scene);
    this.setTiles(tiles);
    for (const tile of tiles) tile.isEager = false;
    for (const tile of this.tilesAt(scene.eager ?? [])) tile.isEager = true;
    this.redraw();
  }

  /**
   * Draw the row or the column of tiles that will enter next.
   * @param {Partial<Scene>} [scene]
   */
  showNext({ nextRow = [], nextColumn = [] } = {}) {
    const { height, columns } = this.scene;
    const tiles = [
      ...nextRow.map(([color, shape], x) => ({ row: height + 1, column: x + 1, color, shape })),
      ...nextColumn.map(([color, shape], y) => ({ row: y + 1, column: columns.length + 1, color, shape })),
    ];
    this.layers.querySelector(".next")?.remove();
    if (tiles.length) this.layers.append(this.layer(tiles, "next"));
  }

  /**
   * Replace the tiles on the board, without drawing them.
   * @param {Tile[]} tiles
   */
  setTiles(tiles) {
    this.#tiles = new Map(tiles.map((tile) => [cellKey(tile.row, tile.column), tile]));
  }

  /**
   * Draw all the tiles except those that are moving.
   * @param {Set<Tile>} [moving]
   */
  redraw(moving) {
    const resting = this.tiles.filter((tile) => !moving?.has(tile));
    this.layers.querySelector(".resting")?.remove();
    this.layers.prepend(this.layer(resting, "resting"));
  }

  /**
   * Return an SVG layer of tiles, with the CSS class `kind`.
   * @param {Tile[]} tiles
   * @param {string} kind
   */
  layer(tiles, kind) {
    const layer = paint(tiles, this.scene);
    layer.classList.add(kind);
    if (OUTLINED.includes(kind)) {
      const d = [...layer.querySelectorAll(".body, .tray, .lone")]
        .map((body) => body.getAttribute("d"))
        .join("");
      layer.prepend(svg("path", { class: "halo", d }));
    }
    return layer;
  }

  /**
   * Return a text label that is centred over some tiles.
   * @param {{row: number, column: number}[]} tiles
   * @param {string} text
   */
  label(tiles, text) {
    return place(el("div", { class: "label" }, el("span", {}, text)), spanOf(tiles));
  }

  /**
   * Replace the overlay that has this name, or remove it if no element is given. Return whether it existed.
   * @param {string} name
   * @param {Element} [element]
   */
  overlay(name, element) {
    this.#overlays.get(name)?.remove();
    const existed = this.#overlays.delete(name);
    if (element) this.#overlays.set(name, this.layers.appendChild(element));
    return existed;
  }

  clearOverlays() {
    for (const name of this.#overlays.keys()) this.overlay(name);
  }
}
