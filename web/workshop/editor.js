// The puzzle editor. Python computes each change to the draft. This class shows and saves the draft, and
// holds its undo history.

/** @import { App } from "../main.js" */
/** @import { SavedDraft, ShownDraft } from "../runtime/api.js" */
/** @import { Buttons } from "../messages.js" */
/** @import { Stroke } from "./editor-board.js" */
import { el, icon, PLAY_ICON, pillButton, setChildren, TICK_ICON, UNDO_ICON } from "../dom.js";
import { openAddress } from "../game/address.js";
import { announce, dismissAlert, showError } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import { isRefusal } from "../runtime/failure.js";
import * as preferences from "../runtime/preferences.js";
import { readAsBase64 } from "../sheets/file-picker.js";
import { _, pgettext } from "../words.js";
import { Brush } from "./brush.js";
import { checkDraft } from "./check.js";
import { EditorBoard } from "./editor-board.js";
import { openImportSheet, openSetupSheet, openShareSheet } from "./editor-sheets.js";
import { setEnabled } from "./helpers.js";

/**
 * @typedef {(draft: SavedDraft) => Promise<ShownDraft>} Edit Asks Python for a change to a draft.
 * @typedef {SavedDraft & {title?: string}} HistoryEntry A draft that an import replaced has its own title.
 */

/** The history is saved with the draft, and must fit into one line of a backup. */
const UNDO_DEPTH = 100;
/**
 * A file is cut at this size. That is over Python's limit, so Python still sees that the file is too long.
 */
const MAX_FILE_BYTES = 1 << 21;

const ICONS = {
  import: "M12 4v11M8 11.5l4 4 4-4M5 13v4a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3v-4",
  undo: UNDO_ICON,
  redo: "m15 5 4.5 4.5L15 14m4-4.5H9a5 5 0 0 0 0 10h4",
  check: TICK_ICON,
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v5a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3v-5",
  play: PLAY_ICON,
};

/** @type {Record<string, string>} */
const LABELS = {
  import: _("Import"),
  undo: _("Undo"),
  redo: _("Redo"),
  check: _("Check"),
  share: _("Share"),
  play: pgettext("the puzzle in the editor", "Play"),
};

