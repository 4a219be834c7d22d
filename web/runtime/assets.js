// The addresses of Python's files and of the banks. This file only declares the types: the build replaces it with the real
// values.

/** @typedef {{url: string, size: number, sha256: string}} Download A compressed file. */

/**
 * Pyodide's two scripts, and the three binary files, all deflated.
 * @type {Record<"loader" | "module" | "wasm" | "stdlib" | "core", Download>}
 */
export const DOWNLOADS = Object.create(null);

/**
 * The same files in Brotli, if the build made them.
 * @type {typeof DOWNLOADS | null}
 */
export const BROTLI_DOWNLOADS = Object.create(null);

/**
 * Each game's bank of puzzles.
 * @type {Record<string, Download>}
 */
export const BANKS = Object.create(null);

/**
 * The address of the worker's script.
 * @type {string}
 */
export const WORKER = "";

/**
 * The version of Pyodide's binary interface.
 * @type {string}
 */
export const ABI = "";
