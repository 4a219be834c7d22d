// Warns a player whose browser may delete their saved games.
// pygrid/page/game/storage_warning.py chooses the notice.

/** @import { App } from "../main.js" */
/** @import { Notice } from "../runtime/api.js" */
import { showAlert } from "../messages.js";
import { canInstall, isFramed, isInstalled, isWebKit } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { copyToClipboard } from "../sheets/files.js";
import { today } from "./session.js";

/** The notice covers the game's result, so it waits this long for the player to read the result. */
const DELAY_MS = 3000;

/**
 * What accepting each notice does. Safari allows these calls only if they start during the tap.
 * @type {Record<Notice["topic"], (app: App) => Promise<unknown>>}
 */
const ACCEPT_HANDLERS = {
  async frame() {
    if (!open(location.href)) throw new Error("the new tab was blocked");
  },
  async install({ engine }) {
    const backup = import("../sheets/backup.js").then(({ exportBackup }) => exportBackup(engine));
    if (!(await copyToClipboard(backup.then(({ text }) => text)))) throw new Error("copying was refused");
  },
  export: (app) => app.run({ do: "show", sheet: "statistics", detail: "" }),
  async bring(app) {
    const text = await navigator.clipboard.readText();
    await (await import("../sheets/backup.js")).offerImport(app, new Blob([text]));
  },
};

/**
 * Show the notice that applies to this browser, if there is one.
 * @param {App} app
 */
export async function showStorageNotice(app) {
  if (!isInstalled) await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  const isPersistent = (await navigator.storage?.persisted?.()) ?? false;
  const device = { isWebKit, isFramed, canInstall, isInstalled, isPersistent };
  const answered = preferences.read("answeredNotices", Array.isArray) ?? [];
  const notice = await app.engine.call("storage.warning", { device, answered, today: today() });
  if (!notice) return;
  const markAnswered = () => preferences.write("answeredNotices", [...answered, notice.topic]);
  const accept = () =>
    ACCEPT_HANDLERS[notice.topic](app).then(
      () => {
        markAnswered();
        if (notice.done) showAlert(notice.done);
      },
      () => showAlert(notice.failed, buttons),
    );
  /** @type {import("../messages.js").Buttons} */
  const buttons = { [notice.accept]: accept, [notice.decline]: markAnswered };
  showAlert(notice.text, buttons);
}