export class Editor {
  /** @type {ShownDraft | undefined} */
  shown;
  /** @type {HistoryEntry[]} */
  #past = [];
  /** @type {HistoryEntry[]} */
  #future = [];
  #checking = new AbortController();
  #status = el("p", {}, _("Starting up…"));
  #buttons = el("span", { class: "offers" });
  #title = el("strong", {}, _("Board"));
  #size = el("small");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { engine, session } = app;
    this.brush = new Brush(bootData.colorNames, bootData.shapeNames);
    this.board = new EditorBoard(this.brush, (stroke) =>
      this.edit((draft) => engine.call("workshop.paint", { draft, cells: stroke.cells, ...stroke.ink }), {
        stroke,
      }),
    );
    /** @type {Record<string, () => unknown>} */
    const commands = {
      import: () => openImportSheet(this),
      undo: () => this.#restore(this.#past, this.#future),
      redo: () => this.#restore(this.#future, this.#past),
      check: () => this.#withTiles((shown) => checkDraft(this, shown)),
      share: () => this.#withTiles((shown) => openShareSheet(this, shown)),
      play: () =>
        this.#withTiles(({ link }) => {
          openAddress(app, `${link}`);
          session.act({ do: "restart" }); // Otherwise an earlier attempt at this puzzle would resume.
        }),
    };
    this.tools = Object.fromEntries(
      Object.entries(ICONS).map(([name, path]) => [
        name,
        el("button", { type: "button", class: "tool", onclick: commands[name] }, icon(path), LABELS[name]),
      ]),
    );
    const onclick = () =>
      this.#enqueue(() => this.shown && this.element.isConnected && openSetupSheet(this, this.shown));
    this.corner = el(
      "button",
      { type: "button", class: "mode", "aria-haspopup": "dialog", onclick },
      el("span", { class: "visually-hidden" }, _("Set up the board:")),
      this.#title,
      this.#size,
      icon("m7 10 5 5 5-5"),
    );
    this.element = el(
      "div",
      { class: "editor" },
      this.board.element,
      el("div", { class: "line" }, this.#status, this.#buttons, this.board.zoom.button),
      this.brush.element,
      el("nav", { class: "tools", "aria-label": _("Editor") }, ...Object.values(this.tools)),
    );
    preferences.watch(
      (name) => name === "draft",
      () => this.element.isConnected && this.enter(),
    );
  }

  enter() {
    return this.#enqueue(async () => this.#show(await this.#load()));
  }

  /** Load the saved draft, which another tab may have changed. An unreadable draft gives way to a new one. */
  #load() {
    const saved = preferences.read("draft", ({ draft, past }) => draft && Array.isArray(past));
    const isUnchanged = JSON.stringify(saved?.draft) === JSON.stringify(this.shown?.draft);
    if (!isUnchanged) [this.#past, this.#future] = [saved?.past ?? [], []];
    return this.app.engine.call("workshop.show", { draft: saved?.draft }).catch((error) => {
      if (!isRefusal(error)) throw error;
      if (error.kind === "newer") preferences.markAsNewer("draft");
      else preferences.setAside("draft");
      this.#past = [];
      return this.app.engine.call("workshop.show", {});
    });
  }

  leave() {
    this.cancelCheck();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!name || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.tools[name].click();
  }

  /**
   * Import a board that was dropped or pasted.
   * @param {Blob} content
   */
  receive(content) {
    return this.importBoard(content, showError);
  }

  /**
   * Replace the draft with the board in a file or a text.
   * @param {Blob} content
   * @param {(error: any) => void} onRefusal
   * @returns {Promise<boolean>} Whether the content was a valid board.
   */
  async importBoard(content, onRefusal) {
    let isRead = false;
    await this.#enqueue(async () => {
      try {
        const data = await readAsBase64(content.slice(0, MAX_FILE_BYTES));
        await this.#change((draft) => this.app.engine.call("workshop.read", { draft, data }));
        this.showNews(
          _("Read a {size} board for {game}.", {
            size: this.#size.textContent,
            game: this.#title.textContent,
          }),
        );
        isRead = true;
      } catch (error) {
        onRefusal(error);
      }
    });
    return isRead;
  }

  /**
   * Queue a change to the draft. Changes with the same `base` all start from that draft, and are undone in
   * one step.
   * @param {Edit} requestEdit
   * @param {{stroke?: Stroke, base?: SavedDraft}} [options]
   */
  edit(requestEdit, options = {}) {
    return this.#enqueue(() =>
      this.#change(requestEdit, options).finally(() => options.stroke?.preview.remove()),
    );
  }

  /** @param {Edit} requestEdit @param {{stroke?: Stroke, base?: SavedDraft}} [options] */
  async #change(requestEdit, { stroke, base } = {}) {
    const old = base ?? (this.shown ?? (await this.#load())).draft;
    const shown = await requestEdit(old);
    if (old !== this.#past.at(-1) && JSON.stringify(old) !== JSON.stringify(shown.draft)) {
      if (this.#past.push(old) > UNDO_DEPTH) this.#past.shift();
      this.#future.length = 0;
    }
    dismissAlert();
    this.#save(shown);
    await this.#show(shown, stroke);
  }

  /**
   * Undo or redo, by taking a draft from one stack and pushing the current draft onto the other.
   * @param {HistoryEntry[]} from
   * @param {HistoryEntry[]} to
   */
  #restore(from, to) {
    return this.#enqueue(async () => {
      if (!from.length || !this.shown) return;
      const { title, ...draft } = from[from.length - 1];
      const shown = await this.app.engine.call("workshop.show", { draft });
      from.pop();
      if (title === undefined) to.push(this.shown.draft);
      else {
        to.push({ ...this.shown.draft, title: preferences.read("draftTitle") ?? "" });
        preferences.write("draftTitle", title);
      }
      this.#save(shown);
      await this.#show(shown);
    });
  }

  /** @param {ShownDraft} shown */
  #save({ draft }) {
    preferences.write("draft", { draft, past: this.#past.slice(-UNDO_DEPTH) });
  }

  /** @param {ShownDraft} shown @param {Stroke} [stroke] */
  async #show(shown, stroke) {
    const { scene, tiles } = shown;
    this.shown = shown;
    this.cancelCheck();
    this.brush.showShapes(Boolean(scene.shapeNames));
    setChildren(this.#title, shown.title);
    setChildren(this.#size, `${scene.columns.length}×${scene.height}`);
    setEnabled(this.tools.undo, this.#past.length);
    setEnabled(this.tools.redo, this.#future.length);
    for (const name of ["check", "share", "play"]) setEnabled(this.tools[name], tiles);
    this.showNews(shown.summary);
    this.#status.classList.remove("news");
    await this.board.animateAndShow(shown, stroke, this.app.session.queue.isBehind);
  }

  /** Draw the draft on the board again, after a replay. */
  redraw() {
    return this.shown && this.board.animateAndShow({ ...this.shown, events: [] });
  }

  /**
   * Cancel any running check or replay. Return a signal for the next one, which aborts when the draft
   * changes.
   */
  cancelCheck() {
    this.#checking.abort();
    this.#checking = new AbortController();
    this.board.hurry();
    return this.#checking.signal;
  }

  /**
   * Cancel any check, and add a task to the session's queue.
   * @param {() => unknown} task
   */
  #enqueue(task) {
    this.cancelCheck();
    return this.app.session.queue.add(task);
  }

  /**
   * Queue a task that needs tiles. If the board is empty, ask the user to paint some instead.
   * @param {(shown: ShownDraft) => unknown} task
   */
  #withTiles(task) {
    return this.#enqueue(async () => {
      if (!this.shown) return;
      await this.#show({ ...this.shown, events: [] });
      return this.shown.tiles ? task(this.shown) : this.showNews(_("Paint some tiles first."));
    });
  }

  /**
   * Show a message and its buttons under the board, and return the element that holds the buttons.
   * @param {string} text
   * @param {Buttons} [buttons]
   */
  showNews(text, buttons = {}) {
    const hadFocus = this.#buttons.contains(document.activeElement);
    setChildren(this.#status, text).classList.add("news");
    setChildren(
      this.#buttons,
      ...Object.entries(buttons).map(([label, onClick]) => pillButton(label, onClick)),
    );
    if (hadFocus) (this.#buttons.querySelector("button") ?? this.tools.check).focus();
    // An answer from Python may come after the editor was left.
    if (this.element.isConnected) announce(text);
    return this.#buttons;
  }
}
