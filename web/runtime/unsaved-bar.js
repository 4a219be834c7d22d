// The bar that shows for as long as anything exists only in this tab's memory.

import { byId, setChildren } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { warnOnce, withdrawWarning } from "../messages.js";
import { phrase } from "../words.js";

/** @type {Set<"games" | "preferences">} */
const unsaved = new Set();

export const hasUnsaved = () => unsaved.size > 0;

/** @param {"games" | "preferences"} kind @param {boolean} isUnsaved */
export function noteUnsaved(kind, isUnsaved) {
  if (isEmbedded || unsaved.has(kind) === isUnsaved) return; // An embedded puzzle never saves anything.
  if (isUnsaved) unsaved.add(kind);
  else unsaved.delete(kind);
  setChildren(byId("unsaved"), phrase("notSavedYet")).hidden = !hasUnsaved();
  if (hasUnsaved()) warnOnce("unsaved");
  else withdrawWarning("unsaved");
}
