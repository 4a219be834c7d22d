// Measures how long the player spends on the open game or run. Python is told the reading with each action.
//
// The clock counts only while the board is in view. It uses `performance.now`, which the device's time of day
// doesn't affect. The latest readings are cached, so that a reload loses no time.

import { isEmbedded } from "../embed.js";
import { CLOCK } from "../runtime/last-frame.js";

const READINGS_KEPT = 8;

/** The id of the game or run that is being timed, or "". */
let timed = "";
/** The milliseconds that were counted before the clock last started. */
let counted = 0;
/**
 * When the clock last started. This is undefined while it is stopped.
 * @type {number | undefined}
 */
let startedAt;
/**
 * The reasons why the clock is paused. It runs only if there is none.
 * @type {Set<string>}
 */
const pauses = new Set();

const exactReading = () => counted + (startedAt === undefined ? 0 : performance.now() - startedAt);

export const reading = () => Math.round(exactReading());

/**
 * Return the reading if this game is the one being timed, and otherwise 0.
 * @param {string} id
 */
export const readingFor = (id) => (id === timed ? reading() : 0);

/**
 * Time a game or a run from now on. Without an id, time nothing.
 * @param {string} [id]
 * @param {number} [saved] The milliseconds that Python has recorded for it.
 */
export function follow(id = "", saved = 0) {
  if (id !== timed) {
    save();
    [timed, counted, startedAt] = [id, 0, undefined];
  }
  update(saved);
}

/**
 * Add or remove a reason for the clock to pause.
 * @param {"hidden" | "sheet" | "elsewhere" | "between puzzles"} reason
 * @param {boolean} applies
 */
export function pause(reason, applies) {
  if (applies) pauses.add(reason);
  else pauses.delete(reason);
  update();
  if (applies) save();
}

/** Start or stop the clock. It first catches up with any later reading, such as another tab's. */
function update(saved = 0) {
  counted = Math.max(exactReading(), saved, Number(cachedReadings()[timed]) || 0);
  startedAt = timed && !pauses.size ? performance.now() : undefined;
}

/** Cache the reading. If that fails, a reload goes on from the last action. */
export function save() {
  if (!timed || isEmbedded) return;
  update();
  const others = Object.entries(cachedReadings()).filter(([id]) => id !== timed);
  const readings = [[timed, reading()], ...others].slice(0, READINGS_KEPT);
  try {
    localStorage.setItem(CLOCK, JSON.stringify(Object.fromEntries(readings)));
  } catch {}
}

/** @returns {Record<string, unknown>} */
function cachedReadings() {
  try {
    return { ...JSON.parse(localStorage[CLOCK]) };
  } catch {
    return {};
  }
}

pause("hidden", document.hidden);
document.addEventListener("visibilitychange", () => pause("hidden", document.hidden));
addEventListener("pagehide", save);
