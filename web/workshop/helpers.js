// Helpers that the editor and the lab share.

import { Zoom } from "../board/zoom.js";
import { el, icon } from "../dom.js";
import { copyToClipboard } from "../sheets/files.js";
import { _ } from "../words.js";

/**
 * Mark a button as enabled or disabled. Unlike `disabled`, this lets the button keep the keyboard focus.
 * @param {Element} button
 * @param {unknown} isEnabled
 */
export const setEnabled = (button, isEnabled) => button.setAttribute("aria-disabled", `${!isEnabled}`);

/**
 * Return a Zoom for a board, with a new button that is visible only while the tiles are small.
 * @param {HTMLElement} viewport
 * @param {HTMLElement} board
 */
export function createZoom(viewport, board) {
  const lens = "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5";
  const button = el(
    "button",
    { type: "button", class: "round zoom", "aria-label": _("Zoom in"), hidden: true },
    icon(lens),
    icon("M10.5 8v5"),
  );
  return new Zoom(viewport, board, button);
}

/**
 * Copy a text, and return a message that says whether it was copied.
 * @param {string} text
 * @returns {Promise<string>}
 */
export const copyAndDescribe = async (text) =>
  (await copyToClipboard(text))
    ? _("Copied.")
    : _("This browser won't let pygrid copy. Download it instead.");
