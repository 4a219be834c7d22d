// How a game ended: see pygrid/page/game/result.py.

/** @import { App } from "../main.js" */
/** @import { Sheet } from "../runtime/api.js" */
import { announce, showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { redraw } from "../sheets/blocks.js";
import { openPanel } from "./panel.js";
import { today } from "./session.js";
import { warnAboutStorage } from "./storage-warning.js";

/** Resolves once it is on show. The coach adds to it afterwards. @param {App} app */
export async function showResult(app) {
  const { session, engine } = app;
  if (!session.frame) return;
  const { tab, events } = session.frame;
  const signal = session.claim("findings");
  /** @type {ReturnType<typeof openPanel> | undefined} */
  let opened;
  await new Promise((shown) => {
    /** @param {Sheet} result */
    const onUpdate = ({ title, style, blocks }) => {
      const isFirst = !opened;
      opened ??= openPanel(app, "result", title, style);
      if (!opened.signal.aborted) redraw(opened.panel, blocks, app);
      if (isFirst && events.length && opened.panel.matches(".best")) app.board.celebrate(["yellow"]);
      if (isFirst)
        announce([...opened.panel.querySelectorAll("h2, p")].map((part) => part.textContent).join(" "));
      shown(undefined);
    };
    engine
      .call("coach.result", { tab, today: today(), minutes_left: minutesToMidnight() }, { signal, onUpdate })
      .then(onUpdate, showError)
      .finally(() => shown(undefined));
  });
  askToPersist(app)
    .then(() => warnAboutStorage(app))
    .catch(showError);
}

/** Ask the browser not to clear this site's storage when it wants room. @param {App} app */
async function askToPersist({ engine }) {
  const asked_at = preferences.read("askedToPersist", Number.isInteger) ?? 0;
  const results = await engine.call("storage.should_persist", { asked_at });
  if (results && preferences.write("askedToPersist", results))
    await navigator.storage?.persist?.().catch(() => {});
}

const minutesToMidnight = () => Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
