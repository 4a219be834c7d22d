// A backup, out and in, as a file or as text: see pygrid/session/backup.py.

/** @import { App } from "../main.js" */
/** @import { Backup, Progress, Sheet } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { today } from "../game/session.js";
import { showError, showNews } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { applySettings } from "../settings.js";
import { asSentence, phrase } from "../words.js";
import { draw } from "./blocks.js";
import { closeSheet, sheet } from "./dialog.js";
import { base64, copy, download, filePicker } from "./files.js";

const backedUp = () => Object.fromEntries(bootData.backedUp.map((name) => [name, preferences.read(name)]));

/** @param {App["engine"]} engine */
export const exportBackup = (engine) => engine.call("storage.export_backup", { preferences: backedUp() });

/**
 * Read a backup, and open a sheet that says what it would add. Nothing is imported until the player agrees.
 * @param {App} app @param {Blob} content
 * @param {{onProgress?: (progress: Progress) => void, onDone?: () => unknown}} [options] `onDone` leaves the sheet.
 */
export async function offerImport(app, content, { onProgress, onDone = closeSheet } = {}) {
  const data = await base64(content);
  const preview = await app.engine.call(
    "storage.preview_import",
    { data, preferences: backedUp() },
    { onProgress },
  );
  const problem = el("p", { class: "problem", role: "alert" });
  const buttons = el("div", { class: "row" });

  /** @param {Sheet} content @param {Element[]} rest */
  const show = ({ title, blocks }, ...rest) =>
    sheet(title, ...blocks.map((block) => draw(block, app)), ...rest);

  function ask() {
    setChildren(
      buttons,
      pillButton(preview.decline, onDone),
      preview.accept && pillButton(preview.accept, accept, "primary"),
    );
  }

  async function accept() {
    setChildren(problem);
    setChildren(buttons, el("progress", { "aria-label": phrase("importing") }));
    try {
      const request = { data, preferences: backedUp(), tab: app.session.frame?.tab ?? null };
      const imported = await app.engine.call("storage.import_backup", request);
      for (const [name, value] of Object.entries(imported.preferences)) preferences.write(name, value);
      applySettings();
      await app.session.act(imported.action);
      show(imported.sheet, el("div", { class: "row" }, pillButton(phrase("ok"), onDone, "primary")));
    } catch (/** @type {any} */ error) {
      ask();
      if (!error?.kind || !problem.isConnected) return showError(error);
      setChildren(problem, phrase("notImported", { cause: asSentence(error.message) }));
    }
  }

  ask();
  show(preview.sheet, problem, buttons);
}

/** The part of the Statistics sheet that exports and imports. @param {Backup} block @param {App} app */
export function backup({ limit }, app) {
  const outcome = el("p", { class: "note", role: "status" });
  const problem = el("p", { class: "problem", role: "alert" });
  const progress = el("progress", { "aria-label": phrase("importing"), max: 1, hidden: true });
  const field = el("textarea", {
    class: "text",
    rows: 3,
    spellcheck: "false",
    "aria-label": phrase("backupText"),
  });

  /** If the sheet has been closed meanwhile, the news goes under the board. @param {string} news @param {string} trouble */
  function tell(news, trouble = "") {
    setChildren(outcome, news);
    setChildren(problem, trouble);
    if (outcome.isConnected) (trouble ? problem : outcome).scrollIntoView({ block: "nearest" });
    else showNews(trouble || news);
  }

  async function saveFile() {
    const [name, { text, warning }] = [`pygrid-backup-${today()}.txt`, await exportBackup(app.engine)];
    download(name, text);
    tell(phrase("exported", { name }), warning);
  }

  async function copyText() {
    const { text, warning } = await exportBackup(app.engine);
    field.value = text;
    const isCopied = await copy(text);
    if (!isCopied) field.select();
    tell(phrase(isCopied ? "copied" : "cannotCopy"), warning);
  }

  /** @param {Blob} content */
  async function load(content) {
    if (!progress.hidden) return;
    /** @param {string} cause */
    const refuse = (cause) => tell("", phrase("notImported", { cause: asSentence(cause) }));
    if (content.size > limit) return refuse(phrase("tooLarge"));
    Object.assign(progress, { value: 0, hidden: false });
    tell(phrase("importing"));
    await offerImport(app, content, {
      onProgress: ({ done }) => progress.setAttribute("value", `${done}`),
      onDone: () => app.run({ do: "show", sheet: "statistics", detail: "" }),
    }).catch((error) => (error?.kind ? refuse(error.message) : showError(error)));
    progress.hidden = true;
  }

  /** @param {string} name @param {() => Promise<unknown>} task */
  const button = (name, task) =>
    pillButton(phrase(name), () =>
      task().catch((error) => (error?.kind ? tell("", asSentence(error.message)) : showError(error))),
    );
  return el(
    "section",
    {},
    el("div", { class: "row" }, button("export", saveFile), filePicker(phrase("import"), load)),
    el(
      "details",
      {},
      el("summary", {}, phrase("asText")),
      field,
      el(
        "div",
        { class: "row" },
        button("copyBackup", copyText),
        button("importText", () => load(new Blob([field.value]))),
      ),
    ),
    progress,
    outcome,
    problem,
  );
}
