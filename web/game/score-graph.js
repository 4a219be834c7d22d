// Draws the review's graph of scores by move, and the same numbers as a table for screen readers.

import { el, svg } from "../dom.js";
import { _, formatNumber } from "../words.js";

/** @typedef {{kind: string, label: string, scores: (number | null)[]}} Series */

/**
 * Return the graph's elements. `cursor` is the move that is shown, and `marked` lists the costly moves.
 * @param {Series[]} series
 * @param {{moves: number, cursor: number, marked: number[]}} places
 */
export function scoreGraph(series, { moves, cursor, marked }) {
  const all = series.flatMap(({ scores }) => scores.filter((score) => score !== null));
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (/** @type {number} */ played) => (100 * played) / moves;
  const y = (/** @type {number} */ score) => 96 - (92 * (score - low)) / (high - low);
  const lines = series.map(({ kind, scores }) => {
    const points = scores.flatMap((score, played) => (score === null ? [] : `${x(played)},${y(score)}`));
    return svg("polyline", { class: kind, points: points.join(" ") });
  });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    ...marked.map((played) => svg("rect", { class: "marked", x: x(played), width: x(1), height: 100 })),
    svg("path", { class: "cursor", d: `M${x(cursor)} 0v100` }),
    ...lines.reverse(),
  );
  const legend = el(
    "div",
    { class: "legend", "aria-hidden": "true" },
    ...series.map(({ kind, label }) => el("span", { class: kind }, label)),
    marked.length > 0 && el("span", { class: "marked" }, _("Mistakes")),
  );
  const peak = el("span", { class: "peak", "aria-hidden": "true" }, formatNumber(high));
  const axis = el(
    "div",
    { class: "axis", "aria-hidden": "true" },
    ...[1, moves].map((number) => el("span", {}, _("Move {number}", { number }))),
  );
  return [drawing, peak, axis, legend, el("div", { class: "visually-hidden" }, scoreTable(series, moves))];
}

/** @param {Series[]} series @param {number} moves */
function scoreTable(series, moves) {
  const rows = Array.from({ length: moves + 1 }, (_unused, played) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, played),
      ...series.map(({ scores }) => el("td", {}, scores[played])),
    ),
  );
  const headings = [_("After move"), ...series.map(({ label }) => label)].map((label) =>
    el("th", { scope: "col" }, label),
  );
  return el("table", {}, el("caption", {}, _("Scores by move")), el("tr", {}, ...headings), ...rows);
}
