// Shows the result of a finished game in the panel. pygrid/page/game/result.py decides what it says.

/** @import { App } from "../main.js" */
/** @import { Sheet } from "../runtime/api.js" */
import { announce, showError } from "../messages.js";
import { isWebKit } from "../runtime/environment.js";
import { whenFetched } from "../runtime/failure.js";
import * as preferences from "../runtime/preferences.js";
import { updateBlocks } from "../sheets/blocks.js";
import { openPanel, spokenTexts } from "./panel.js";
import { today } from "./session.js";

/**
 * Show the result, and resolve once it is visible. The coach may add to it later.
 * @param {App} app
 */
export async function showResult(app) {
  const { session, engine } = app;
  if (!session.frame) return;
  const { tab, events } = session.frame;
  const signal = session.claim("analysis");
  /** @type {ReturnType<typeof openPanel> | undefined} */
  let opened;
  /** @type {string[]} */
  let announced = [];
  await new Promise((resolve) => {
    /** @param {Sheet} result */
    const onUpdate = ({ title, style, blocks }) => {
      const isFirst = !opened;
      opened ??= openPanel(app, "result", title, style);
      if (!opened.signal.aborted) updateBlocks(opened.panel, blocks, app);
      if (isFirst && events.length && opened.panel.matches(".celebrated")) app.board.celebrate(["yellow"]);
      // Screen readers hear the card again only if it takes something back, such as "The coach is looking…".
      const texts = spokenTexts(opened.panel);
      if (isFirst || announced.some((text) => !texts.includes(text))) {
        announced = texts;
        announce(texts.join(" "));
      }
      resolve(undefined);
    };
    engine
      .call("coach.result", { tab, today: today(), minutes_left: minutesToMidnight() }, { signal, onUpdate })
      .then(onUpdate, showError)
      .finally(() => resolve(undefined));
  });
  requestPersistence(app)
    .then(() => warnAboutStorage(app))
    .catch(showError);
}

/**
 * Warn the player if the browser may delete their saved games. Only WebKit does, so only it loads the notices.
 * @param {App} app
 */
export async function warnAboutStorage(app) {
  if (isWebKit) await (await whenFetched(import("./storage-warning.js"))).showStorageNotice(app);
}

/**
 * Ask the browser not to evict this site's storage, if Python says that it is time to ask.
 * @param {App} app
 */
async function requestPersistence({ engine }) {
  const asked_at = preferences.read("askedToPersist", Number.isInteger) ?? 0;
  const results = await engine.call("storage.should_persist", { asked_at });
  if (results && preferences.write("askedToPersist", results))
    await navigator.storage?.persist?.().catch(() => {});
}

const minutesToMidnight = () => Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
