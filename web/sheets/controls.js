// The form controls that sheets use.

import { el, roundButton } from "../dom.js";
import { _ } from "../words.js";

/**
 * Create an on/off switch with a label.
 * @param {string} label
 * @param {string} detail
 * @param {boolean} checked
 * @param {(on: boolean) => void} [onChange]
 */
export function toggle(label, detail, checked, onChange) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange: () => onChange?.(input.checked),
  });
  return el(
    "label",
    { class: "field" },
    el("span", {}, label, " ", detail && el("small", {}, detail)),
    input,
  );
}

/**
 * Create a labelled field for one line of text, in any writing direction.
 * @param {string} label
 * @param {Record<string, unknown>} attributes The attributes of the <input>.
 */
export const textField = (label, attributes) =>
  el(
    "label",
    { class: "field" },
    el("span", {}, label),
    el("input", { class: "text", dir: "auto", ...attributes }),
  );

let radioGroups = 0;

/**
 * Create a group of radio buttons. They stand side by side, or in a column if the class `stacked` is added.
 * @param {string} legend
 * @param {Record<string, string>} labels The label of each value.
 * @param {string} chosen
 * @param {(value: string) => void} [onChange]
 */
export function radioGroup(legend, labels, chosen, onChange) {
  const name = `choice-${++radioGroups}`;
  const options = Object.entries(labels).map(([value, label]) => {
    const input = el("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onChange?.(value),
    });
    return el("label", {}, input, el("span", {}, label));
  });
  return el("fieldset", { class: "choice" }, el("legend", {}, legend), el("div", {}, ...options));
}

/**
 * Create a field for a whole number, with − and + buttons. Return both the input and the whole element.
 * @param {string} label
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function stepper(label, value, min, max) {
  const input = el("input", {
    type: "number",
    inputmode: "numeric",
    "aria-label": label,
    required: true,
    value,
    min,
    max,
  });
  /** @param {string} name @param {number} change @param {string} path */
  const step = (name, change, path) =>
    roundButton(name, path, () => {
      input.valueAsNumber = Math.max(min, Math.min(max, (input.valueAsNumber || min) + change));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    });
  const controls = el(
    "div",
    { class: "stepper" },
    step(_("{name}: less", { name: label }), -1, "M7 12h10"),
    input,
    step(_("{name}: more", { name: label }), 1, "M7 12h10M12 7v10"),
  );
  return { input, element: el("div", { class: "field" }, el("span", {}, label), controls) };
}

/** Create an empty paragraph for an error message. Screen readers announce the message at once. */
export const errorLine = () => el("p", { class: "problem", role: "alert" });

/** Create an empty paragraph for the outcome of an action, such as "Copied." */
export const statusLine = () => el("p", { class: "note", role: "status" });
