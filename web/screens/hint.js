// Hints in steps: where to look, then the move, then the whole line played out.

/** @import { App, Cell } from "../types.js" */
import { place, spanOf } from "../board/paint.js";
import { el, number } from "../dom.js";
import { announce, say } from "../messages.js";
import { noteCoachsMove } from "../results.js";
import { tempo } from "../settings.js";
import { takeFloor } from "./floor.js";

/**
 * @typedef {object} Advice
 * @property {(Cell | Cell[])[]} moves
 * @property {boolean} whole Or only a hunch at the first move, with a line still to come.
 * @property {Cell[]} cells Of the first move.
 * @property {[Cell, Cell]} area
 * @property {number | null} score
 * @property {"yes" | "no" | "unknown"} clearable
 */

const [NUDGE, MOVE, LINE, LINE_NOW] = [1, 2, 3, 4];
/** A hunch is held back this long, in case a line comes. */
const HUNCH_AFTER_MS = 60;
const PAUSE_BETWEEN_MOVES_MS = 380;
const STILL_LOOKING = "Still looking for a way to clear the board…";

/** The hint for one position. @type {{signal: AbortSignal, step: number, advice?: Advice, isFinal?: boolean, shown?: string, marked?: string} | undefined} */
let current;

/** Each call goes one step further. @param {App} app */
export async function open(app) {
  const { session, engine } = app;
  await session.turns.take(() => {}); // After any move that is under way.
  if (!session.view || session.view.over) return;
  app.table.picker.cancel();
  if (current && !current.signal.aborted) {
    current.step++;
    return show(app);
  }
  const signal = takeFloor(session.signal);
  /** @type {NonNullable<typeof current>} */
  const hint = { signal, step: NUDGE };
  current = hint;
  signal.addEventListener("abort", () => current === hint && app.table.stage.overlay("hint"));
  say("Thinking…");
  session.markHelped();
  const patience = new Promise((resolve) => setTimeout(resolve, HUNCH_AFTER_MS));
  const hear = async (/** @type {Advice} */ advice) => {
    hint.advice = advice;
    if (!advice.whole) await patience;
    if (!signal.aborted && current === hint) show(app);
  };
  try {
    const question = { ...session.record, solution: session.game.solution };
    const advice = await engine.call("coach.hint", question, { signal, onUpdate: hear });
    hint.isFinal = true;
    hear(advice);
  } catch (error) {
    if (current === hint) current = undefined;
    throw error;
  }
}

/** @param {App} app */
function show(app) {
  if (!current?.advice) return;
  const { step, advice, isFinal } = current;
  const mayYetClear = !isFinal && advice.score !== null && advice.clearable === "unknown";
  const { stage, grid } = app.table;
  const rewind = () => app.open("clearable", "rewind");
  const further = () => app.open("hint");
  if (!advice.moves.length) {
    current.step = NUDGE;
    return say("No swap in sight gains anything from here.", { Rewind: rewind });
  }
  if (step >= LINE) {
    if (!advice.whole) return say("Thinking…");
    if (mayYetClear && step < LINE_NOW) return say(STILL_LOOKING, { "Play now": further });
    current = undefined;
    return playOut(app, advice.moves);
  }
  const outlook = mayYetClear ? STILL_LOOKING : prospect(advice);
  // News that changes nothing here is neither drawn nor read out again.
  const shown = `${step} ${step === MOVE ? [advice.cells, outlook] : [advice.area, advice.clearable === "no"]}`;
  if (shown === current.shown) return;
  current.shown = shown;
  if (step === MOVE) {
    const verb = advice.cells.length > 1 ? "Swap" : "Pop";
    current.marked ??= `${advice.cells}`;
    const order = current.marked === `${advice.cells}` ? verb : `Better: ${verb.toLowerCase()}`;
    markMove(app, advice.cells);
    say(`${order} these. ${outlook}`, { "Play it out": further });
    announce(`${order} ${advice.cells.map(named).join(" with ")}. ${outlook}`);
    if (grid.hasKeyboard) grid.focus(advice.cells[0]);
    return;
  }
  const [low, high] = advice.area;
  stage.overlay(
    "hint",
    place(el("div", { class: "area" }), spanOf(advice.area.map(([row, column]) => ({ row, column })))),
  );
  const where =
    advice.cells.length > 1 ? "One tile of a good swap is in here." : "Part of a good group is in here.";
  const isLost = advice.clearable === "no";
  const warning = isLost ? "It can't be cleared now. For points, look here." : where;
  say(warning, isLost ? { Rewind: rewind } : { "Show me": further });
  announce(`${warning} Rows ${low[0]} to ${high[0]}, columns ${low[1]} to ${high[1]}.`);
}

/** @param {Cell} cell */
export const named = ([row, column]) => `row ${row}, column ${column}`;

/** Make a move's tiles stand out: a group, or the two of a swap. @param {App} app @param {Cell[]} cells */
export function markMove({ table }, cells) {
  const group = table.view?.groups?.find((group) => group.cells.some((cell) => `${cell}` === `${cells[0]}`));
  table.stage.overlay("hint", table.stage.layer(table.stage.allAt(group?.cells ?? cells), "hinted"));
}

/** @param {Advice} advice */
function prospect({ clearable, score }) {
  if (score === null) return "It's the best in sight.";
  if (clearable === "yes") return `This way clears the board for ${number(score)}.`;
  return `${clearable === "no" ? "It can't be cleared" : "No clear found"}; this way scores ${number(score)}.`;
}

/** Play a line for the player, until they do anything else. @param {App} app @param {Advice["moves"]} moves */
async function playOut(app, moves) {
  const { session } = app;
  const from = session.game.played;
  const stop = new AbortController();
  for (const type of ["click", "keydown", "hashchange"])
    addEventListener(type, () => stop.abort(), { capture: true, signal: stop.signal });
  let { signal } = session;
  for (const move of moves) {
    markMove(app, /** @type {Cell[]} */ (Array.isArray(move[0]) ? move : [move]));
    say("The coach is playing.", { Stop: () => {} });
    await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_MOVES_MS * (tempo() || 1)));
    if (stop.signal.aborted || signal.aborted) break;
    await session.play(() => (signal.aborted ? undefined : move), noteCoachsMove);
    ({ signal } = session);
    if (stop.signal.aborted) break;
  }
  stop.abort();
  if (signal.aborted) return;
  app.table.stage.overlay("hint");
  if (session.game.played > from)
    say("That's how the coach would play.", { "Take it back": () => session.rewind(from, signal) });
  else app.table.hush();
}
