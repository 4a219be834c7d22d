// Tries again to save whatever storage refused, and keeps an update from losing it.

/** @import { App } from "../main.js" */
import { showAlert, showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import * as store from "../runtime/store.js";
import { hasUnsaved } from "../runtime/unsaved-bar.js";
import { phrase } from "../words.js";

const RETRY_MS = 3000;

/** Resolves to whether everything is saved now. @param {App["engine"]} engine */
export async function saveUnsaved(engine) {
  preferences.saveUnsaved();
  if (store.canRetry()) await engine.call("storage.save_unsaved", {});
  return !hasUnsaved();
}

/** The browser asks in its own words. @param {Event} event */
const askBeforeLeaving = (event) => store.canRetry() && event.preventDefault();

/** @param {App} app */
export function keepRetrying({ engine, session }) {
  async function retry() {
    // Saving merges in whatever other tabs have done meanwhile.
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

/** Updating reloads the page, so ask first if that would lose something. @param {App} app @param {() => void} update */
export async function updateSafely({ engine, session }, update) {
  await session.settled();
  if (await saveUnsaved(engine)) return update();
  const updateAnyway = () => {
    removeEventListener("beforeunload", askBeforeLeaving);
    update();
  };
  showAlert(phrase("updateLoses"), { [phrase("notNow")]: () => {}, [phrase("updateAnyway")]: updateAnyway });
}
