// Buttons that both halves of the Workshop use.

import { Zoom } from "../board/zoom.js";
import { el, icon } from "../dom.js";
import { copy } from "../sheets/files.js";
import { phrase } from "../words.js";

/** A button stays in the tab order while it can't act, so the focus is never lost. @param {Element} button @param {unknown} canAct */
export const enable = (button, canAct) => button.setAttribute("aria-disabled", `${!canAct}`);

/** @param {EventTarget | null} target */
export const isTyping = (target) =>
  target instanceof Element && target.matches("textarea, select, input[type=number]");

/** The game's zoom for another board. Its button shows only while the tiles are small. @param {HTMLElement} viewport @param {HTMLElement} board */
export function zoomFor(viewport, board) {
  const lens = "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5";
  const button = el(
    "button",
    { type: "button", class: "round zoom", "aria-label": phrase("zoomIn"), hidden: true },
    icon(lens),
    icon("M10.5 8v5"),
  );
  return new Zoom(viewport, board, button);
}

/** Copy some text. @param {string} text @returns {Promise<string>} what to tell the user */
export const copyNote = async (text) => ((await copy(text)) ? phrase("copied") : phrase("downloadInstead"));
