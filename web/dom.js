// Helpers for building the page. Text is always inserted as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

export const CLOSE_ICON = "m6 6 12 12M18 6 6 18";
export const BACK_ICON = "M19 12H5m6-6-6 6 6 6";
export const PREVIOUS_ICON = "m14 6-6 6 6 6";
export const NEXT_ICON = "m10 6 6 6-6 6";
export const PLAY_ICON = "M8 5.5v13l10.5-6.5z";
export const TICK_ICON = "m5 12.5 4.5 4.5L19 7.5";
export const UNDO_ICON = "M9 5 4.5 9.5 9 14M5 9.5h10a5 5 0 0 1 0 10h-4";

/**
 * Create an HTML element. An attribute named `on…` adds a listener, and an attribute that is false or null is
 * left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/**
 * Create an SVG element, in the same way as `el`.
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Give an element its attributes, listeners and children, and return the element.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return setChildren(element, ...children);
}

/**
 * Replace an element's children, leaving out any that are false or null, and return the element.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  const shown = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Set an attribute, or remove it if the value is null or undefined.
 * @param {Element} element @param {string} name @param {string | number | null} [value]
 */
export function setAttribute(element, name, value) {
  if (value == null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/**
 * Return whether an event's target is a field that takes typed input.
 * @param {EventTarget | null} target
 */
export const isTyping = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=radio], [type=range])");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Create a rounded button with a text label.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [kind] An extra CSS class, such as "primary".
 */
export const pillButton = (label, onclick, kind = "") =>
  el("button", { type: "button", class: `pill ${kind}`, onclick: () => onclick() }, label);

/**
 * Create a decorative icon.
 * @param {string} path An SVG path, which is stroked in a square of 24 by 24 units.
 */
export const icon = (path) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));

/**
 * Create a button that shows only an icon. Screen readers read its `name`.
 * @param {string} name
 * @param {string} path
 * @param {() => unknown} onClick
 */
export const roundButton = (name, path, onClick) =>
  el("button", { type: "button", class: "round", "aria-label": name, onclick: () => onClick() }, icon(path));
