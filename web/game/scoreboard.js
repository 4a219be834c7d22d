// Shows the title, the counts and the goal bar above the board, and enables the toolbar's buttons.

/** @import { Figure, Frame, GoalBar, Marks } from "../runtime/api.js" */
import { paint } from "../board/paint.js";
import { byId, el, setAttribute, setChildren, svg } from "../dom.js";
import { showScore } from "../messages.js";
import { bootData } from "../runtime/environment.js";

const STAR = "m12 3 2.8 5.9 6.4.9-4.7 4.5 1.2 6.4-5.7-3.1-5.7 3.1 1.2-6.4-4.7-4.5 6.4-.9z";

/**
 * Update the title, the counts, the goal bar, the toolbar, and the data attributes that scripts read.
 * @param {Pick<Frame, "view" | "scene">} frame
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
  showGoal(view.goal ?? view.earlyGoal, Boolean(view.goal));
  enableTools(view.can);
}

/** Remove everything that describes a game, so that it doesn't show while the next game is being dealt. */
export function clearScoreboard() {
  setChildren(byId("title"), "pygrid");
  for (const id of ["subtitle", "colors", "goal"]) setChildren(byId(id));
  showScore(0);
  showSwaps(null);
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

/** @param {Record<string, boolean>} can Whether each command is enabled. */
export function enableTools(can) {
  for (const [command, isEnabled] of Object.entries(can))
    document.querySelector(`[data-command="${command}"]`)?.setAttribute("aria-disabled", `${!isEnabled}`);
}

/**
 * Show the goal bar. Once the goals are final, its element carries them for scripts, even if it draws no bar.
 * @param {GoalBar | null} goal
 * @param {boolean} isFinal
 */
function showGoal(goal, isFinal) {
  const stars = (goal?.goals ?? []).map(({ text, name, earned, missed }) =>
    el("p", { class: missed && "missed", role: "img", "aria-label": name }, starIcon(earned), text),
  );
  const parts = goal && stars.length ? [drawMeter(goal.filled), ...stars] : [goal?.note];
  const hooks = {
    "data-testid": "goals",
    "data-goals": goal?.thresholds.join(" ") || null,
    "data-par": goal?.par,
  };
  setChildren(byId("goal"), goal && el("div", isFinal ? hooks : {}, ...parts));
}

/**
 * Create a bar that is filled up to a fraction. It is decoration, because the text beside it says the same.
 * @param {number} fraction
 */
export const drawMeter = (fraction) =>
  el("progress", { class: "meter", value: fraction, "aria-hidden": "true" });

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
