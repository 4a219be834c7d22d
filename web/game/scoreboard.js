// Shows the title, the counts and the goal bar above the board, and enables the toolbar's buttons.

/** @import { Figure, Frame, GoalBar, Marks } from "../runtime/api.js" */
import { paint } from "../board/paint.js";
import { byId, el, setAttribute, setChildren, svg } from "../dom.js";
import { bootData } from "../runtime/environment.js";

const STAR = "m12 3 2.8 5.9 6.4.9-4.7 4.5 1.2 6.4-5.7-3.1-5.7 3.1 1.2-6.4-4.7-4.5 6.4-.9z";

/**
 * Update the title, the counts, the goal bar, the toolbar, and the data attributes that scripts read.
 * @param {Frame} frame
 */
export function showScoreboard({ view, scene }) {
  setChildren(byId("title"), view.title);
  setChildren(byId("subtitle"), view.subtitle);
  setChildren(byId("target"), view.target);
  const shapeNames = scene.shapeNames && bootData.shapeNames;
  const counts = view.colors.map(({ color, count, name }) => {
    const tile = paint([{ row: 1, column: 1, color, shape: "S" }], { ...scene, shapeNames });
    return el("span", { class: !count && "gone", role: "img", "aria-label": name }, tile, count);
  });
  setChildren(byId("colors"), ...counts);
  setAttribute(byId("cells"), "data-over", view.ending);
  setAttribute(byId("cells"), "data-swaps-left", view.swaps?.value);
  setAttribute(byId("cells"), "data-stars", view.stars);
  showGoal(view.goal);
  enableTools(view);
}

/**
 * Show how many swaps are left in the position on the board, which during a review is not the game's own.
 * @param {Figure | null} swaps
 */
export function showSwaps(swaps) {
  setChildren(byId("swaps-left"), swaps?.value);
  setChildren(byId("swaps-noun"), swaps?.label);
  byId("swaps").hidden = !swaps;
}

/** @param {Frame["view"]} view */
export function enableTools(view) {
  for (const [command, isEnabled] of Object.entries(view.can))
    document.querySelector(`[data-command="${command}"]`)?.setAttribute("aria-disabled", `${!isEnabled}`);
}

/**
 * Show the next goal, either as a progress bar or as one line for each star.
 * @param {GoalBar | null} goal
 */
function showGoal(goal) {
  const bar = goal?.done != null && el("progress", { value: goal.done, "aria-label": goal.text });
  const steps = goal?.steps?.map(({ stars, text, missed }) =>
    el("p", { class: missed && "missed" }, drawMarks(stars), text),
  );
  const parts = steps ?? (goal && [el("span", {}, goal.text), bar, goal.stars && drawMarks(goal.stars)]);
  const hooks = {
    "data-testid": "goals",
    "data-goals": goal?.thresholds.join(" ") || null,
    "data-par": goal?.par,
  };
  setChildren(byId("goal"), parts && el("div", hooks, ...parts));
}

/** @param {boolean} [isLit] */
export const starIcon = (isLit = true) =>
  svg(
    "svg",
    { class: `badge star ${isLit ? "lit" : ""}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STAR }),
  );

/**
 * Create a row of stars or dots, some of which are lit.
 * @param {Marks} marks
 */
export const drawMarks = ({ shape, lit, name }) =>
  el(
    "span",
    { class: `${shape}s`, ...(name ? { role: "img", "aria-label": name } : { "aria-hidden": "true" }) },
    ...lit.map((isLit) => (shape === "star" ? starIcon(isLit) : el("i", { class: isLit && "lit" }))),
  );
