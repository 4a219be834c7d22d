// Exports and imports backups, as a file or as text. pygrid/session/backup.py writes and reads them.

/** @import { App } from "../main.js" */
/** @import { Backup, Progress, Sheet } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { today } from "../game/session.js";
import { showError, showNews } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import { isRefusal } from "../runtime/failure.js";
import * as preferences from "../runtime/preferences.js";
import { applySettings } from "../settings.js";
import { _, asSentence } from "../words.js";
import { drawBlock } from "./blocks.js";
import { errorLine, statusLine } from "./controls.js";
import { closeSheet, openSheet } from "./dialog.js";
import { filePicker, readAsBase64 } from "./file-picker.js";
import { copyToClipboard, downloadFile } from "./files.js";

const backedUpPreferences = () =>
  Object.fromEntries(bootData.backedUp.map((name) => [name, preferences.read(name)]));

/** @param {App["engine"]} engine */
export const exportBackup = (engine) =>
  engine.call("storage.export_backup", { preferences: backedUpPreferences() });

/**
 * Read a backup, and open a sheet that says what it would add. Nothing is imported until the player agrees.
 * @param {App} app
 * @param {Blob} content
 * @param {object} [options]
 * @param {(progress: Progress) => void} [options.onProgress]
 * @param {() => unknown} [options.onDone] Is called when the player has finished with the sheet.
 */
export async function offerImport(app, content, { onProgress, onDone = closeSheet } = {}) {
  const data = await readAsBase64(content);
  const preview = await app.engine.call(
    "storage.preview_import",
    { data, preferences: backedUpPreferences() },
    { onProgress },
  );
  const problem = errorLine();
  const buttons = el("div", { class: "row" });

  /** @param {Sheet} content @param {Element[]} rest */
  const show = ({ title, blocks }, ...rest) =>
    openSheet(title, ...blocks.map((block) => drawBlock(block, app)), ...rest);

  function showButtons() {
    setChildren(
      buttons,
      pillButton(preview.decline, onDone),
      preview.accept && pillButton(preview.accept, accept, "primary"),
    );
  }

  async function accept() {
    setChildren(problem);
    setChildren(buttons, el("progress", { "aria-label": _("Checking each game…") }));
    try {
      const request = { data, preferences: backedUpPreferences(), tab: app.session.frame?.tab ?? null };
      const imported = await app.engine.call("storage.import_backup", request);
      for (const [name, value] of Object.entries(imported.preferences)) preferences.write(name, value);
      applySettings();
      await app.session.act(imported.action);
      show(imported.sheet, el("div", { class: "row" }, pillButton(_("OK"), onDone, "primary")));
    } catch (/** @type {any} */ error) {
      showButtons();
      if (!isRefusal(error) || !problem.isConnected) return showError(error);
      setChildren(problem, _("{cause} Nothing was changed.", { cause: asSentence(error.message) }));
    }
  }

  showButtons();
  show(preview.sheet, problem, buttons);
}

/**
 * Create the export and import controls of the Statistics sheet.
 * @param {Backup} block
 * @param {App} app
 */
export function backupControls({ limit }, app) {
  const outcome = statusLine();
  const problem = errorLine();
  const progress = el("progress", { "aria-label": _("Checking each game…"), max: 1, hidden: true });
  const field = el("textarea", {
    class: "text",
    rows: 3,
    spellcheck: "false",
    "aria-label": _("Backup as text"),
  });

  /**
   * Show a message or an error. If the sheet has been closed meanwhile, show it under the board.
   * @param {string} news
   * @param {string} errorText
   */
  function showOutcome(news, errorText = "") {
    setChildren(outcome, news);
    setChildren(problem, errorText);
    if (outcome.isConnected) (errorText ? problem : outcome).scrollIntoView({ block: "nearest" });
    else showNews(errorText || news);
  }

  async function exportFile() {
    const [name, { text, warning }] = [`pygrid-backup-${today()}.txt`, await exportBackup(app.engine)];
    downloadFile(name, text);
    showOutcome(
      _("Look for {name} among your downloads. If it isn't there, copy the backup as text.", { name }),
      warning,
    );
  }

  async function copyText() {
    const backup = exportBackup(app.engine);
    const isCopied = await copyToClipboard(backup.then(({ text }) => text));
    const { text, warning } = await backup;
    field.value = text;
    if (!isCopied) field.select();
    showOutcome(
      isCopied
        ? _("Copied.")
        : _("This browser won't let pygrid copy. The text is selected: copy it from there."),
      warning,
    );
  }

  /** @param {Blob} content */
  async function importContent(content) {
    if (!progress.hidden) return;
    /** @param {string} cause */
    const refuse = (cause) =>
      showOutcome("", _("{cause} Nothing was changed.", { cause: asSentence(cause) }));
    if (content.size > limit)
      return refuse(_("A backup has at most {size} MB, and this one is larger.", { size: limit / 1e6 }));
    Object.assign(progress, { value: 0, hidden: false });
    showOutcome(_("Checking each game…"));
    await offerImport(app, content, {
      onProgress: ({ done }) => progress.setAttribute("value", `${done}`),
      onDone: () => app.run({ do: "show", sheet: "statistics", detail: "" }),
    }).catch((error) => (error?.kind ? refuse(error.message) : showError(error)));
    progress.hidden = true;
  }

  /** @param {string} label @param {() => Promise<unknown>} task */
  const button = (label, task) =>
    pillButton(label, () =>
      task().catch((error) => (error?.kind ? showOutcome("", asSentence(error.message)) : showError(error))),
    );
  return el(
    "section",
    {},
    el("div", { class: "row" }, button(_("Export"), exportFile), filePicker(_("Import"), importContent)),
    el(
      "details",
      {},
      el("summary", {}, _("Copy and paste")),
      field,
      el(
        "div",
        { class: "row" },
        button(_("Copy backup"), copyText),
        button(_("Import pasted text"), () => importContent(new Blob([field.value]))),
      ),
    ),
    progress,
    outcome,
    problem,
  );
}
