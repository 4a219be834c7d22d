// The Workshop replaces the game on the page. It has an editor for puzzles, and a lab for the contest
// problems. Start reading workshop/ here.

/** @import { App } from "../main.js" */
import { byId, el, roundButton, setChildren } from "../dom.js";
import { announce, dismissAlert } from "../messages.js";
import { radioGroup } from "../sheets/controls.js";
import { closeSheet } from "../sheets/dialog.js";
import { _ } from "../words.js";
import { Editor } from "./editor.js";
import { isTyping } from "./helpers.js";
import { Lab } from "./lab.js";

/**
 * @typedef {object} Part The editor or the lab.
 * @property {HTMLElement} element
 * @property {HTMLElement} corner The part's control in the top right corner.
 * @property {(link?: string) => unknown} enter
 * @property {() => void} leave
 * @property {(content: Blob, target: EventTarget | null) => unknown} receive Handles a drop or a paste.
 * @property {(event: KeyboardEvent) => void} onKey
 */

/**
 * The Workshop is created once, so its undo history and input survive a return to the game.
 * @type {Workshop | undefined}
 */
let workshop;

/** @param {App} app */
export function open(app) {
  workshop ??= new Workshop(app);
  workshop.enter();
}

/** Close the sheet and the alert and clear the announcement, so that they don't stay over the next screen. */
function clearScreen() {
  closeSheet();
  dismissAlert();
  announce("");
}

class Workshop {
  #game = /** @type {HTMLElement} */ (document.querySelector(".app"));
  #heading = el("h1", { tabindex: -1 }, _("Workshop"));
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
    this.#parts = { editor: new Editor(app, () => this.#leaveToPlay()), lab: new Lab(app) };
    const labels = { editor: _("Editor"), lab: _("Lab") };
    this.#tabs = radioGroup(_("Part of the Workshop"), labels, this.#name, (name) => {
      this.#part.leave();
      this.#show(name);
    });
    const back = roundButton(_("Back to the game"), "M19 12H5m6-6-6 6 6 6", () => this.#goBack());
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
    // The page has one element for alerts and one for announcements, so they move into the Workshop.
    for (const region of [byId("alert"), byId("announcer")]) {
      const home = region.parentElement;
      this.#element.append(region);
      signal.addEventListener("abort", () => home?.append(region));
    }
    // The Workshop has its own history entry, so Back leaves it and a reload stays in it.
    if (!history.state?.workshop) history.pushState({ workshop: this.#name }, "");
    addEventListener("popstate", ({ state }) => state?.workshop || this.#leave(), { signal });
    const CloseWatcher = Reflect.get(window, "CloseWatcher");
    if (CloseWatcher) new CloseWatcher({ signal }).onclose = () => this.#goBack(); // Escape closes it.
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

  /** Leave the Workshop to play the draft. Back then returns to the editor. */
  #leaveToPlay() {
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

  /**
   * Switch to the editor or the lab.
   * @param {string} name
   * @param {string} [link] The link of a shared case, for the lab.
   */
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
    event.stopPropagation(); // The game's shortcuts would act on the hidden game.
    if (!document.querySelector("dialog[open]") && !isTyping(event.target)) this.#part.onKey(event);
  }

  /**
   * Pass dropped or pasted content to the current part, until the signal aborts.
   * @param {AbortSignal} signal
   */
  #acceptFiles(signal) {
    /** @param {DataTransfer | null} transfer @param {Event} event */
    const receive = (transfer, event) => {
      const [file, text] = [transfer?.files[0], transfer?.getData("text/plain")];
      // Cells that are copied from a spreadsheet arrive as both text and an image, so a paste prefers the
      // text.
      const content = file && (event.type === "drop" || !text) ? file : text && new Blob([text]);
      if (!content || event.defaultPrevented || (content !== file && isTyping(event.target))) return;
      event.preventDefault();
      closeSheet();
      this.#part.receive(content, event.target);
    };
    const showDropTarget = (/** @type {boolean} */ isOver) =>
      this.#element.classList.toggle("dropping", isOver);
    /** @param {DragEvent} event */
    const onDragOver = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      showDropTarget(true);
    };
    document.addEventListener("dragover", onDragOver, { signal });
    document.addEventListener("dragleave", () => showDropTarget(false), { signal });
    document.addEventListener("drop", () => showDropTarget(false), { signal });
    document.addEventListener("drop", (event) => receive(event.dataTransfer, event), { signal });
    document.addEventListener("paste", (event) => receive(event.clipboardData, event), { signal });
  }
}
