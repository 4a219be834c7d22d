// The words and numbers around the board.

/** @import { Frame, View } from "./types.js" */
import { byId, counted, fill, number } from "./dom.js";

const MOVES_WITH_LESSON = 3;

/** @param {View} view */
export function showFigures({ title, subtitle, score, swapsLeft }) {
  fill(byId("title"), title);
  fill(byId("subtitle"), subtitle);
  fill(byId("swaps-left"), swapsLeft);
  fill(byId("swaps-noun"), swapsLeft === 1 ? "swap" : "swaps");
  byId("swaps").hidden = swapsLeft === null;
  showScore(score);
}

/** @param {number} score */
export const showScore = (score) => fill(byId("score"), score);

/**
 * What the score is measured against: a rival, or else par once it is known. A level is measured in swaps, and
 * Party's par is too far beyond most games to stand over them.
 * @param {View} view @param {number} [par]
 */
export function showTarget({ rival, mode, clearing }, par) {
  const hasPar = par !== undefined && clearing && !mode.level;
  const target = rival ? `beat ${rival.score}` : hasPar ? `par ${par}` : "points";
  fill(byId("target"), target);
}

/** @param {Record<string, boolean>} available By command. */
export function showTools(available) {
  for (const [command, isAvailable] of Object.entries(available)) {
    document.querySelector(`[data-command="${command}"]`)?.setAttribute("aria-disabled", `${!isAvailable}`);
  }
}

/** The quiet line under the board. @param {View} view */
export function captionOf({ played, over, lesson, remaining, clearing, rival, mode }) {
  if (over) return "";
  if (rival && !played) return `Can you beat ${number(rival.score)}? ${lesson}`;
  return played < MOVES_WITH_LESSON || !clearing || mode.level
    ? lesson
    : `${counted(remaining, "tile")} left`;
}

/** What happened, for a screen reader. @param {Frame} frame */
export function narrate({ view, events }) {
  const waves = events.filter((event) => event.kind === "removed");
  const tiles = waves.flatMap((wave) => wave.groups.flat()).length;
  const removal = `Removed ${counted(tiles, "tile")}${waves.length > 1 ? ` in ${waves.length} waves` : ""}.`;
  const position = `${view.title}, ${view.subtitle}, ${view.played ? `after move ${view.played}` : "at the start"}.`;
  const swaps = view.swapsLeft === null ? "" : `, ${counted(view.swapsLeft, "swap")} left`;
  const what = events.length ? (tiles ? removal : "Swapped, with no chain.") : position;
  return `${what} Score ${number(view.score)}, ${counted(view.remaining, "tile")} left${swaps}.`;
}
