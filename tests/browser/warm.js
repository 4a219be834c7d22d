// Runs first in each document, and lends the running Python to a warm page: see warm.py.
(() => {
  /** Return the keeper tab, if it opened this tab. */
  function findKeeper() {
    try {
      return opener.python && opener;
    } catch {
      return undefined; // There is no opener, or it has another origin.
    }
  }

  const keeper = findKeeper();

  function canBorrow() {
    const borrower = keeper?.python.borrower;
    return keeper?.options.isWarm && (!borrower || borrower.closed || borrower === window);
  }

  /** A worker lives as long as the window whose constructor made it, so the keeper's constructor is used. */
  function start(address, options) {
    const { python } = keeper;
    // An earlier worker is left over if its page closed while it was starting.
    if (python.worker) keeper.Worker.prototype.terminate.call(python.worker);
    python.worker = new keeper.Worker(`${address}`, options);
    python.worker.addEventListener("message", ({ data }) => {
      if (data === "started") python.isRunning = true;
    });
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
        keeper.Worker.prototype.postMessage.call(worker, JSON.stringify(request));
    });
  }

  /** Answer the page's setup message as a worker with a snapshot does: see web/runtime/worker.js. */
  function skipStartUp(worker) {
    const wasReset = reset(worker);
    worker.postMessage = () => {
      delete worker.postMessage;
      wasReset.then(() => worker.dispatchEvent(new MessageEvent("message", { data: "restored" })));
    };
  }

  function borrow(address, options) {
    const { python } = keeper;
    python.borrower = window;
    if (python.isRunning) skipStartUp(python.worker);
    else start(address, options);
    python.worker.terminate = function () {
      python.isRunning = false;
      keeper.Worker.prototype.terminate.call(this);
    };
    // A test may watch or break this window's `Worker.prototype`.
    return Object.setPrototypeOf(python.worker, Worker.prototype);
  }

  /** A running Python needs none of its files. So they come from the keeper's memory, and stay compressed. */
  function skipDownload() {
    const { python } = keeper;
    const { fetch, DecompressionStream } = window;
    window.fetch = async (address, options) => {
      const isBank = `${address}`.includes("/bank-"); // A bank comes later, and is really read.
      if (isBank) window.DecompressionStream = DecompressionStream;
      if (isBank || !`${address}`.includes("/python/")) return fetch(address, options);
      python.files[address] ??= await keeper.fetch(address).then((response) => response.arrayBuffer());
      return new Response(python.files[address]);
    };
    window.DecompressionStream = new Proxy(TransformStream, { construct: () => new TransformStream() });
  }

  /** Show the time that `Player.set_time` has set, if it has been called. Timers run as usual. */
  function followKeepersClock() {
    const { now } = Date;
    Date.now = () => keeper.options.now ?? now();
    window.Date = new Proxy(Date, {
      construct: (RealDate, values) => new RealDate(...(values.length ? values : [Date.now()])),
    });
  }

  if (keeper) followKeepersClock();
  if (canBorrow() && keeper.python.isRunning) skipDownload();
  window.Worker = new Proxy(Worker, {
    construct(RealWorker, [address, options]) {
      const isPython = `${address}`.endsWith("/worker.js");
      return isPython && canBorrow() ? borrow(address, options) : new RealWorker(address, options);
    },
  });
})();
