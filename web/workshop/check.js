// The editor's Check button. It asks whether the draft can be cleared, and replays the solution.

/** @import { Buttons } from "../messages.js" */
/** @import { Checked, Checking, ShownDraft } from "../runtime/api.js" */
/** @import { Editor } from "./editor.js" */
import { el } from "../dom.js";
import { showError } from "../messages.js";
import { timeScale } from "../settings.js";
import { _ } from "../words.js";

const PAUSE_MS = 350;

/**
 * Search for a way to clear the draft. If the search is inconclusive, offer to repeat it with more effort.
 * @param {Editor} editor
 * @param {ShownDraft} shown
 * @returns {void}
 */
export function checkDraft(editor, shown, effort = 1) {
  const signal = editor.cancelCheck();
  const bar = el("progress", { "aria-label": _("Checking"), max: 1, value: 0 });
  const stop = () => {
    editor.cancelCheck();
    editor.showNews(_("Stopped. There is no answer yet."));
  };
  editor.showNews(_("Looking for a way to clear it…"), { [_("Stop")]: stop }).append(bar);
  const onUpdate = (/** @type {Checking} */ { done }) => bar.setAttribute("value", `${done}`);
  /** @param {Checked} result */
  const showResult = (result) => {
    if (result.clearable) showSolved(editor, shown, result);
    else if (result.clearable === false) editor.showNews(result.text);
    else
      editor.showNews(result.text, {
        [_("Look longer")]: () => checkDraft(editor, shown, effort * 4),
      });
  };
  editor.app.engine
    .call("workshop.check", { draft: shown.draft, effort }, { signal, onUpdate })
    .then(showResult, showError);
}

/**
 * Report that the draft can be cleared. Offer a replay, and offer to set the swap limit to the solution's
 * length.
 * @param {Editor} editor
 * @param {ShownDraft} shown
 * @param {Checked} result
 */
function showSolved(editor, shown, result) {
  const { moves } = result;
  const hasSwaps = Boolean(shown.scene.shapeNames);
  /** @type {Buttons} */
  const buttons = { [_("Watch")]: () => replaySolution(editor, shown, result) };
  if (hasSwaps && moves && shown.draft.swaps !== moves)
    buttons[_("Allow {swaps}", { swaps: moves })] = () =>
      editor.edit((draft) => editor.app.engine.call("workshop.change", { draft, changes: { swaps: moves } }));
  editor.showNews(result.text, buttons);
}

/**
 * Play the solution on the editor's board. The draft is redrawn when the replay ends or is interrupted.
 * @param {Editor} editor
 * @param {ShownDraft} shown
 * @param {Checked} result
 */
async function replaySolution(editor, shown, result) {
  const { board, app } = editor;
  const signal = editor.cancelCheck();
  const end = () => {
    editor.cancelCheck();
    showSolved(editor, shown, result);
  };
  signal.addEventListener("abort", () => app.session.queue.add(() => editor.redraw()));
  board.element.addEventListener("pointerdown", end, { signal });
  editor.showNews(_("One way to clear it…"), { [_("Stop")]: end });
  for (const { scene, events } of result.frames) {
    await app.session.queue.add(() => signal.aborted || board.animateAndShow({ scene, events }));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * (timeScale() || 1)));
    if (signal.aborted) return;
  }
  end();
}
