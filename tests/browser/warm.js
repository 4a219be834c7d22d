// Runs first in each document, and lends the running Python to a warm page: see warm.py.
(() => {
  /** The page sends a new worker its setup, Pyodide's scripts and the binaries: see web/runtime/worker.js. */
  const START_UP_MESSAGES = 3;

  /** The keeper tab, if it opened this tab for a warm test and its Python is free. */
  function findKeeper() {
    try {
      const { borrower } = opener.python;
      const isFree = !borrower || borrower.closed || borrower === window;
      return opener.options.isWarm && isFree ? opener : undefined;
    } catch {
      return undefined; // There is no opener, or it is another page.
    }
  }

  /** A worker lives as long as the window whose constructor made it, so the keeper's constructor is used. */
  function start(keeper, address, options) {
    const { python } = keeper;
    // An earlier worker is left over if its page closed while it was starting.
    if (python.worker) keeper.Worker.prototype.terminate.call(python.worker);
    python.worker = new keeper.Worker(`${address}`, options);
    const onFirstReply = ({ data }) => (python.isRunning = data === "started");
    python.worker.addEventListener("message", onFirstReply, { once: true });
  }

  /** Put Python back into English, and drop any reply that the previous page was still waiting for. */
  function reset(worker) {
    worker.onmessage = null;
    return new Promise((resolve) => {
      worker.addEventListener("message", function drop(event) {
        event.stopImmediatePropagation();
        if (!`${event.data}`.includes("no operation 'last'")) return;
        worker.removeEventListener("message", drop);
        resolve();
      });
      for (const request of [{ op: "language.use", catalog: null }, { op: "last" }])
        opener.Worker.prototype.postMessage.call(worker, JSON.stringify(request));
    });
  }

  /** Answer the page's start-up messages without passing them on. */
  function skipStartUp(worker) {
    const wasReset = reset(worker);
    let count = 0;
    worker.postMessage = () => {
      if (++count < START_UP_MESSAGES) return;
      delete worker.postMessage;
      wasReset.then(() => worker.dispatchEvent(new MessageEvent("message", { data: "started" })));
    };
  }

  function borrow(keeper, address, options) {
    const { python } = keeper;
    python.borrower = window;
    if (python.isRunning) skipStartUp(python.worker);
    else start(keeper, address, options);
    python.worker.terminate = function () {
      python.isRunning = false;
      keeper.Worker.prototype.terminate.call(this);
    };
    // A test may watch or break this window's `Worker.prototype`.
    return Object.setPrototypeOf(python.worker, Worker.prototype);
  }

  /** A running Python needs none of its files. So they come from the keeper's memory, and stay compressed. */
  function skipDownload({ python }) {
    const { fetch } = window;
    window.fetch = async (address, options) => {
      if (!`${address}`.includes("/python/")) return fetch(address, options);
      python.files[address] ??= await opener.fetch(address).then((response) => response.arrayBuffer());
      return new Response(python.files[address]);
    };
    window.DecompressionStream = new Proxy(TransformStream, { construct: () => new TransformStream() });
  }

  if (findKeeper()?.python.isRunning) skipDownload(opener);
  window.Worker = new Proxy(Worker, {
    construct(RealWorker, [address, options]) {
      const keeper = `${address}`.endsWith("/worker.js") && findKeeper();
      return keeper ? borrow(keeper, address, options) : new RealWorker(address, options);
    },
  });
})();
