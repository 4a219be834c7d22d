// The Workshop replaces the game on the page. It has an editor for puzzles, and a lab for the contest
// problems. Start reading workshop/ here.

/** @import { App } from "../main.js" */
import { BACK_ICON, el, isTyping, roundButton, setChildren } from "../dom.js";
import { announce, dismissAlert } from "../messages.js";
import * as navigation from "../navigation.js";
import { radioGroup } from "../sheets/controls.js";
import { closeSheet } from "../sheets/dialog.js";
import { _ } from "../words.js";
import { Editor } from "./editor.js";
import { Lab } from "./lab.js";
import { STYLES } from "./styles.js";

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(STYLES);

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

/**
 * Show the Workshop until the signal aborts.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {string} [detail] The name of a part, or the link of a shared case for the lab.
 */
export function enter(app, signal, detail) {
  document.adoptedStyleSheets = [styleSheet];
  workshop ??= new Workshop(app);
  workshop.enter(signal, detail);
}

/** Close the sheet and the alert and clear the announcement, so that they don't stay over the next part. */
function clearScreen() {
  closeSheet();
  dismissAlert();
  announce("");
}

class Workshop {
  #heading = el("h1", { tabindex: -1 }, _("Workshop"));
  #corner = el("div", { class: "corner" });
  #holder = el("div", { class: "workshop-part" });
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
    this.#parts = { editor: new Editor(app), lab: new Lab(app) };
    const labels = { editor: _("Editor"), lab: _("Lab") };
    this.#tabs = radioGroup(_("Part of the Workshop"), labels, this.#name, (name) => {
      this.#part.leave();
      this.#show(name);
    });
    const back = roundButton(_("Back"), BACK_ICON, navigation.goBack);
    this.#element = el(
      "main",
      { class: "workshop" },
      el("header", {}, back, this.#heading, this.#tabs, this.#corner),
      this.#holder,
    );
  }

  /** @param {AbortSignal} signal */
  enter(signal, detail = this.#name) {
    document.body.append(this.#element);
    signal.addEventListener("abort", () => {
      this.#part.leave();
      this.#element.remove();
    });
    const CloseWatcher = Reflect.get(window, "CloseWatcher");
    if (CloseWatcher) new CloseWatcher({ signal }).onclose = navigation.goBack; // Escape closes it.
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#acceptFiles(signal);
    if (detail in this.#parts) this.#show(detail);
    else this.#show("lab", detail);
    this.#heading.focus();
  }

  /**
   * Switch to the editor or the lab.
   * @param {string} name
   * @param {string} [link] The link of a shared case, for the lab.
   */
  #show(name, link) {
    this.#name = name;
    const part = this.#part;
    navigation.visitScreen("workshop", name);
    for (const tab of this.#tabs.querySelectorAll("input")) tab.checked = tab.value === name;
    clearScreen();
    setChildren(this.#holder, part.element);
    setChildren(this.#corner, part.corner);
    part.enter(link);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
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
