// Questions for the coach, whose answers appear under the board. Python notes which of them count as hints.

/** @import { App } from "../main.js" */
/** @import { Message, Operations } from "../runtime/api.js" */
import { phrase } from "../words.js";
import { openSolution } from "./solution.js";

const SLOW_ANSWER_MS = 200;

/** The hint for one position. @type {{signal: AbortSignal, step: number, steps?: Message[]} | undefined} */
let current;

/**
 * Ask about the position on the board. If the answer is slow, say that the coach is thinking.
 * @template {"coach.hint" | "coach.solution" | "coach.clearable" | "coach.way_back"} Op
 * @param {App} app @param {Op} op @param {AbortSignal} signal @param {{automatic?: boolean}} [details]
 * @returns {Promise<Operations[Op]["result"]>}
 */
async function ask({ session, engine }, op, signal, details = {}) {
  const thinking = () => signal.aborted || details.automatic || session.tell({ text: phrase("thinking") });
  const notice = setTimeout(thinking, SLOW_ANSWER_MS);
  const request = /** @type {any} */ ({ tab: session.frame?.tab, ...details });
  return engine.call(op, request, { signal }).finally(() => clearTimeout(notice));
}

/** @param {App} app @param {Message} message */
function advise({ session, board }, message) {
  session.tell(message);
  session.refresh(); // The tab's state should know of the hint too.
  if (message.move && board.grid.hasKeyboardFocus) board.grid.focus(message.move[0]);
}

/** The first call shows where to look, and the next shows the move. @param {App} app */
export async function hint(app) {
  const { session, board } = app;
  if (!(await session.settled())?.view.can.hint) return;
  board.picker.cancel();
  if (current && !current.signal.aborted) current.step++;
  else {
    current = { signal: session.claim("line"), step: 0 };
    const asked = current;
    asked.steps = await ask(app, "coach.hint", asked.signal).catch((error) => {
      if (current === asked) current = undefined;
      throw error;
    });
  }
  if (current?.steps) advise(app, current.steps[Math.min(current.step, current.steps.length - 1)]);
}

/** @param {App} app */
export async function solution(app) {
  const { session } = app;
  const frame = await session.settled();
  if (!frame) return;
  const found = await ask(app, "coach.solution", session.claim("line"));
  session.rest();
  session.refresh();
  await openSolution(app, frame.tab, found);
}

/** "Still clearable?" With the setting for it, it is asked automatically after each move. @param {App} app */
export async function clearable(app, automatic = false) {
  const { session } = app;
  const frame = automatic ? session.frame : await session.settled();
  if (!frame?.view.can.clearable) return;
  const verdict = await ask(app, "coach.clearable", session.claim("line"), { automatic });
  if (verdict) advise(app, verdict);
}

/** Go back to the last position that is known to be clearable. @param {App} app */
export async function wayBack(app) {
  const { session } = app;
  const { action, message } = await ask(app, "coach.way_back", session.claim("line"));
  if (action) await session.act(action);
  session.tell(message);
}
