// The lab. It runs a contest's input through the judge, shows the exact output, and finds the first place
// where the user's own output differs.

/** @import { App } from "../main.js" */
/** @import { CallOptions } from "../runtime/engine.js" */
/** @import { Judged, Judging } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { announce, showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { drawBlock } from "../sheets/blocks.js";
import { errorLine, radioGroup, statusLine } from "../sheets/controls.js";
import { closeSheet, openSheet } from "../sheets/dialog.js";
import { downloadFile } from "../sheets/files.js";
import { siteAddress } from "../sheets/share.js";
import { _, asSentence, pgettext } from "../words.js";
import { CaseViewer } from "./case-viewer.js";
import { copyAndDescribe } from "./helpers.js";
import { TextBox } from "./text-box.js";

const SHOWN_LINES = 400;

export class Lab {
  corner = pillButton(pgettext("of a programming contest", "Problems"), async () =>
    openSheet(pgettext("of a programming contest", "Problems"), await this.#problemList()),
  );
  /** The input that was last sent to Python, and the key under which Python caches it. */
  #sent = { key: "", data: "" };
  /**
   * The judge's result, or undefined if the input has changed since.
   * @type {Judged | undefined}
   */
  #judged;
  #runs = 0;
  #running = new AbortController();
  #comparing = new AbortController();
  #input = new TextBox("lab", _("Input"), _("Paste or drop a contest input"), () => {
    this.#viewer.place = { case: 1, step: 0 };
    this.#run();
  });
  #userOutput = new TextBox("lab-output", _("Your output"), _("Paste your program's output"), () =>
    this.#compare(),
  );
  #viewer = new CaseViewer(
    (index, options) =>
      this.#queryJudged((key) => this.#app.engine.call("lab.step", { key, ...index }, options), options),
    () => this.#share(),
  );
  #status = el("div", { class: "bar note" });
  #errorText = errorLine();
  #verdict = el("div", { class: "verdict", role: "status" });
  #output = el("pre", {
    class: "text code",
    tabindex: 0,
    role: "region",
    "aria-label": _("Exact output"),
  });
  #outputNote = statusLine();
  #outputSection = el(
    "section",
    { "aria-label": _("Output") },
    el(
      "div",
      { class: "bar" },
      el("h2", {}, _("Output")),
      pillButton(_("Copy"), async () =>
        setChildren(this.#outputNote, await copyAndDescribe(this.#judged?.output ?? "")),
      ),
      pillButton(_("Download"), () =>
        downloadFile(`${this.#judged?.problem}.out`, this.#judged?.output ?? ""),
      ),
    ),
    this.#output,
    this.#outputNote,
  );
  #welcome = el("section", { "aria-label": pgettext("of a programming contest", "Problems") });
  element = el("div", { class: "lab" }, this.#input.element, this.#userOutput.element, this.#welcome);
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#input.element.append(this.#status, this.#errorText);
    this.#userOutput.element.append(this.#verdict);
    this.element.append(this.#viewer.element, this.#outputSection);
    this.#viewer.place =
      preferences.read("lab-place", (at) => at.case > 0 && at.step >= 0) ?? this.#viewer.place;
    addEventListener("pagehide", () => this.#judged && preferences.write("lab-place", this.#viewer.place));
    this.#show(undefined);
  }

  /** @param {string} [link] The link of a shared case, to load as the input. */
  enter(link) {
    if (link) this.#load(this.#app.engine.call("lab.linked", { link }));
    if (this.#judged?.cases) this.#viewer.goTo(this.#viewer.place);
    else this.#run(true);
    if (!this.#welcome.hasChildNodes())
      this.#problemList().then((problems) => setChildren(this.#welcome, problems), showError);
  }

  leave() {
    this.#running.abort();
    this.#viewer.stop();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.#judged?.cases) this.#viewer.onKey(event);
  }

  /**
   * Put dropped or pasted content in the box that it was aimed at. The default is the input box.
   * @param {Blob} content
   * @param {EventTarget | null} target
   */
  receive(content, target) {
    const isOutput = target instanceof Node && this.#userOutput.element.contains(target);
    return (isOutput ? this.#userOutput : this.#input).setContent(content);
  }

  /**
   * Replace the input with a text from Python.
   * @param {Promise<string>} text
   */
  #load(text) {
    closeSheet();
    text.then((input) => this.#input.setContent(new Blob([input])), showError);
  }

  /** Return an element with each problem's statement and its example inputs. */
  async #problemList() {
    const { engine } = this.#app;
    const problems = await engine.call("lab.problems", {});
    const page = el("div", { class: "statement" });
    const show = (/** @type {string} */ chosen) => {
      const { name: problem, statement, examples } = problems[Number(chosen)];
      const cards = Object.entries(examples).map(([name, aim]) => {
        const onclick = () => this.#load(engine.call("lab.example", { problem, name }));
        return el("button", { type: "button", class: "card", onclick }, aim);
      });
      setChildren(
        page,
        ...statement.map((block) => drawBlock(block, this.#app)),
        el("h3", {}, _("Examples")),
        ...cards,
      );
    };
    const chosen = `${Math.max(
      0,
      problems.findIndex(({ name }) => name === this.#judged?.problem),
    )}`;
    show(chosen);
    const titles = Object.fromEntries(problems.map(({ title }, index) => [index, title]));
    return el(
      "div",
      { class: "problems" },
      radioGroup(pgettext("of a programming contest", "Problems"), titles, chosen, show),
      page,
    );
  }

  /** Open a sheet that shares the current case. */
  async #share() {
    const request = { case: this.#viewer.place.case, site: siteAddress() };
    const { title, style, blocks } = await this.#queryJudged((key) =>
      this.#app.engine.call("lab.share", { key, ...request }),
    );
    openSheet(title, ...blocks.map((block) => drawBlock(block, this.#app))).classList.add(style);
  }

  /** Judge the input, show the result, and compare it with the user's output. */
  async #run(keepsPlace = false) {
    this.leave();
    this.#comparing.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#judged = undefined;
    this.#viewer.element.inert = this.#outputSection.inert = true;
    for (const stale of [this.#errorText, this.#verdict]) setChildren(stale);
    if (this.#input.isEmpty) return this.#show(undefined);
    try {
      const onUpdate = this.#showProgress();
      const sent = { key: `${++this.#runs}`, data: await this.#input.encoded() };
      const judged = await this.#app.engine.call("lab.run", sent, { signal, onUpdate });
      this.#sent = sent;
      setChildren(this.#errorText, judged.error && asSentence(judged.error));
      this.#show(judged);
      this.#compare(keepsPlace);
    } catch (error) {
      if (signal.aborted) return;
      this.#show(undefined);
      setChildren(this.#errorText, errorMessage(error));
    }
  }

  /**
   * Show a progress bar and a Stop button, and return the callback that updates them.
   * @returns {(news: Judging) => void}
   */
  #showProgress() {
    const label = el("span", {}, _("Starting up…"));
    const bar = el("progress", { "aria-label": _("Input read"), max: 1, value: 0 });
    const stop = pillButton(_("Stop"), () => {
      this.#running.abort();
      this.#show(undefined);
      const again = pillButton(_("Run again"), () => this.#run());
      setChildren(this.#status, el("span", {}, _("Stopped.")), again);
      again.focus();
    });
    setChildren(this.#status, label, bar, stop);
    return ({ text, read }) => {
      setChildren(label, text);
      bar.value = read;
    };
  }

  /**
   * Show the judge's result, or the list of problems if there are no cases.
   * @param {Judged | undefined} judged
   */
  #show(judged) {
    this.#judged = judged;
    const hasCases = Boolean(judged?.cases);
    this.element.classList.toggle("judged", hasCases);
    [this.#welcome.hidden, this.corner.hidden] = [hasCases, !hasCases];
    for (const part of [this.#viewer.element, this.#outputSection])
      Object.assign(part, { hidden: !hasCases, inert: false });
    setChildren(this.#status, judged?.summary);
    if (!judged?.cases) return;
    announce(judged.summary);
    const lines = judged.output.split("\n", SHOWN_LINES + 1);
    setChildren(this.#output, lines.slice(0, SHOWN_LINES).join("\n"));
    setChildren(
      this.#outputNote,
      lines.length > SHOWN_LINES &&
        _("These are the first {lines} lines. Copy and Download give them all.", { lines: SHOWN_LINES }),
    );
    this.#viewer.open(judged);
  }

  /** Compare the user's output with the judge's. Go to the first mistake, unless `keepsPlace` is set. */
  async #compare(keepsPlace = false) {
    this.#comparing.abort();
    this.#comparing = new AbortController();
    const options = { signal: this.#comparing.signal };
    this.#viewer.mistake = null;
    setChildren(this.#verdict);
    if (!this.#judged?.cases || this.#userOutput.isEmpty) return;
    try {
      setChildren(this.#verdict, el("p", { class: "note" }, _("Comparing…")));
      const data = await this.#userOutput.encoded();
      const compare = (/** @type {string} */ key) =>
        this.#app.engine.call("lab.compare", { key, data }, options);
      const { verdict, mistake } = await this.#queryJudged(compare, options);
      const showMe = mistake && pillButton(_("Show me"), () => this.#viewer.reveal(mistake));
      setChildren(this.#verdict, ...verdict.map((block) => drawBlock(block, this.#app)), showMe);
      this.#viewer.mistake = mistake;
      this.#viewer.goTo(mistake && !keepsPlace ? mistake : this.#viewer.place);
      this.#verdict.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!options.signal.aborted)
        setChildren(this.#verdict, el("p", { class: "problem" }, errorMessage(error)));
    }
  }

  /**
   * Ask Python about the judged input. A restarted worker answers null, and is then sent the input again.
   * @template Answer
   * @param {(key: string) => Promise<Answer | null>} question
   * @param {CallOptions<Judging>} [options]
   */
  async #queryJudged(question, options) {
    const sent = this.#sent;
    const ask = () => question(sent.key);
    let answer = await ask();
    while (!answer) answer = await this.#app.engine.call("lab.run", sent, options).then(ask);
    return answer;
  }
}

/**
 * Return the message of one of Python's errors as a sentence. Rethrow any other error, because it is a bug.
 * @param {any} error
 */
function errorMessage(error) {
  if (!error?.kind) throw error;
  return asSentence(error.message);
}
