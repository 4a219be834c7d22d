// The editor. Python makes each change to the draft; this keeps the drafts, saves them and shows them.

/** @import { App } from "../main.js" */
/** @import { SavedDraft, ShownDraft } from "../runtime/api.js" */
/** @import { Buttons } from "../messages.js" */
/** @import { Stroke } from "./editor-board.js" */
import { el, icon, pillButton, setChildren } from "../dom.js";
import { follow } from "../game/address.js";
import { announce, dismissAlert, showError } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { base64 } from "../sheets/files.js";
import { phrase } from "../words.js";
import { Brush } from "./brush.js";
import { check } from "./check.js";
import { EditorBoard } from "./editor-board.js";
import { importSheet, setupSheet, shareSheet } from "./editor-sheets.js";
import { enable } from "./helpers.js";

/**
 * @typedef {(draft: SavedDraft) => Promise<ShownDraft>} Edit Asks Python for a change to a draft.
 */

const UNDO_DEPTH = 200;
const SAVED_UNDO_DEPTH = 20;
/** More than any board's file, so that Python still sees that it is too long. */
const MOST_BYTES = 1 << 21;

const ICONS = {
  import: "M12 4v11M8 11.5l4 4 4-4M5 13v4a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3v-4",
  undo: "M9 5 4.5 9.5 9 14M5 9.5h10a5 5 0 0 1 0 10h-4",
  redo: "m15 5 4.5 4.5L15 14m4-4.5H9a5 5 0 0 0 0 10h4",
  check: "m5 12.5 4.5 4.5L19 7.5",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v5a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3v-5",
  play: "M8 5v14l11-7z",
};

export class Editor {
  /** @type {ShownDraft | undefined} */
  shown;
  /** @type {SavedDraft[]} */
  #past = [];
  /** @type {SavedDraft[]} */
  #future = [];
  #checking = new AbortController();
  #status = el("p", {}, phrase("startingUp"));
  #offers = el("span", { class: "offers" });
  #title = el("strong", {}, phrase("board"));
  #size = el("small");

