// The only file that knows Pyodide. It is sent a Setup, Pyodide's loader and module, the binaries, then requests.
// It answers the binaries and each request with a string, or dies with {fault, detail}.

import * as snapshots from "./snapshot.js";

/**
 * @typedef {object} Setup
 * @property {boolean} isIOS
 * @property {string} abi
 * @property {"use" | "discard" | "make"} snapshot A worker that makes one does nothing else.
 *
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {[typeof import("pyodide"), {default: any}]} Scripts
 */

const IMPORT_HANDLER = `
import sys
sys.path.insert(0, "/core.zip")
from pygrid.api import all_operations, handle
handle`;
const IMPORT_EVERYTHING = "all_operations()";

/** @param {string} fault @returns {(error: unknown) => Promise<never>} */
const failWith = (fault) => (error) => new Promise(() => postMessage({ fault, detail: String(error) }));

self.onmessage = (/** @type {MessageEvent<Setup>} */ { data: setup }) => {
  if (setup.isIOS) withholdWasmGC();
  // Each loads while the page is still fetching the rest.
  const memory = setup.snapshot === "use" ? snapshots.load() : snapshots.discard();
  self.onmessage = ({ data: sources }) => {
    const scripts = /** @type {Promise<Scripts>} */ (Promise.all(sources.map(load))).catch(
      failWith("unstarted"),
    );
    self.onmessage = async ({ data: binaries }) =>
      postMessage(
        await start(setup, await scripts, binaries, (await memory) ?? undefined).catch(failWith("unstarted")),
      );
  };
};

/** @param {Bytes} script */
function load(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {Setup} setup @param {Scripts} scripts @param {Bytes[]} binaries @param {Uint8Array} [memory] */
async function start(setup, [{ loadPyodide }, { default: createPyodideModule }], binaries, memory) {
  const [wasm, stdlib, core] = binaries;
  supplyLoader(wasm, stdlib);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: { abi_version: setup.abi }, packages: {} }),
    _loadSnapshot: memory,
    _makeSnapshot: setup.snapshot === "make",
  });
  pyodide.FS.writeFile("/core.zip", core);
  const handle = pyodide.runPython(IMPORT_HANDLER);
  if (setup.snapshot === "make") {
    pyodide.runPython(IMPORT_EVERYTHING);
    await snapshots.store(pyodide.makeMemorySnapshot());
  }

  self.onmessage = ({ data: request }) => {
    try {
      postMessage(handle(request));
    } catch (error) {
      // Python survives its own exceptions. Anything else has left it in an unknown state.
      if (!(error instanceof pyodide.ffi.PythonError)) throw error;
      console.error(error.message);
      postMessage(JSON.stringify({ bug: error.message }));
    }
  };
  return memory ? "restored" : "started";
}

/**
 * Pyodide's loader insists on fetching its own files, and when it fails it mostly logs or leaks the
 * error and waits for ever. So hand it the files that were checked, and listen in.
 * @param {Bytes} wasm @param {Bytes} stdlib
 */
function supplyLoader(wasm, stdlib) {
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(wasm, imports).catch((error) =>
      // The file is sound, so a browser that can't compile it lacks some part of WebAssembly.
      failWith(error instanceof WebAssembly.CompileError ? "unsupported" : "unstarted")(error),
    );
  self.onunhandledrejection = (event) => {
    event.preventDefault();
    failWith("unstarted")(event.reason);
  };
}

/**
 * On iOS 18, WebAssembly's garbage collection crashes the tab (pyodide#5428, #5670). Pyodide uses it in two
 * small modules, and does without them where they won't compile: so here they won't.
 */
function withholdWasmGC() {
  const refusal = new WebAssembly.CompileError("withheld");
  WebAssembly.compile = () => Promise.reject(refusal); // The loader compiles nothing else this way.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [code]) {
      if (new TextDecoder().decode(code).includes("trampoline_call")) throw refusal;
      return new Module(code);
    },
  });
}
