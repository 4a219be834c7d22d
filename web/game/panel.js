// Opens the panel beside the board, which holds a result or a review. Unlike a sheet, it leaves the game
// visible.

/** @import { App } from "../main.js" */
import { byId, setChildren } from "../dom.js";

/**
 * Open an empty panel, and return it with a signal. When the position changes or another panel opens, the
 * panel closes and the signal aborts.
 * @param {App} app
 * @param {"result" | "review" | "start"} testId
 * @param {string} label
 * @param {string} style
 */
export function openPanel({ session, board }, testId, label, style) {
  const panel = byId("panel");
  const takesFocus = board.grid.hasKeyboardFocus || panel.contains(document.activeElement);
  const signal = session.claim("panel");
  signal.addEventListener("abort", () => {
    if (panel.matches(":focus-visible, :has(:focus-visible)")) board.grid.focus();
    setChildren(panel).hidden = true;
    delete panel.dataset.testid;
  });
  Object.assign(panel, { className: `panel ${style}`, hidden: false, tabIndex: -1 });
  panel.setAttribute("aria-label", label);
  panel.dataset.testid = testId;
  // Focus the panel rather than its first button, so that an extra press of Enter does nothing.
  if (takesFocus) panel.focus();
  return { panel, signal };
}

/**
 * Return the headline and the lines of a panel, which a screen reader should announce.
 * @param {Element} panel
 */
export const spokenTexts = (panel) =>
  [...panel.querySelectorAll(":scope > :is(h2, p)")].map((part) => part.textContent ?? "");
