// Draws tiles as SVG. Neighbours of the same colour join into one shape, so a layer needs only a few paths
// for each colour. A cell is 100 units wide.

/** @import { Cell, Scene } from "../runtime/api.js" */
import { svg } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import { FACE_DROP, FACES, GEMS, LETTERS, MARKS, SHAPES, SPARKLE } from "./glyphs.js";

/** @typedef {{row: number, column: number, color: string, shape: string, isEager?: boolean}} Tile */

const EDGE = 45; // The distance from a tile's centre to a side that has no equal neighbour.
const SEAM = 51; // The distance to a joined side. The overlap prevents a hairline gap.
const CORNER_RADIUS = 21;
const INNER_RADIUS = 14;

/** The CSS classes of a layer's parts, from back to front, each with the name of the path that it draws. */
const PARTS = { lip: "body", body: "body", mark: "mark", initial: "letter" };
/** The same for tiles with shapes. Their square body is visible only where tiles of one colour join. */
const SHAPED_PARTS = {
  tray: "body",
  lone: "lone",
  rim: "shape",
  shape: "shape",
  cheeks: "cheeks",
  face: "face",
  sparkle: "sparkle",
  letter: "letter",
};
/** Two dots, which a wide stroke makes into the blush of an eager tile. */
const CHEEKS = "m-21 9h.1m42 0h.1";
/** A mask of the neighbours that share a side with the tile. */
const SIDES = 0b01010101;

/** The eight neighbours, clockwise from above, as [rows, columns]. */
const NEIGHBORS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/**
 * Return a number that identifies a cell, for use as a key in a Map.
 * @param {number} row
 * @param {number} column
 */
export const cellKey = (row, column) => row * 100 + column;

/** @param {Cell} a @param {Cell} b */
export const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/**
 * Return the top right corner of a tile as [x, y] points. A third number is the radius of the arc that leads
 * to the point, and is negative for a concave arc. Each argument is 1 if that neighbour has the same colour.
 * @param {number} above
 * @param {number} diagonal
 * @param {number} right
 */
function corner(above, diagonal, right) {
  if (!above && !right)
    return [
      [EDGE - CORNER_RADIUS, -EDGE],
      [EDGE, CORNER_RADIUS - EDGE, CORNER_RADIUS],
    ];
  if (above && right && !diagonal)
    return [
      [EDGE, -SEAM],
      [EDGE, -EDGE - INNER_RADIUS],
      [EDGE + INNER_RADIUS, -EDGE, -INNER_RADIUS],
      [SEAM, -EDGE],
    ];
  return [[right ? SEAM : EDGE, above ? -SEAM : -EDGE]];
}

/**
 * Return a tile's outline as an SVG path, relative to its centre.
 * @param {number} joins One bit for each of the `NEIGHBORS` that has the same colour.
 */
function outline(joins) {
  const joined = (/** @type {number} */ side) => (joins >> (side % 8)) & 1;
  let [path, atX, atY] = ["", 0, 0];
  for (let turns = 0; turns < 4; turns++) {
    for (let [x, y, radius] of corner(joined(2 * turns), joined(2 * turns + 1), joined(2 * turns + 2))) {
      for (let turn = 0; turn < turns; turn++) [x, y] = [-y, x];
      const arc = radius && `a${Math.abs(radius)} ${Math.abs(radius)} 0 0 ${radius > 0 ? 1 : 0} `;
      path += `${path ? arc || "l" : "m"}${x - atX} ${y - atY}`;
      [atX, atY] = [x, y];
    }
  }
  return `${path}z`;
}

/**
 * A cache of `outline`, indexed by its argument.
 * @type {string[]}
 */
const outlines = [];

/**
 * Return an SVG element of the tiles, positioned over the cells that they span.
 * @param {Tile[]} tiles
 * @param {Pick<Scene, "colorNames" | "shapeNames" | "apart" | "gems">} look
 */
