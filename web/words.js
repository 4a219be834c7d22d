// Python's words, made ready to show.

import { bootData } from "./runtime/environment.js";

/** One of pygrid/page/phrases.py, or in the Workshop of workshop_phrases.py. @param {string} name @param {Record<string, unknown>} [values] */
export const phrase = (name, values = {}) =>
  bootData.phrases[name].replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/** Not on the way to the first board: `Intl` takes a while to load its data. @param {number} value */
export const number = (value) => value.toLocaleString(bootData.language).replace("-", "−");

/** Python's errors are clauses, as a command line wants them. @param {string} clause */
export const sentence = (clause) =>
  clause.replace(/^./, (first) => first.toUpperCase()).replace(/\P{STerm}$/u, `$&${phrase("fullStop")}`);
