// Shows a bar at the top of the page while any change exists only in this tab's memory.

import { byId, setChildren } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { warnOnce, withdrawUnsavedWarning } from "../messages.js";
import { _ } from "../words.js";

/** @type {Set<"games" | "preferences">} */
const unsaved = new Set();

export const hasUnsaved = () => unsaved.size > 0;

/**
 * Record whether one kind of data has unsaved changes, and update the bar and the warning.
 * @param {"games" | "preferences"} kind
 * @param {boolean} isUnsaved
 */
export function setUnsaved(kind, isUnsaved) {
  if (isEmbedded || unsaved.has(kind) === isUnsaved) return; // An embedded puzzle never saves anything.
  if (isUnsaved) unsaved.add(kind);
  else unsaved.delete(kind);
  setChildren(byId("unsaved"), _("Not saved yet. Keep this tab open.")).hidden = !hasUnsaved();
  if (hasUnsaved()) warnOnce("unsaved");
  else withdrawUnsavedWarning();
}
