// Keyboard shortcuts that work anywhere on the game screen. The board's own keys are in board/grid.js.

/** @import { App } from "../main.js" */
import { isTyping } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import { shownScreen } from "../screens.js";
import { settings } from "../settings.js";

const ZOOM_FACTORS = /** @type {Record<string, number>} */ ({ "+": 1.4, "-": 1 / 1.4 });

/**
 * Return a function that carries out a key's shortcut, or false if the key has no shortcut here.
 * @param {App} app
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | false}
 */
export function shortcutFor({ board, run }, event) {
  const { key = "", code, ctrlKey, metaKey, shiftKey, repeat } = event;
  const target = event.target instanceof Element ? event.target : undefined;
  if (
    event.altKey ||
    event.defaultPrevented ||
    document.querySelector("dialog[open]") ||
    isTyping(event.target)
  )
    return false;
  const hasBoard = shownScreen() === "game" || shownScreen() === "rush";
  if (hasBoard && key === "Escape") return () => board.picker.cancel();
  if (hasBoard && key.startsWith("Arrow") && !ctrlKey && !metaKey)
    return !target?.closest(".panel") && (() => board.grid.focus());
  if (shownScreen() !== "game") {
    const help = bootData.shortcuts["?"];
    return key === "?" && settings.shortcuts && (() => help && run(help));
  }

  // On a non-Latin keyboard, use the Latin letter at the same position.
  let letter = (/^[^ -~]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
  if (ctrlKey || metaKey) letter = { z: shiftKey ? "y" : "u", y: "y" }[letter] ?? "";
  else if (!settings.shortcuts) return false;
  if (ZOOM_FACTORS[letter]) return () => board.zoom.zoomBy(ZOOM_FACTORS[letter]);
  const command = bootData.shortcuts[letter];
  if (command?.do === "undo" || command?.do === "redo") return () => run({ ...command, repeated: repeat });
  return Boolean(command) && !repeat && (() => command && run(command));
}
