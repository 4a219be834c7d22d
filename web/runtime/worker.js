// Runs Python in a worker. This is the only file that calls Pyodide.
//
// The page sends a Setup. The worker replies "restored" if it could start from its snapshot. Otherwise it replies
// "waiting", and the page sends Pyodide's two scripts and then the binaries. Requests follow. The worker replies
// to the binaries and to each request with a string. After a fatal error it sends {fault, detail}.

import * as snapshots from "./snapshot.js";

/**
 * @typedef {object} Setup
 * @property {boolean} isIOS
 * @property {string} abi
 * @property {"use" | "discard" | "make"} snapshot A worker that makes a snapshot does nothing else.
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

/**
 * Return an error handler that reports a fatal error to the page, and whose promise never settles.
 * @param {string} fault
 * @returns {(error: unknown) => Promise<never>}
 */
const failWith = (fault) => (error) => new Promise(() => postMessage({ fault, detail: String(error) }));

self.onmessage = async (/** @type {MessageEvent<Setup>} */ { data: setup }) => {
  if (setup.isIOS) disableWasmGC();
  const saved = setup.snapshot === "use" ? await loadSnapshot() : await snapshots.discard();
  if (saved) {
    await start(setup, ...saved).catch(failWith("unstarted"));
    return postMessage("restored");
  }
  // The scripts load while the page is still downloading the binaries.
  self.onmessage = ({ data: sources }) => {
    const scripts = importBoth(sources).catch(failWith("unstarted"));
    self.onmessage = async ({ data: binaries }) => {
      const pyodide = await start(setup, await scripts, binaries).catch(failWith("unstarted"));
      if (setup.snapshot === "make") {
        pyodide.runPython(IMPORT_EVERYTHING);
        await snapshots
          .save([...sources, ...binaries], /** @type {Bytes} */ (pyodide.makeMemorySnapshot()))
          .catch(failWith("unstarted"));
      }
      postMessage("started");
    };
  };
  postMessage("waiting");
};

/** Return the scripts, the binaries and the memory of the snapshot, or undefined if it can't be used. */
function loadSnapshot() {
  const scripts = snapshots.loadFiles(0, 1).then(importBoth);
  return Promise.all([scripts, snapshots.loadFiles(2, 3, 4), snapshots.loadMemory()]).catch(() => undefined);
}

/** @param {Bytes[]} sources */
const importBoth = (sources) => /** @type {Promise<Scripts>} */ (Promise.all(sources.map(importScript)));

/** @param {Bytes} script */
function importScript(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/**
 * Start Python, from the snapshot in `memory` if there is one, and begin handling requests.
 * @param {Setup} setup
 * @param {Scripts} scripts
 * @param {Bytes[]} binaries
 * @param {Uint8Array} [memory]
 */
async function start(setup, [{ loadPyodide }, { default: createPyodideModule }], binaries, memory) {
  const [wasm, stdlib, core] = binaries;
  patchLoader(wasm, stdlib);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: { abi_version: setup.abi }, packages: {} }),
    _loadSnapshot: memory,
    _makeSnapshot: setup.snapshot === "make",
  });
  pyodide.FS.writeFile("/core.zip", core);
  const handle = pyodide.runPython(IMPORT_HANDLER);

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
  return pyodide;
}

/**
 * Make Pyodide's loader use the files that the page has verified, and report its errors. By itself the loader
 * fetches its own files, and after most failures it only logs the error and waits for ever.
 * @param {Bytes} wasm
 * @param {Bytes} stdlib
 */
function patchLoader(wasm, stdlib) {
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(wasm, imports).catch((error) =>
      // The file has been verified, so a compile error means that the browser lacks a WebAssembly feature.
      failWith(error instanceof WebAssembly.CompileError ? "unsupported" : "unstarted")(error),
    );
  self.onunhandledrejection = (event) => {
    event.preventDefault();
    failWith("unstarted")(event.reason);
  };
}

/**
 * Stop Pyodide from using WebAssembly's garbage collection, which crashes the tab on iOS 18 (pyodide#5428,
 * #5670). Pyodide uses it in two small modules, and has a fallback for when they fail to compile.
 */
function disableWasmGC() {
  const refusal = new WebAssembly.CompileError("withheld");
  WebAssembly.compile = () => Promise.reject(refusal); // The loader compiles nothing else this way.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [code]) {
      if (new TextDecoder().decode(code).includes("trampoline_call")) throw refusal;
      return new Module(code);
    },
  });
}