export function paint(tiles, { colorNames, shapeNames, apart, gems }) {
  const joined = apart ? [] : tiles;
  const colors = new Map(joined.map((tile) => [cellKey(tile.row, tile.column), tile.color]));
  /** @type {Record<string, Record<string, string>>} */
  const paths = {};
  for (const { row, column, color, shape, isEager } of tiles) {
    const name = colorNames[color];
    const joins = NEIGHBORS.reduce(
      (bits, [up, right], side) =>
        colors.get(cellKey(row + up, column + right)) === color ? bits | (1 << side) : bits,
      0,
    );
    const centre = `M${column * 100 - 50} ${48 - row * 100}`;
    outlines[joins] ??= outline(joins);
    paths[name] ??= {
      body: "",
      lone: "",
      mark: "",
      shape: "",
      face: "",
      letter: "",
      cheeks: "",
      sparkle: "",
    };
    paths[name][shapeNames && !(joins & SIDES) ? "lone" : "body"] += centre + outlines[joins];
    if (shapeNames) {
      const figure = gems ? GEMS[name] : shapeNames[shape];
      const middle = `${centre}m0 ${FACE_DROP[figure] ?? 0}`;
      paths[name].shape += centre + SHAPES[figure];
      if (isEager) {
        paths[name].cheeks += middle + CHEEKS;
        paths[name].sparkle += centre + SPARKLE;
      }
      paths[name].face += middle + FACES[name];
      paths[name].letter += middle + LETTERS[name];
    } else {
      paths[name].mark += centre + MARKS[name];
      paths[name].letter += centre + LETTERS[name];
    }
  }
  const span = spanOf(tiles);
  const viewBox = [span.column - 1, 1 - span.row - span.high, span.wide, span.high]
    .map((n) => n * 100)
    .join(" ");
  const parts = Object.entries(shapeNames ? SHAPED_PARTS : PARTS).flatMap(([part, path]) =>
    Object.entries(paths).map(
      ([name, { [path]: d }]) => d !== "" && svg("path", { class: `${part} ${name}`, d }),
    ),
  );
  return place(svg("svg", { class: "layer", viewBox }, ...parts), span);
}

/**
 * Return the part of a board that is shown.
 * @param {Scene} scene
 */
export const cropOf = ({ crop, columns, height }) =>
  crop ?? { column: 1, wide: columns.length, high: height };

/**
 * Return the smallest rectangle that contains all the cells.
 * @param {{row: number, column: number}[]} cells
 */
export function spanOf(cells) {
  const rows = cells.map((cell) => cell.row);
  const columns = cells.map((cell) => cell.column);
  const [row, column] = cells.length ? [Math.min(...rows), Math.min(...columns)] : [1, 1];
  return {
    row,
    column,
    high: Math.max(row, ...rows) - row + 1,
    wide: Math.max(column, ...columns) - column + 1,
  };
}

/**
 * Position an element over a rectangle of cells, and return the element.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {{row: number, column: number, high?: number, wide?: number}} span
 */
export function place(element, { row, column, high = 1, wide = 1 }) {
  for (const [name, value] of Object.entries({ row, column, high, wide }))
    element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/**
 * Return a small decorative drawing of a board.
 * @param {string} colors Rows of colour letters, top row first, separated by spaces.
 * @param {string} [shapes]
 */
export function miniBoard(colors, shapes) {
  const rows = colors.split(" ").reverse();
  const shapeRows = shapes?.split(" ").reverse();
  const tiles = rows.flatMap((row, y) =>
    [...row].map((color, x) => ({ row: y + 1, column: x + 1, color, shape: shapeRows?.[y][x] ?? "" })),
  );
  const names = {
    colorNames: bootData.colorNames,
    shapeNames: shapes ? bootData.shapeNames : null,
  };
  const drawing = paint(
    tiles.filter((tile) => tile.color !== "."),
    names,
  );
  drawing.setAttribute("aria-hidden", "true");
  return drawing;
}
