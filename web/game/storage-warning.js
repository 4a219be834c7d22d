// Helps a player whose browser won't keep their games: see pygrid/page/game/storage_warning.py.

/** @import { App } from "../main.js" */
/** @import { Notice } from "../runtime/api.js" */
import { showAlert } from "../messages.js";
import { canInstall, isFramed, isInstalled, isWebKit } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { exportBackup, offerImport } from "../sheets/backup.js";
import { today } from "./session.js";

/** The notice lies over the result, which is left to be read for so long first. */
const RESULT_MS = 3000;

/** Each has to begin within the tap, or Safari refuses it. @type {Record<Notice["topic"], (app: App) => Promise<unknown>>} */
const ACCEPT = {
  async frame() {
    if (!open(location.href)) throw new Error("the new tab was blocked");
  },
  async install({ engine }) {
    const text = exportBackup(engine).then((backup) => new Blob([backup.text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  },
  async bring(app) {
    await offerImport(app, new Blob([await navigator.clipboard.readText()]));
  },
};

/** @param {App} app */
export async function warnAboutStorage(app) {
  if (!isWebKit) return;
  if (!isInstalled) await new Promise((resolve) => setTimeout(resolve, RESULT_MS));
  const isPersistent = (await navigator.storage?.persisted?.()) ?? false;
  const device = { isWebKit, isFramed, canInstall, isInstalled, isPersistent };
  const answered = preferences.read("answeredNotices", Array.isArray) ?? [];
  const notice = await app.engine.call("storage.warning", { device, answered, today: today() });
  if (!notice) return;
  const settle = () => preferences.write("answeredNotices", [...answered, notice.topic]);
  const accept = () =>
    ACCEPT[notice.topic](app).then(
      () => {
        settle();
        if (notice.done) showAlert(notice.done);
      },
      () => showAlert(notice.failed, offers),
    );
  /** @type {import("../messages.js").Buttons} */
  const offers = { [notice.accept]: accept, [notice.decline]: settle };
  showAlert(notice.text, offers);
}
