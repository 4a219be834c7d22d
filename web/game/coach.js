// Asks the coach for hints and verdicts, and shows the answers under the board. Python records which answers
// count as help.

/** @import { App } from "../main.js" */
/** @import { Message, Operations } from "../runtime/api.js" */
import { whenFetched } from "../runtime/failure.js";
import { _ } from "../words.js";

const SLOW_ANSWER_MS = 200;

/**
 * The hint for the current position, and which of its steps is shown.
 * @type {{signal: AbortSignal, step: number, steps?: Message[]} | undefined}
 */
let currentHint;

/**
 * Ask the coach about the current position. If the answer is slow, show that the coach is thinking.
 * @template {"coach.hint" | "coach.solution" | "coach.clearable" | "coach.way_back"} Op
 * @param {App} app
 * @param {Op} op
 * @param {AbortSignal} signal
 * @param {{automatic?: boolean}} [details]
 * @returns {Promise<Operations[Op]["result"]>}
 */
async function askCoach({ session, engine }, op, signal, details = {}) {
  const showThinking = () =>
    signal.aborted || details.automatic || session.showMessage({ text: _("Thinking…") });
  const timer = setTimeout(showThinking, SLOW_ANSWER_MS);
  const request = /** @type {any} */ ({ tab: session.frame?.tab, ...details });
  return engine.call(op, request, { signal }).finally(() => clearTimeout(timer));
}

/** @param {App} app @param {Message} message */
function showAdvice({ session, board }, message) {
  session.showMessage(message);
  session.refresh(); // Update the tab state, which records that help was used.
  if (message.move && board.grid.hasKeyboardFocus) board.grid.focus(message.move[0]);
}

/**
 * Show a hint. The first call shows where to look, and a second call shows the move.
 * @param {App} app
 */
export async function showHint(app) {
  const { session, board } = app;
  if (!(await session.settled())?.view.can.hint) return;
  board.picker.cancel();
  if (currentHint && !currentHint.signal.aborted) currentHint.step++;
  else {
    currentHint = { signal: session.claim("line"), step: 0 };
    const request = currentHint;
    request.steps = await askCoach(app, "coach.hint", request.signal).catch((error) => {
      if (currentHint === request) currentHint = undefined;
      throw error;
    });
  }
  if (currentHint?.steps)
    showAdvice(app, currentHint.steps[Math.min(currentHint.step, currentHint.steps.length - 1)]);
}

/**
 * Ask the coach for a solution, and play it in a sheet.
 * @param {App} app
 */
export async function showSolution(app) {
  const { session } = app;
  const frame = await session.settled();
  if (!frame) return;
  const { openSolution } = await whenFetched(import("./solution.js"));
  const solution = await askCoach(app, "coach.solution", session.claim("line"));
  session.resetStatus();
  session.refresh();
  await openSolution(app, frame.tab, solution);
}

/**
 * Ask whether the board can still be cleared. A setting runs this after every move, with `automatic` set.
 * @param {App} app
 */
export async function checkClearable(app, automatic = false) {
  const { session } = app;
  const frame = automatic ? session.frame : await session.settled();
  if (!frame?.view.can.clearable) return;
  const verdict = await askCoach(app, "coach.clearable", session.claim("line"), { automatic });
  if (verdict) showAdvice(app, verdict);
}

/**
 * Undo to the last position that is known to be clearable.
 * @param {App} app
 */
export async function rewindToClearable(app) {
  const { session } = app;
  const { action, message } = await askCoach(app, "coach.way_back", session.claim("line"));
  if (action) await session.act(action);
  session.showMessage(message);
}