  /** @param {App} app @param {() => void} leave */
  constructor(app, leave) {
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
      import: () => importSheet(this),
      undo: () => this.#restore(this.#past, this.#future),
      redo: () => this.#restore(this.#future, this.#past),
      check: () => this.#withBoard((shown) => check(this, shown)),
      share: () => this.#withBoard((shown) => shareSheet(this, shown)),
      play: () =>
        this.#withBoard(({ link }) => {
          leave();
          follow(app, `${link}`);
          session.act({ do: "restart" }); // The same puzzle may have been played before.
        }),
    };
    this.tools = Object.fromEntries(
      Object.entries(ICONS).map(([name, path]) => [
        name,
        el("button", { type: "button", onclick: commands[name] }, icon(path), phrase(name)),
      ]),
    );
    const onclick = () =>
      this.#turn(() => this.shown && this.element.isConnected && setupSheet(this, this.shown));
    this.corner = el(
      "button",
      { type: "button", class: "mode", "aria-haspopup": "dialog", onclick },
      el("span", { class: "unseen" }, phrase("setUpButton")),
      this.#title,
      this.#size,
      icon("m7 10 5 5 5-5"),
    );
    this.element = el(
      "div",
      { class: "editor" },
      this.board.element,
      el("div", { class: "line" }, this.#status, this.#offers, this.board.zoom.button),
      this.brush.element,
      el("nav", { class: "tools", "aria-label": phrase("editor") }, ...Object.values(this.tools)),
    );
    preferences.watch(
      (name) => name === "draft",
      () => this.element.isConnected && this.enter(),
    );
  }

  enter() {
    return this.#turn(async () => this.#present(await this.#load()));
  }

  /** Take up the saved draft, which another tab may have changed. */
  #load() {
    const saved = preferences.read("draft", ({ draft, past }) => draft && Array.isArray(past));
    const isOwn = JSON.stringify(saved?.draft) === JSON.stringify(this.shown?.draft);
    if (!isOwn) [this.#past, this.#future] = [saved?.past ?? [], []];
    return this.app.engine.call("workshop.show", { draft: saved?.draft }).catch((error) => {
      if (error.kind === "runtime") throw error;
      if (error.kind === "newer") preferences.leaveAlone("draft");
      else preferences.setAside("draft");
      this.#past = [];
      return this.app.engine.call("workshop.show", {});
    });
  }

  leave() {
    this.freshSignal();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!name || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.tools[name].click();
  }

  /** @param {Blob} content */
  receive(content) {
    return this.read(content, showError);
  }

  /** @param {Blob} content @param {(error: any) => void} onRefusal @returns {Promise<boolean>} whether it was a board */
  async read(content, onRefusal) {
    let isRead = false;
    await this.#turn(async () => {
      try {
        const data = await base64(content.slice(0, MOST_BYTES));
        await this.#change((draft) => this.app.engine.call("workshop.read", { draft, data }));
        this.say(phrase("boardRead", { size: this.#size.textContent, game: this.#title.textContent }));
        isRead = true;
      } catch (error) {
        onRefusal(error);
      }
    });
    return isRead;
  }

  /**
   * Change the draft. Changes that name the same `base` all start from it, and are one step to undo.
   * @param {Edit} ask @param {{stroke?: Stroke, base?: SavedDraft}} [options]
   */
  edit(ask, options = {}) {
    return this.#turn(() => this.#change(ask, options).finally(() => options.stroke?.preview.remove()));
  }

  /** @param {Edit} ask @param {{stroke?: Stroke, base?: SavedDraft}} [options] */
  async #change(ask, { stroke, base } = {}) {
    const old = base ?? (this.shown ?? (await this.#load())).draft;
    const shown = await ask(old);
    if (old !== this.#past.at(-1) && JSON.stringify(old) !== JSON.stringify(shown.draft)) {
      if (this.#past.push(old) > UNDO_DEPTH) this.#past.shift();
      this.#future.length = 0;
    }
    dismissAlert();
    this.#save(shown);
    await this.#present(shown, stroke);
  }

  /** Undo or redo. @param {SavedDraft[]} from @param {SavedDraft[]} to */
  #restore(from, to) {
    return this.#turn(async () => {
      if (!from.length || !this.shown) return;
      const shown = await this.app.engine.call("workshop.show", { draft: from.at(-1) });
      from.pop();
      to.push(this.shown.draft);
      this.#save(shown);
      await this.#present(shown);
    });
  }

  /** @param {ShownDraft} shown */
  #save({ draft }) {
    preferences.write("draft", { draft, past: this.#past.slice(-SAVED_UNDO_DEPTH) });
  }

  /** @param {ShownDraft} shown @param {Stroke} [stroke] */
  async #present(shown, stroke) {
    const { scene, tiles } = shown;
    this.shown = shown;
    this.freshSignal();
    this.brush.offerShapes(Boolean(scene.shapeNames));
    setChildren(this.#title, shown.title);
    setChildren(this.#size, `${scene.columns.length}×${scene.height}`);
    enable(this.tools.undo, this.#past.length);
    enable(this.tools.redo, this.#future.length);
    for (const name of ["check", "share", "play"]) enable(this.tools[name], tiles);
    this.say(shown.summary);
    this.#status.classList.remove("news");
    await this.board.present(shown, stroke, this.app.session.queue.isBehind);
  }

  /** Put the draft back on the board. */
  redraw() {
    return this.shown && this.board.present({ ...this.shown, events: [] });
  }

  /** Call off any check or replay. The signal is for the next, and aborts when the draft changes. */
  freshSignal() {
    this.#checking.abort();
    this.#checking = new AbortController();
    this.board.hurry();
    return this.#checking.signal;
  }

  /** @param {() => unknown} task */
  #turn(task) {
    this.freshSignal();
    return this.app.session.queue.add(task);
  }

  /** @param {(shown: ShownDraft) => unknown} task */
  #withBoard(task) {
    return this.#turn(async () => {
      if (!this.shown) return;
      await this.#present({ ...this.shown, events: [] });
      return this.shown.tiles ? task(this.shown) : this.say(phrase("paintFirst"));
    });
  }

  /** News under the board. Returns what holds the offers. @param {string} text @param {Buttons} [offers] */
  say(text, offers = {}) {
    const hadFocus = this.#offers.contains(document.activeElement);
    setChildren(this.#status, text).classList.add("news");
    setChildren(this.#offers, ...Object.entries(offers).map(([label, act]) => pillButton(label, act)));
    if (hadFocus) (this.#offers.querySelector("button") ?? this.tools.check).focus();
    // An answer from Python may come after the editor was left.
    if (this.element.isConnected) announce(text);
    return this.#offers;
  }
}
