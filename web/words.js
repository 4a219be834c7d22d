// Translates the page's own texts. Write each text in English where it is used, as a string literal inside
// one of these functions, and `python3 build.py words` adds it to the catalogues.

import { bootData } from "./runtime/environment.js";

/** This separates a context from its text, as in pygrid/words.py. */
const CONTEXT_END = "\x04";

/**
 * Return a text in the page's language, with each `{name}` replaced by its value.
 * @param {string} text
 * @param {Record<string, unknown>} [values]
 */
export const _ = (text, values = {}) =>
  (translationOf(text) ?? text).replace(/\{(\w+)\}/g, (_placeholder, name) => `${values[name]}`);

/**
 * Translate a text whose English has another meaning elsewhere. The context tells translators which is meant.
 * @param {string} context
 * @param {string} text
 */
export const pgettext = (context, text) => translationOf(context + CONTEXT_END + text) ?? text;

/**
 * Return the catalogue's entry for a key, if there is one. An English page has no catalogue.
 * @param {string} key
 */
const translationOf = (key) => bootData.catalog?.texts[key]?.[0];

/**
 * Format a whole number as `number_text` in pygrid/words.py does.
 * @param {number} value
 */
export function formatNumber(value) {
  const { separator = ",", separatedFrom = 1000 } = bootData.catalog?.formats ?? {};
  return `${value}`
    .replace(/\B(?=(\d{3})+$)/g, Math.abs(value) < separatedFrom ? "" : separator)
    .replace("-", "−");
}

/**
 * Add a capital letter and a full stop to one of Python's error messages, which are written for the command
 * line.
 * @param {string} clause
 */
export const asSentence = (clause) => {
  const fullStop = pgettext("the end of a sentence", ".");
  return clause.replace(/^./, (first) => first.toUpperCase()).replace(/\P{STerm}$/u, `$&${fullStop}`);
};
