// Shows Home, which pygrid/page/home.py describes. Until Python answers, it shows Home as it last was.

/** @import { App } from "../main.js" */
/** @import { Block, Home } from "../runtime/api.js" */
import { el } from "../dom.js";
import { today } from "../game/session.js";
import { showError } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as lastFrame from "../runtime/last-frame.js";
import * as version1 from "../runtime/migrate-v1.js";
import { updateBlocks } from "../sheets/blocks.js";

export class HomeScreen {
  #content = el("div", { class: "home-content" });
  #heading = el("h1", { class: "visually-hidden", tabindex: -1 }, "pygrid");
  #element = el("main", { class: "home" }, this.#heading, this.#content);
  #request = new AbortController();
  #isWorking = false;
  #isOutdated = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Show Home until the signal aborts.
   * @param {AbortSignal} signal
   */
  enter(signal) {
    signal.addEventListener("abort", () => {
      this.#request.abort();
      this.#element.remove();
    });
    const cached = lastFrame.loadHome();
    try {
      this.#draw((cached?.day === today() ? cached.blocks : cached?.laterBlocks) ?? bootData.home);
    } catch {
      this.#draw(bootData.home); // Another release wrote the cache.
    }
    document.body.append(this.#element);
    document.documentElement.dataset.painted ??= "";
    this.#heading.focus();
    this.#app.session.hide().then(() => (signal.aborted ? undefined : this.refresh()));
  }

  /**
   * Ask Python for Home again, and cache it, so that Home is right as soon as it is shown. Today's boards are
   * dealt only while Home is in view.
   */
  async refresh() {
    this.#isOutdated = true;
    if (this.#isWorking) return;
    this.#isWorking = true;
    await version1.migrating;
    while (this.#isOutdated) {
      this.#isOutdated = false;
      await this.#fetch().catch(showError);
    }
    this.#isWorking = false;
  }

  async #fetch() {
    const request = new AbortController();
    this.#request = request;
    const onUpdate = (/** @type {Home} */ home) => {
      lastFrame.saveHome(home);
      if (this.#element.isConnected) this.#draw(home.blocks);
      if (!this.#element.isConnected || this.#isOutdated) request.abort();
    };
    const options = { signal: request.signal, onUpdate };
    onUpdate(await this.#app.engine.call("home.show", { today: today() }, options));
  }

  /** @param {Block[]} blocks */
  #draw(blocks) {
    updateBlocks(this.#content, blocks, this.#app);
  }
}
