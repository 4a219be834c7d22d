// The panel beside the board, for results and reviews. Unlike a sheet, it leaves the game in view.

/** @import { App } from "../main.js" */
import { byId, setChildren } from "../dom.js";

/**
 * An empty panel, until the position changes or something else takes it. The signal says when.
 * @param {App} app @param {"result" | "review"} testId @param {string} label @param {string} style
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
  // The panel and not its first button, so that one Enter too many starts nothing.
  if (takesFocus) panel.focus();
  return { panel, signal };
}
