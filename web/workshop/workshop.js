// The Workshop takes the game's place on the page: an editor for puzzles, and a lab for the contest problems.

/** @import { App } from "../main.js" */
import { byId, el, roundButton, setChildren } from "../dom.js";
import { announce, dismissAlert } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import { choice } from "../sheets/controls.js";
import { closeSheet } from "../sheets/dialog.js";
import { phrase } from "../words.js";
import { Editor } from "./editor.js";
import { isTyping } from "./helpers.js";
import { Lab } from "./lab.js";
import { PHRASES } from "./phrases.js";

/**
 * @typedef {object} Part One half of the Workshop.
 * @property {HTMLElement} element
 * @property {HTMLElement} corner What it puts in the top right corner.
 * @property {(link?: string) => unknown} enter
 * @property {() => void} leave
 * @property {(content: Blob, target: EventTarget | null) => unknown} receive Something dropped or pasted.
 * @property {(event: KeyboardEvent) => void} onKey
 */

// Any other language has brought its own.
bootData.phrases = { ...PHRASES, ...bootData.phrases };

/** Kept for the next visit, with its undo history and its input. @type {Workshop | undefined} */
let workshop;

/** @param {App} app */
export function open(app) {
  workshop ??= new Workshop(app);
  workshop.enter();
}

/** What one screen opened or said must not stay over the next. */
function clearScreen() {
  closeSheet();
  dismissAlert();
  announce("");
}

class Workshop {
  #game = /** @type {HTMLElement} */ (document.querySelector(".app"));
  #heading = el("h1", { tabindex: -1 }, phrase("workshop"));
  #corner = el("div", { class: "corner" });
  #holder = el("div", { class: "workshop-part" });
  #visit = new AbortController();
  #element;
  #tabs;
  /** @type {Record<string, Part>} */
  #parts;
  #name = "editor";

  get #part() {
    return this.#parts[this.#name];
  }

  /** @param {App} app */
  constructor(app) {
    this.#parts = { editor: new Editor(app, () => this.#goOn()), lab: new Lab(app) };
    const labels = { editor: phrase("editor"), lab: phrase("lab") };
    this.#tabs = choice(phrase("workshopPart"), labels, this.#name, (name) => {
      this.#part.leave();
      this.#show(name);
    });
    const back = roundButton(phrase("leaveWorkshop"), "M19 12H5m6-6-6 6 6 6", () => this.#goBack());
    this.#element = el(
      "main",
      { class: "workshop" },
      el("header", {}, back, this.#heading, this.#tabs, this.#corner),
      this.#holder,
    );
  }

  enter() {
    if (this.#element.isConnected) return;
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    this.#game.hidden = true;
    document.documentElement.dataset.screen = "workshop";
    document.body.append(this.#element);
    // There is one place for alerts and one for announcements, and they come along.
    for (const region of [byId("alert"), byId("announcer")]) {
      const home = region.parentElement;
      this.#element.append(region);
      signal.addEventListener("abort", () => home?.append(region));
    }
    // With a place of its own in the history, Back leaves the Workshop and a reload stays in it.
    if (!history.state?.workshop) history.pushState({ workshop: this.#name }, "");
    addEventListener("popstate", ({ state }) => state?.workshop || this.#leave(), { signal });
    const CloseWatcher = Reflect.get(window, "CloseWatcher");
    if (CloseWatcher) new CloseWatcher({ signal }).onclose = () => this.#goBack(); // Escape
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#acceptFiles(signal);
    const { workshop: name, link } = history.state;
    this.#show(name in this.#parts ? name : this.#name, link);
    this.#heading.focus();
  }

  #goBack() {
    this.#leave();
    history.back();
  }

  /** To play a draft; Back then returns to the editor. */
  #goOn() {
    this.#leave();
    history.pushState(null, "");
  }

  #leave() {
    this.#part.leave();
    this.#visit.abort();
    clearScreen();
    this.#element.remove();
    this.#game.hidden = false;
    document.documentElement.dataset.screen = "game";
    /** @type {HTMLElement | null} */ (this.#game.querySelector('[data-sheet="menu"]'))?.focus();
  }

  /** @param {string} name @param {string} [link] A case that was shared, for the lab. */
  #show(name, link) {
    this.#name = name;
    const part = this.#part;
    history.replaceState({ workshop: name }, "");
    for (const tab of this.#tabs.querySelectorAll("input")) tab.checked = tab.value === name;
    clearScreen();
    setChildren(this.#holder, part.element);
    setChildren(this.#corner, part.corner);
    part.enter(link);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    event.stopPropagation(); // The game's shortcuts would act on a board that is out of sight.
    if (!document.querySelector("dialog[open]") && !isTyping(event.target)) this.#part.onKey(event);
  }

  /** @param {AbortSignal} signal */
  #acceptFiles(signal) {
    /** @param {DataTransfer | null} transfer @param {Event} event */
    const take = (transfer, event) => {
      const [file, text] = [transfer?.files[0], transfer?.getData("text/plain")];
      // A spreadsheet's copy comes as text and as a picture of it.
      const content = file && (event.type === "drop" || !text) ? file : text && new Blob([text]);
      if (!content || event.defaultPrevented || (content !== file && isTyping(event.target))) return;
      event.preventDefault();
      closeSheet();
      this.#part.receive(content, event.target);
    };
    const hover = (/** @type {boolean} */ isOver) => this.#element.classList.toggle("dropping", isOver);
    /** @param {DragEvent} event */
    const onDragOver = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      hover(true);
    };
    document.addEventListener("dragover", onDragOver, { signal });
    document.addEventListener("dragleave", () => hover(false), { signal });
    document.addEventListener("drop", () => hover(false), { signal });
    document.addEventListener("drop", (event) => take(event.dataTransfer, event), { signal });
    document.addEventListener("paste", (event) => take(event.clipboardData, event), { signal });
  }
}
