// Tiles to SVG. Equal neighbours join into one shape, and a whole layer is a few paths for each colour.

/** @import { Scene } from "../runtime/api.js" */
import { svg } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import { FACE_DROP, FACES, LETTERS, MARKS, SHAPES } from "./glyphs.js";

/** @typedef {{row: number, column: number, color: string, shape: string}} Tile */

const EDGE = 45; // from a tile's centre to a side that isn't joined
const SEAM = 51; // to one that is: a little past the middle, so that no hairline shows
const ROUND = 21;
const FILLET = 14;

/** What a layer is made of, back to front, and which path each part follows. */
const PARTS = { lip: "body", body: "body", mark: "mark" };
/** A tile with a shape is that shape. Its body shows only where it joins others of its colour. */
const SHAPED_PARTS = {
  tray: "body",
  lone: "lone",
  rim: "shape",
  shape: "shape",
  face: "face",
  letter: "letter",
};
/** The bits of AROUND that share a side. */
const SIDES = 0b01010101;

/** The eight neighbours, clockwise from above, as [rows, columns]. */
const AROUND = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** @param {number} row @param {number} column */
export const keyOf = (row, column) => row * 100 + column;

/**
 * The top right corner of a tile, as [x, y] points; a third number is an arc's radius, negative if hollow.
 * @param {number} above @param {number} diagonal @param {number} right Each is 1 if that neighbour is equal.
 */
function corner(above, diagonal, right) {
  if (!above && !right)
    return [
      [EDGE - ROUND, -EDGE],
      [EDGE, ROUND - EDGE, ROUND],
    ];
  if (above && right && !diagonal)
    return [
      [EDGE, -SEAM],
      [EDGE, -EDGE - FILLET],
      [EDGE + FILLET, -EDGE, -FILLET],
      [SEAM, -EDGE],
    ];
  return [[right ? SEAM : EDGE, above ? -SEAM : -EDGE]];
}

/** A tile's outline from its centre. @param {number} joins A bit for each equal neighbour in AROUND. */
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

/** @type {string[]} */
const outlines = [];

/**
 * Draw tiles, cropped to the cells that they span.
 * @param {Tile[]} tiles @param {Pick<Scene, "colorNames" | "shapeNames">} names
 */
export function paint(tiles, { colorNames, shapeNames }) {
  const colors = new Map(tiles.map((tile) => [keyOf(tile.row, tile.column), tile.color]));
  /** @type {Record<string, Record<string, string>>} */
  const paths = {};
  for (const { row, column, color, shape } of tiles) {
    const name = colorNames[color];
    const joins = AROUND.reduce(
      (bits, [up, right], side) =>
        colors.get(keyOf(row + up, column + right)) === color ? bits | (1 << side) : bits,
      0,
    );
    const centre = `M${column * 100 - 50} ${48 - row * 100}`;
    outlines[joins] ??= outline(joins);
    paths[name] ??= { body: "", lone: "", mark: "", shape: "", face: "", letter: "" };
    paths[name][shapeNames && !(joins & SIDES) ? "lone" : "body"] += centre + outlines[joins];
    if (shapeNames) {
      const middle = `${centre}m0 ${FACE_DROP[shapeNames[shape]] ?? 0}`;
      paths[name].shape += centre + SHAPES[shapeNames[shape]];
      paths[name].face += middle + FACES[name];
      paths[name].letter += middle + LETTERS[name];
    } else {
      paths[name].mark += centre + MARKS[name];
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

/** The part of a board that is shown. @param {Scene} scene */
export const cropOf = ({ crop, columns, height }) =>
  crop ?? { column: 1, wide: columns.length, high: height };

/** The smallest rectangle of cells that holds these. @param {{row: number, column: number}[]} cells */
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
 * Put an element over a rectangle of cells.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {{row: number, column: number, high?: number, wide?: number}} span
 */
export function place(element, { row, column, high = 1, wide = 1 }) {
  for (const [name, value] of Object.entries({ row, column, high, wide }))
    element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/** @param {string} colors Rows, top first, split by spaces. @param {string} [shapes] */
export function picture(colors, shapes) {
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
