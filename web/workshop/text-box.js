// A box in the lab where the user can type, paste, drop or open text. The text is saved, and replaced texts
// can be restored.

import { el, pillButton, roundButton, setChildren, UNDO_ICON } from "../dom.js";
import * as preferences from "../runtime/preferences.js";
import { filePicker, readAsBase64 } from "../sheets/file-picker.js";
import { _ } from "../words.js";

/** A text field is slow beyond this length, so a longer text is held in memory but not shown or saved. */
const MAX_SHOWN_LENGTH = 100_000;
const MAX_MEGABYTES = 20;
const MAX_HISTORY = 10;
const TYPING_PAUSE_MS = 450;

/** @param {string} name @returns {string} */
const savedText = (name) => preferences.read(name, (text) => typeof text === "string") ?? "";

export class TextBox {
  /** @type {string | Blob} */
  #content = "";
  /**
   * The contents that were replaced, most recent first.
   * @type {(string | Blob)[]}
   */
  #history;
  #fileBar = el("div", { class: "bar" });
  #restoreButton = roundButton(_("Restore the earlier text"), UNDO_ICON, () => this.#restorePrevious());
  #changeTimer = 0;
  #name;
  #field;
  #onChange;

  /**
   * @param {string} name The name of the preference that stores the text.
   * @param {string} title
   * @param {string} placeholder
   * @param {() => unknown} onChange
   */
  constructor(name, title, placeholder, onChange) {
    this.#name = name;
    this.#onChange = onChange;
    const attributes = { rows: 3, wrap: "off", spellcheck: "false", autocapitalize: "off", placeholder };
    this.#field = el("textarea", { class: "text code", "aria-label": title, ...attributes });
    this.#field.addEventListener("input", () => {
      this.#content = this.#field.value;
      this.#changed(TYPING_PAUSE_MS);
    });
    this.#field.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (text.length <= MAX_SHOWN_LENGTH) return this.#pushHistory();
      event.preventDefault();
      this.setContent(new Blob([text]));
    });
    const picker = filePicker(_("Open a file"), (file) => this.setContent(file));
    const top = el("div", { class: "bar" }, el("h2", {}, title), this.#restoreButton, picker);
    this.element = el("section", { "aria-label": title }, top, this.#field, this.#fileBar);
    this.#history = [savedText(`${name}-earlier`)].filter(Boolean);
    this.#show(savedText(name));
  }

  get isEmpty() {
    return !this.#content;
  }

  /** Return the content in base 64, for Python. Reject if the content is too large. */
  async encoded() {
    const content = typeof this.#content === "string" ? new Blob([this.#content]) : this.#content;
    if (content.size <= MAX_MEGABYTES * 1e6) return readAsBase64(content);
    return Promise.reject({
      kind: "malformed",
      message: _("The lab takes up to {megabytes} MB. The command “pygrid judge” takes any size.", {
        megabytes: MAX_MEGABYTES,
      }),
    });
  }

  /**
   * Replace the content with a file or a text.
   * @param {Blob} content If this isn't UTF-8, it is held as bytes for Python to decode.
   */
  async setContent(content) {
    const text = content.size > MAX_SHOWN_LENGTH ? undefined : await content.text();
    this.#pushHistory();
    this.#show(text === undefined || /\0|\ufffd/.test(text) ? content : text);
    this.#changed();
  }

  #pushHistory() {
    if (this.isEmpty) return;
    const others = this.#history.filter((content) => content !== this.#content);
    this.#history = [this.#content, ...others].slice(0, MAX_HISTORY);
  }

  /** Restore the previous content. The current content goes to the end of the history, so nothing is lost. */
  #restorePrevious() {
    const [last, ...others] = this.#history;
    this.#history = [...others, this.#content].filter(Boolean);
    this.#show(last);
    this.#changed();
  }

  /** @param {string | Blob} content */
  #show(content) {
    const isText = typeof content === "string";
    [this.#content, this.#field.value] = [content, isText ? content : ""];
    [this.#field.hidden, this.#fileBar.hidden, this.#restoreButton.hidden] = [
      !isText,
      isText,
      !this.#history.length,
    ];
    const remove = pillButton(_("Remove"), () => this.setContent(new Blob()).then(() => this.#field.focus()));
    setChildren(
      this.#fileBar,
      el("strong", {}, content instanceof File ? content.name : _("A long text")),
      remove,
    );
  }

  /** Save the content, and call `onChange` after a pause in milliseconds. */
  #changed(pause = 0) {
    preferences.write(this.#name, typeof this.#content === "string" ? this.#content : "");
    preferences.write(`${this.#name}-earlier`, this.#history.find((each) => typeof each === "string") ?? "");
    this.#restoreButton.hidden = !this.#history.length;
    clearTimeout(this.#changeTimer);
    this.#changeTimer = setTimeout(this.#onChange, pause);
  }
}
