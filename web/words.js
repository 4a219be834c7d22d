// Python's words, made ready to show.

import { bootData } from "./runtime/environment.js";

/**
 * One of pygrid/page/phrases.py, or in the Workshop of workshop_phrases.py.
 * @param {string} name
 * @param {Record<string, unknown>} [values]
 */
export const phrase = (name, values = {}) =>
  bootData.phrases[name].replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/**
 * Format a number for the page's language. Avoid this before the first board is shown, because `Intl` is slow
 * to load.
 * @param {number} value
 */
export const formatNumber = (value) => value.toLocaleString(bootData.language).replace("-", "−");

/**
 * Add a capital letter and a full stop to one of Python's error messages, which are written for the command
 * line.
 * @param {string} clause
 */
export const asSentence = (clause) =>
  clause.replace(/^./, (first) => first.toUpperCase()).replace(/\P{STerm}$/u, `$&${phrase("fullStop")}`);
