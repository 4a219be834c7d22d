// Can the draft be cleared? And if so, a replay of how.

/** @import { Buttons } from "../messages.js" */
/** @import { Checked, Checking, ShownDraft } from "../runtime/api.js" */
/** @import { Editor } from "./editor.js" */
import { el } from "../dom.js";
import { showError } from "../messages.js";
import { timeScale } from "../settings.js";
import { phrase } from "../words.js";

const PAUSE_MS = 350;

/** @param {Editor} editor @param {ShownDraft} shown @returns {void} */
export function check(editor, shown, effort = 1) {
  const signal = editor.freshSignal();
  const bar = el("progress", { "aria-label": phrase("checking"), max: 1, value: 0 });
  const stop = () => {
    editor.freshSignal();
    editor.say(phrase("checkStopped"));
  };
  editor.say(phrase("lookingForWay"), { [phrase("stop")]: stop }).append(bar);
  const onUpdate = (/** @type {Checking} */ { done }) => bar.setAttribute("value", `${done}`);
  /** @param {Checked} found */
  const tell = (found) => {
    if (found.clearable) tellHow(editor, shown, found);
    else if (found.clearable === false) editor.say(found.text);
    else
      editor.say(found.text, {
        [phrase("lookLonger")]: () => check(editor, shown, effort * 4),
      });
  };
  editor.app.engine
    .call("workshop.check", { draft: shown.draft, effort }, { signal, onUpdate })
    .then(tell, showError);
}

/** @param {Editor} editor @param {ShownDraft} shown @param {Checked} found */
function tellHow(editor, shown, found) {
  const { moves } = found;
  const isSwapping = Boolean(shown.scene.shapeNames);
  /** @type {Buttons} */
  const offers = { [phrase("watch")]: () => watch(editor, shown, found) };
  if (isSwapping && moves && shown.draft.swaps !== moves)
    offers[phrase("allow", { swaps: moves })] = () =>
      editor.edit((draft) => editor.app.engine.call("workshop.change", { draft, changes: { swaps: moves } }));
  editor.say(found.text, offers);
}

/** Play the solution on the board. However that ends, the draft comes back. @param {Editor} editor @param {ShownDraft} shown @param {Checked} found */
async function watch(editor, shown, found) {
  const { board, app } = editor;
  const signal = editor.freshSignal();
  const end = () => {
    editor.freshSignal();
    tellHow(editor, shown, found);
  };
  signal.addEventListener("abort", () => app.session.queue.add(() => editor.redraw()));
  board.element.addEventListener("pointerdown", end, { signal });
  editor.say(phrase("oneWay"), { [phrase("stop")]: end });
  for (const { scene, events } of found.frames) {
    await app.session.queue.add(() => signal.aborted || board.present({ scene, events }));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * (timeScale() || 1)));
    if (signal.aborted) return;
  }
  end();
}
