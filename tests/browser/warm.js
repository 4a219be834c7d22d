// Runs first in each document of a warm context, and lends it the running Python: see warm.py.
(() => {
  /** The page sends a new worker its setup, Pyodide's scripts and the binaries: see web/runtime/worker.js. */
  const START_UP_MESSAGES = 3;

  /** The keeper tab, if this is the first document to ask it for Python. */
  function findKeeper() {
    try {
      return opener?.python?.isAvailable ? opener : undefined;
    } catch {
      return undefined; // The opener has another origin.
    }
  }

  /** Python has started already, so answer the page's start-up messages without passing them on. */
  function skipStartUp(worker) {
    let count = 0;
    worker.postMessage = () => {
      if (++count < START_UP_MESSAGES) return;
      delete worker.postMessage;
      worker.dispatchEvent(new MessageEvent("message", { data: "started" }));
    };
  }

  function borrow(keeper, address, options) {
    const { python } = keeper;
    python.isAvailable = false;
    // A worker lives as long as the window whose constructor made it.
    if (python.worker) skipStartUp(python.worker);
    else python.worker = new keeper.Worker(`${address}`, options);
    // A test may watch or break this window's `Worker.prototype`.
    return Object.setPrototypeOf(python.worker, Worker.prototype);
  }

  window.Worker = new Proxy(Worker, {
    construct(RealWorker, [address, options]) {
      const keeper = `${address}`.endsWith("/worker.js") && findKeeper();
      return keeper ? borrow(keeper, address, options) : new RealWorker(address, options);
    },
  });
})();
