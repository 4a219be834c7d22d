// The editor's brush, and the controls that choose it: a colour or the eraser, and in Block Party a shape.

import { miniBoard } from "../board/paint.js";
import { el, icon, setChildren } from "../dom.js";
import { _ } from "../words.js";

/** @typedef {{color?: string, shape?: string}} Ink A tile keeps any property that is left out. */

export const ERASER = ".";
const ERASER_ICON = "m4 15 9.5-9.5a1.5 1.5 0 0 1 2 0l4 4a1.5 1.5 0 0 1 0 2L12 19H8zm5-5 6 6M12 19h8";

/** @param {Record<string, string>} names */
const translated = (names) =>
  Object.fromEntries(Object.entries(names).map(([letter, name]) => [letter, _(name)]));

export class Brush {
  #color = "R";
  #shape = "O";
  #hasShapes = false;
  /** @type {(() => void)[]} */
  #redraws = [];
  #layers = el(
    "select",
    { "aria-label": _("What the brush paints") },
    el("option", { value: "both" }, _("Paint both")),
    el("option", { value: "color" }, _("Colour only")),
    el("option", { value: "shape" }, _("Shape only")),
  );

  /**
   * @param {Record<string, string>} colors
   * @param {Record<string, string>} shapes Names, by letter.
   */
  constructor(colors, shapes) {
    this.colors = colors;
    this.shapes = shapes;
    const colorNames = { ...translated(colors), [ERASER]: _("eraser") };
    const colorRow = this.#swatches(_("Colour"), colorNames, "color", (color) =>
      color === ERASER ? icon(ERASER_ICON) : miniBoard(color, this.#hasShapes ? this.#shape : undefined),
    );
    const shapeRow = this.#swatches(_("Shape"), translated(shapes), "shape", (shape) =>
      miniBoard(this.#color === ERASER ? "W" : this.#color, shape),
    );
    this.shapeControls = el("div", { class: "shaping", hidden: true }, shapeRow, this.#layers);
    this.element = el("div", { class: "brush" }, colorRow, this.shapeControls);
    this.choose({});
  }

  /**
   * What a stroke paints with the current choices.
   * @returns {Ink}
   */
  get ink() {
    if (!this.#hasShapes || this.#color === ERASER) return { color: this.#color };
    const layers = this.#layers.value;
    return {
      color: layers === "shape" ? undefined : this.#color,
      shape: layers === "color" ? undefined : this.#shape,
    };
  }

  /** @param {boolean} hasShapes */
  showShapes(hasShapes) {
    if (hasShapes === this.#hasShapes) return;
    this.#hasShapes = hasShapes;
    this.shapeControls.hidden = !hasShapes;
    this.choose({});
  }

  /**
   * Select a colour, a shape or both, and redraw the swatches.
   * @param {Ink} ink
   */
  choose({ color, shape }) {
    this.#color = color ?? this.#color;
    this.#shape = shape ?? this.#shape;
    // Choosing a colour in "shape only" mode, or a shape in "colour only" mode, switches to painting both.
    if ((color && this.#layers.value === "shape") || (shape && this.#layers.value === "color"))
      this.#layers.value = "both";
    for (const redraw of this.#redraws) redraw();
  }

  /**
   * Return the ink for a key: a colour's letter, a shape's number, or Delete for the eraser.
   * @param {string} key
   * @returns {Ink | undefined}
   */
  inkFor(key) {
    if (key === "Delete" || key === "Backspace") return { color: ERASER };
    const shape = this.#hasShapes && Object.keys(this.shapes)[Number(key) - 1];
    if (shape) return { shape };
    return Object.hasOwn(this.colors, key.toUpperCase()) ? { color: key.toUpperCase() } : undefined;
  }

  /**
   * Create a row of radio buttons that choose the colour or the shape.
   * @param {string} legend
   * @param {Record<string, string>} names
   * @param {keyof Ink} layer
   * @param {(letter: string) => Element} draw
   */
  #swatches(legend, names, layer, draw) {
    const labels = Object.entries(names).map(([letter, name]) => {
      const onchange = () => this.choose({ [layer]: letter });
      const input = el("input", { type: "radio", name: `brush-${layer}`, "aria-label": name, onchange });
      const face = el("span");
      this.#redraws.push(() => {
        input.checked = letter === (layer === "color" ? this.#color : this.#shape);
        setChildren(face, draw(letter));
      });
      return el("label", { title: name }, input, face);
    });
    return el("div", { class: "swatches", role: "radiogroup", "aria-label": legend }, ...labels);
  }
}
