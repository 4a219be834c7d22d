// Fields whose values are kept as a preference: the settings, and the numbers of a custom game.

/** @import { App } from "../main.js" */
/** @import { Field, Form, Opener } from "../runtime/api.js" */
import { el, setChildren } from "../dom.js";
import { follow } from "../game/address.js";
import { showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { changeSettings, settings } from "../settings.js";
import { asSentence, phrase } from "../words.js";
import { choice, stepper, textField, toggle } from "./controls.js";
import { closeSheet } from "./dialog.js";

/** @param {Field} block */
export function field({ name, label, detail = "", options, range, placeholder, limit }) {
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
      ? choice(label, options, Object.keys(options)[0])
      : toggle(label, detail, false);
  element.classList.toggle("stacked", Object.values(options ?? {}).join("").length > 60);
  for (const input of element.querySelectorAll("input")) input.dataset.name = name;
  return element;
}

/** @param {Form} block @param {Element[]} fields @param {App} app */
export function form({ preference, deals, then }, fields, { session, run }) {
  const problem = el("p", { class: "problem", role: "alert" });
  const button = el("button", { class: "pill primary" }, phrase("deal"));
  const element = el(
    "form",
    { onsubmit, onchange: () => deals && setChildren(problem), oninput },
    ...fields,
    problem,
    deals && button,
  );
  const inputs = [...element.querySelectorAll("input")];
  restore(inputs, deals ? (preferences.read(preference) ?? {}) : settings);

  const initial = valuesOf(inputs);

  /** Only the field that changed is stored. A text that is too long leaves the setting as it was. @param {Event} event */
  function oninput({ target }) {
    const { value, dataset } = /** @type {HTMLInputElement} */ (target);
    const { name = "", most, tooLong } = dataset;
    const isTooLong = [...value.trim()].length > Number(most);
    setChildren(problem, isTooLong && tooLong);
    if (isTooLong) /** @type {Element} */ (target).closest("label")?.after(problem);
    if (!deals) changeSettings({ [name]: (isTooLong ? initial : valuesOf(inputs))[name] });
    if (then) run(then);
  }

  /** It deals while the sheet is open, so that a refusal stands beside its cause. @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (!deals || button.ariaBusy) return;
    const [values, stop] = [valuesOf(inputs), new AbortController()];
    preferences.write(preference, values);
    element.closest("dialog")?.addEventListener("close", () => stop.abort());
    setChildren(button, phrase("dealing")).ariaBusy = "true";
    await session.queue.add(() =>
      session.send({ do: "deal", request: { ...deals, ...values } }, stop).then(closeSheet, refuse),
    );
    setChildren(button, phrase("deal")).ariaBusy = null;
  }

  /** @param {any} error */
  function refuse(error) {
    if (error.kind) setChildren(problem, asSentence(error.message)).scrollIntoView({ block: "nearest" });
    else showError(error);
  }
  return element;
}

/** @param {HTMLInputElement[]} inputs @param {Record<string, any>} values */
function restore(inputs, values) {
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

/** @param {HTMLInputElement[]} inputs */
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

/** @param {Opener} block @param {App} app */
export function opener({ label, button }, app) {
  const field = textField(label, { required: true, autocapitalize: "off" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    closeSheet();
    follow(app, `#${field.querySelector("input")?.value.trim().split("#").pop()}`);
  }
  return el("form", { class: "opener", onsubmit }, field, el("button", { class: "pill" }, button));
}
