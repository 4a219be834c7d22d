// Keys that work anywhere on the page. The board's own keys are in board/grid.js.

/** @import { App } from "../main.js" */
import { bootData } from "../runtime/environment.js";
import { settings } from "../settings.js";

const ZOOMS = /** @type {Record<string, number>} */ ({ "+": 1.4, "-": 1 / 1.4 });
const TYPING = "textarea, select, input:not([type=radio], [type=range])";

/** @param {App} app @param {KeyboardEvent} event @returns {(() => unknown) | false} what the key does */
export function shortcutFor({ board, run }, event) {
  const { key = "", code, ctrlKey, metaKey, shiftKey, repeat } = event;
  const target = event.target instanceof Element ? event.target : undefined;
  if (
    event.altKey ||
    event.defaultPrevented ||
    document.querySelector("dialog[open]") ||
    target?.matches(TYPING)
  )
    return false;
  if (key === "Escape") return () => board.picker.cancel();
  if (key.startsWith("Arrow") && !ctrlKey && !metaKey)
    return !target?.closest(".panel") && (() => board.grid.focus());

  // On a keyboard that isn't Latin, a letter goes by where it is.
  let letter = (/^[^ -~]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
  if (ctrlKey || metaKey) letter = { z: shiftKey ? "y" : "u", y: "y" }[letter] ?? "";
  else if (!settings.shortcuts) return false;
  if (ZOOMS[letter]) return () => board.zoom.zoomBy(ZOOMS[letter]);
  const command = bootData.shortcuts[letter];
  if (command?.do === "undo" || command?.do === "redo") return () => run({ ...command, repeated: repeat });
  return Boolean(command) && !repeat && (() => command && run(command));
}
