// Where the runtime's files are. The build writes this module anew; here it only states the types.

/** @typedef {{url: string, size: number, sha256: string}} Download A deflated file. */

/** Pyodide's two scripts, then its binaries. @type {Record<"loader" | "module" | "wasm" | "stdlib" | "core", Download>} */
export const DOWNLOADS = Object.create(null);

/** @type {string} */
export const WORKER = "";

/** The version of Pyodide's binary interface. @type {string} */
export const ABI = "";
