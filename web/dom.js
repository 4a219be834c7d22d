// Small helpers for building the page. Text always goes in as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. An attribute named `on…` is a listener; one that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children, leaving out those that are false or null.
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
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

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] such as "primary" */
export const pill = (label, onclick, kind = "") =>
  el("button", { type: "button", class: `pill ${kind}`, onclick: () => onclick() }, label);

/** @param {string} path Drawn with a round pen on a 24 by 24 square. */
export const icon = (path) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));

/** A button that shows only an icon. @param {string} name @param {string} path @param {() => unknown} act */
export const roundButton = (name, path, act) =>
  el("button", { type: "button", class: "round", "aria-label": name, onclick: () => act() }, icon(path));
