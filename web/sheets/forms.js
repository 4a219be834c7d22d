// Draws forms: the settings, the options of a custom game, and the field that opens a pasted link.

/** @import { App } from "../main.js" */
/** @import { Field, Form, Opener } from "../runtime/api.js" */
import { el, setChildren } from "../dom.js";
import { openAddress } from "../game/address.js";
import { showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { goToScreen } from "../screens.js";
import { changeSettings, settings } from "../settings.js";
import { _, asSentence } from "../words.js";
import { errorLine, radioGroup, stepper, textField, toggle } from "./controls.js";

/**
 * Create the control for a field: a text field, a stepper, radio buttons or a switch.
 * @param {Field} block
 */
export function drawField({ name, label, detail = "", options, range, placeholder, limit }) {
  if (placeholder)
    return textField(label, {
      placeholder,
      "data-name": name,
      "data-most": limit?.[0],
      "data-too-long": limit?.[1],
    });
  const element = range
    ? stepper(label, range[1], range[0], range[2]).element
    : options
      ? radioGroup(label, options, Object.keys(options)[0])
      : toggle(label, detail, false);
  element.classList.toggle("stacked", Object.values(options ?? {}).join("").length > 60);
  for (const input of element.querySelectorAll("input")) input.dataset.name = name;
  return element;
}

/**
 * Create a form. With `deals`, it remembers its values and deals a game. Otherwise it edits the settings.
 * @param {Form} block
 * @param {Element[]} fields
 * @param {App} app
 */
export function drawForm({ preference, deals, then }, fields, app) {
  const { session, run } = app;
  const problem = errorLine();
  const button = el("button", { class: "pill primary" }, _("Start game"));
  const element = el(
    "form",
    { onsubmit, onchange: () => deals && setChildren(problem), oninput },
    ...fields,
    problem,
    deals && button,
  );
  const inputs = [...element.querySelectorAll("input")];
  setValues(inputs, deals ? (preferences.read(preference) ?? {}) : settings);

  const initial = valuesOf(inputs);

  /**
   * Store the setting that changed. A text that is too long leaves the setting as it was.
   * @param {Event} event
   */
  function oninput({ target }) {
    const { value, dataset } = /** @type {HTMLInputElement} */ (target);
    const { name = "", most, tooLong } = dataset;
    const isTooLong = [...value.trim()].length > Number(most);
    setChildren(problem, isTooLong && tooLong);
    if (isTooLong) /** @type {Element} */ (target).closest("label")?.after(problem);
    if (!deals) changeSettings({ [name]: (isTooLong ? initial : valuesOf(inputs))[name] });
    if (then) run(then);
  }

  /**
   * Deal a game. The sheet stays open until that succeeds, so that an error appears beside the fields.
   * @param {SubmitEvent} event
   */
  async function onsubmit(event) {
    event.preventDefault();
    if (!deals || button.ariaBusy) return;
    const [values, controller] = [valuesOf(inputs), new AbortController()];
    preferences.write(preference, values);
    element.closest("dialog")?.addEventListener("close", () => controller.abort());
    setChildren(button, _("Dealing…")).ariaBusy = "true";
    await session.queue.add(() =>
      session
        .perform({ do: "deal", request: { ...deals, ...values } }, controller)
        .then(() => void goToScreen(app, "game"), showRefusal),
    );
    setChildren(button, _("Start game")).ariaBusy = null;
  }

  /** @param {any} error */
  function showRefusal(error) {
    if (error.kind) setChildren(problem, asSentence(error.message)).scrollIntoView({ block: "nearest" });
    else showError(error);
  }
  return element;
}

/**
 * Fill in the inputs by name. If that chooses a radio button in a collapsed section, open the section.
 * @param {HTMLInputElement[]} inputs
 * @param {Record<string, any>} values
 */
function setValues(inputs, values) {
  for (const input of inputs) {
    const value = values[input.dataset.name ?? ""];
    if (input.type === "number" || input.type === "text") input.value = value ?? input.value;
    else if (input.type === "checkbox") input.checked = value;
    else if (!input.checked && `${value}`.split(",").includes(input.value)) {
      input.checked = true;
      input.closest("details")?.setAttribute("open", "");
    }
  }
}

/**
 * Return the inputs' values by name. Radio groups that share a name have their values joined by commas.
 * @param {HTMLInputElement[]} inputs
 */
function valuesOf(inputs) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const { type, value, valueAsNumber, checked, dataset } of inputs) {
    const { name = "" } = dataset;
    if (type === "text") values[name] = value;
    else if (type !== "radio") values[name] = type === "number" ? valueAsNumber : checked;
    else if (checked) values[name] = name in values ? `${values[name]},${value}` : value;
  }
  return values;
}

/**
 * Create a form that opens a pasted link. It helps where there is no address bar, or where the link points to
 * another copy of pygrid.
 * @param {Opener} block
 * @param {App} app
 */
export function drawLinkForm({ label, button }, app) {
  const input = textField(label, { required: true, autocapitalize: "off" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    // The text may be a whole message, in which the link is longer than any hashtag.
    const [whole, ...tails] = (input.querySelector("input")?.value ?? "").trim().split("#");
    const firstWord = (/** @type {string} */ text) => text.split(/\s/)[0];
    tails.sort((one, other) => firstWord(other).length - firstWord(one).length);
    openAddress(app, `#${tails[0] ?? whole}`);
  }
  return el("form", { class: "opener", onsubmit }, input, el("button", { class: "pill" }, button));
}
