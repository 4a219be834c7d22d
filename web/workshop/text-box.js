// A place in the lab to type, paste, drop or open text. It is saved, and what is replaced can be brought back.

import { el, pillButton, roundButton, setChildren } from "../dom.js";
import * as preferences from "../runtime/preferences.js";
import { base64, filePicker } from "../sheets/files.js";
import { phrase } from "../words.js";

/** A text field grows sluggish beyond this, so a longer text is held, and neither shown nor saved. */
const MOST_SHOWN = 100_000;
const MOST_MEGABYTES = 20;
const MOST_EARLIER = 10;
const TYPING_PAUSE_MS = 450;

/** @param {string} name @returns {string} */
const saved = (name) => preferences.read(name, (text) => typeof text === "string") ?? "";

export class TextBox {
  /** @type {string | Blob} */
  #content = "";
  /** What was replaced, the latest first. @type {(string | Blob)[]} */
  #earlier;
  #chip = el("div", { class: "bar" });
  #back = roundButton(phrase("bringBack"), "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3", () =>
    this.#bringBack(),
  );
  #typing = 0;
  #name;
  #field;
  #onChange;

  /** @param {string} name To save it under. @param {string} title @param {string} placeholder @param {() => unknown} onChange */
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
      if (text.length <= MOST_SHOWN) return this.#setAside();
      event.preventDefault();
      this.take(new Blob([text]));
    });
    const picker = filePicker(phrase("openFile"), (file) => this.take(file));
    const top = el("div", { class: "bar" }, el("h2", {}, title), this.#back, picker);
    this.element = el("section", { "aria-label": title }, top, this.#field, this.#chip);
    this.#earlier = [saved(`${name}-earlier`)].filter(Boolean);
    this.#show(saved(name));
  }

  get isEmpty() {
    return !this.#content;
  }

  /** As Python takes a file. */
  async encoded() {
    const content = typeof this.#content === "string" ? new Blob([this.#content]) : this.#content;
    if (content.size <= MOST_MEGABYTES * 1e6) return base64(content);
    return Promise.reject({ kind: "malformed", message: phrase("tooLong", { megabytes: MOST_MEGABYTES }) });
  }

  /** @param {Blob} content A file, or text. One that isn't UTF-8 is held as it is, for Python to read. */
  async take(content) {
    const text = content.size > MOST_SHOWN ? undefined : await content.text();
    this.#setAside();
    this.#show(text === undefined || /\0|\ufffd/.test(text) ? content : text);
    this.#changed();
  }

  #setAside() {
    if (this.isEmpty) return;
    const others = this.#earlier.filter((content) => content !== this.#content);
    this.#earlier = [this.#content, ...others].slice(0, MOST_EARLIER);
  }

  /** They go round, so this loses nothing either. */
  #bringBack() {
    const [last, ...others] = this.#earlier;
    this.#earlier = [...others, this.#content].filter(Boolean);
    this.#show(last);
    this.#changed();
  }

  /** @param {string | Blob} content */
  #show(content) {
    const isText = typeof content === "string";
    [this.#content, this.#field.value] = [content, isText ? content : ""];
    [this.#field.hidden, this.#chip.hidden, this.#back.hidden] = [!isText, isText, !this.#earlier.length];
    const remove = pillButton(phrase("remove"), () => this.take(new Blob()).then(() => this.#field.focus()));
    setChildren(
      this.#chip,
      el("strong", {}, content instanceof File ? content.name : phrase("longText")),
      remove,
    );
  }

  #changed(pause = 0) {
    preferences.write(this.#name, typeof this.#content === "string" ? this.#content : "");
    preferences.write(`${this.#name}-earlier`, this.#earlier.find((each) => typeof each === "string") ?? "");
    this.#back.hidden = !this.#earlier.length;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(this.#onChange, pause);
  }
}
