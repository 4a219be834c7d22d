// Little boards, as illustrations.

import { paint } from "../board/paint.js";
import { bootData } from "../boot-data.js";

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
