// Retries saving the changes that storage refused, and warns before a reload would lose them.

/** @import { App } from "../main.js" */
import { confirmUpdate, showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import * as store from "../runtime/store.js";
import { hasUnsaved } from "../runtime/unsaved-bar.js";

const RETRY_MS = 3000;

/**
 * Try to save every unsaved change, and return whether all of them are saved now.
 * @param {App["engine"]} engine
 */
export async function saveUnsaved(engine) {
  preferences.saveUnsaved();
  if (store.canRetry()) await engine.call("storage.save_unsaved", {});
  return !hasUnsaved();
}

/**
 * Make the browser ask for confirmation if leaving would lose changes that might still be saved.
 * @param {Event} event
 */
const askBeforeLeaving = (event) => hasUnsaved() && store.exists() && event.preventDefault();

/**
 * Retry saving every few seconds, and whenever the tab is shown or hidden.
 * @param {App} app
 */
export function keepRetrying({ engine, session }) {
  async function retry() {
    // Saving merges in the changes of other tabs, so the game is refreshed afterwards.
    if (hasUnsaved() && (await saveUnsaved(engine))) await session.refresh();
  }
  const retryAndWait = () =>
    retry()
      .catch(showError)
      .then(() => setTimeout(retryAndWait, RETRY_MS));
  setTimeout(retryAndWait, RETRY_MS);
  document.addEventListener("visibilitychange", () => retry().catch(showError));
  addEventListener("beforeunload", askBeforeLeaving);
}

/**
 * Install an update. That reloads the page, so ask the player first if there are unsaved changes.
 * @param {App} app
 * @param {() => void} update
 */
export async function updateSafely({ engine, session }, update) {
  await session.settled();
  if (await saveUnsaved(engine)) return update();
  confirmUpdate(() => {
    removeEventListener("beforeunload", askBeforeLeaving);
    update();
  });
}
