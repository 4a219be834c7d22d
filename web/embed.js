// Supports showing one puzzle in a frame on another site, at `?embed=THEME#LINK`. An embedded puzzle neither
// reads nor writes the player's saved games.

import { byId } from "./dom.js";

/** The theme that the embedding page asked for, or null if this page is not embedded. */
export const embedTheme = new URLSearchParams(location.search).get("embed");
export const isEmbedded = embedTheme !== null;

/**
 * Resolves when Python should be downloaded. An embedded puzzle waits for a click or a key, so a reader who
 * scrolls past it downloads little.
 * @type {Promise<unknown>}
 */
export const pythonWanted = new Promise((resolve) => {
  if (!isEmbedded) return resolve(undefined);
  const wake = (/** @type {Event} */ { target }) => {
    if (/** @type {Element} */ (target).closest("a")) return;
    document.documentElement.dataset.embed = "awake";
    resolve(undefined);
  };
  document.documentElement.dataset.embed = "asleep";
  byId("full-game").setAttribute("href", location.href.replace(location.search, ""));
  addEventListener("click", wake, true);
  addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && wake(event), true);
});
