// The lab: a contest's input in, its exact output out, and the first place where another output differs.

/** @import { App } from "../main.js" */
/** @import { CallOptions } from "../runtime/engine.js" */
/** @import { Judged, Judging } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { announce, showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { draw } from "../sheets/blocks.js";
import { choice } from "../sheets/controls.js";
import { closeSheet, sheet } from "../sheets/dialog.js";
import { download } from "../sheets/files.js";
import { siteAddress } from "../sheets/sharing.js";
import { asSentence, phrase } from "../words.js";
import { Viewer } from "./case-viewer.js";
import { copyNote } from "./helpers.js";
import { TextBox } from "./text-box.js";

const SHOWN_LINES = 400;

export class Lab {
  corner = pillButton(phrase("problems"), async () => sheet(phrase("problems"), await this.#problems()));
  /** The input as Python knows it. */
  #sent = { key: "", data: "" };
  /** What it gave, unless it has changed since. @type {Judged | undefined} */
  #judged;
  #runs = 0;
  #running = new AbortController();
  #comparing = new AbortController();
  #input = new TextBox("lab", phrase("input"), phrase("pasteInput"), () => {
    this.#viewer.place = { case: 1, step: 0 };
    this.#run();
  });
  #theirs = new TextBox("lab-output", phrase("yourOutput"), phrase("pasteOutput"), () => this.#compare());
  #viewer = new Viewer(
    (place, options) =>
      this.#ask((key) => this.#app.engine.call("lab.step", { key, ...place }, options), options),
    () => this.#share(),
  );
  #status = el("div", { class: "bar note" });
  #problem = el("p", { class: "problem", role: "alert" });
  #verdict = el("div", { class: "verdict", role: "status" });
  #output = el("pre", {
    class: "text code",
    tabindex: 0,
    role: "region",
    "aria-label": phrase("exactOutput"),
  });
  #outputNote = el("p", { class: "note", role: "status" });
  #printed = el(
    "section",
    { "aria-label": phrase("output") },
    el(
      "div",
      { class: "bar" },
      el("h2", {}, phrase("output")),
      pillButton(phrase("copy"), async () =>
        setChildren(this.#outputNote, await copyNote(this.#judged?.output ?? "")),
      ),
      pillButton(phrase("download"), () =>
        download(`${this.#judged?.problem}.out`, this.#judged?.output ?? ""),
      ),
    ),
    this.#output,
    this.#outputNote,
  );
  #welcome = el("section", { "aria-label": phrase("problems") });
  element = el("div", { class: "lab" }, this.#input.element, this.#theirs.element, this.#welcome);
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#input.element.append(this.#status, this.#problem);
    this.#theirs.element.append(this.#verdict);
    this.element.append(this.#viewer.element, this.#printed);
    this.#viewer.place =
      preferences.read("lab-place", (at) => at.case > 0 && at.step >= 0) ?? this.#viewer.place;
    addEventListener("pagehide", () => this.#judged && preferences.write("lab-place", this.#viewer.place));
    this.#show(undefined);
  }

  /** @param {string} [link] A shared case's. */
  enter(link) {
    if (link) this.#load(this.#app.engine.call("lab.linked", { link }));
    if (this.#judged?.cases) this.#viewer.visit(this.#viewer.place);
    else this.#run(true);
    if (!this.#welcome.hasChildNodes())
      this.#problems().then((problems) => setChildren(this.#welcome, problems), showError);
  }

  leave() {
    this.#running.abort();
    this.#viewer.stop();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.#judged?.cases) this.#viewer.onKey(event);
  }

  /** @param {Blob} content @param {EventTarget | null} target */
  receive(content, target) {
    const isOutput = target instanceof Node && this.#theirs.element.contains(target);
    return (isOutput ? this.#theirs : this.#input).take(content);
  }

  /** @param {Promise<string>} text */
  #load(text) {
    closeSheet();
    text.then((input) => this.#input.take(new Blob([input])), showError);
  }

  /** Each problem's statement, and its named cases as examples. */
  async #problems() {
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
        ...statement.map((block) => draw(block, this.#app)),
        el("h3", {}, phrase("examples")),
        ...cards,
      );
    };
    const chosen = `${Math.max(
      0,
      problems.findIndex(({ name }) => name === this.#judged?.problem),
    )}`;
    show(chosen);
    const titles = Object.fromEntries(problems.map(({ title }, place) => [place, title]));
    return el("div", { class: "problems" }, choice(phrase("problems"), titles, chosen, show), page);
  }

  async #share() {
    const request = { case: this.#viewer.place.case, site: siteAddress() };
    const { title, style, blocks } = await this.#ask((key) =>
      this.#app.engine.call("lab.share", { key, ...request }),
    );
    sheet(title, ...blocks.map((block) => draw(block, this.#app))).classList.add(style);
  }

  async #run(keepsPlace = false) {
    this.leave();
    this.#comparing.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#judged = undefined;
    this.#viewer.element.inert = this.#printed.inert = true;
    for (const stale of [this.#problem, this.#verdict]) setChildren(stale);
    if (this.#input.isEmpty) return this.#show(undefined);
    try {
      const onUpdate = this.#showProgress();
      const sent = { key: `${++this.#runs}`, data: await this.#input.encoded() };
      const judged = await this.#app.engine.call("lab.run", sent, { signal, onUpdate });
      this.#sent = sent;
      setChildren(this.#problem, judged.error && asSentence(judged.error));
      this.#show(judged);
      this.#compare(keepsPlace);
    } catch (error) {
      if (signal.aborted) return;
      this.#show(undefined);
      setChildren(this.#problem, refusal(error));
    }
  }

  /** @returns {(news: Judging) => void} */
  #showProgress() {
    const words = el("span", {}, phrase("startingUp"));
    const bar = el("progress", { "aria-label": phrase("inputRead"), max: 1, value: 0 });
    const stop = pillButton(phrase("stop"), () => {
      this.#running.abort();
      this.#show(undefined);
      const again = pillButton(phrase("runAgain"), () => this.#run());
      setChildren(this.#status, el("span", {}, phrase("stopped")), again);
      again.focus();
    });
    setChildren(this.#status, words, bar, stop);
    return ({ text, read }) => {
      setChildren(words, text);
      bar.value = read;
    };
  }

  /** @param {Judged | undefined} judged */
  #show(judged) {
    this.#judged = judged;
    const hasCases = Boolean(judged?.cases);
    this.element.classList.toggle("judged", hasCases);
    [this.#welcome.hidden, this.corner.hidden] = [hasCases, !hasCases];
    for (const part of [this.#viewer.element, this.#printed])
      Object.assign(part, { hidden: !hasCases, inert: false });
    setChildren(this.#status, judged?.summary);
    if (!judged?.cases) return;
    announce(judged.summary);
    const lines = judged.output.split("\n", SHOWN_LINES + 1);
    setChildren(this.#output, lines.slice(0, SHOWN_LINES).join("\n"));
    setChildren(this.#outputNote, lines.length > SHOWN_LINES && phrase("firstLines", { lines: SHOWN_LINES }));
    this.#viewer.open(judged);
  }

  async #compare(keepsPlace = false) {
    this.#comparing.abort();
    this.#comparing = new AbortController();
    const options = { signal: this.#comparing.signal };
    this.#viewer.mistake = null;
    setChildren(this.#verdict);
    if (!this.#judged?.cases || this.#theirs.isEmpty) return;
    try {
      setChildren(this.#verdict, el("p", { class: "note" }, phrase("comparing")));
      const data = await this.#theirs.encoded();
      const compare = (/** @type {string} */ key) =>
        this.#app.engine.call("lab.compare", { key, data }, options);
      const { verdict, mistake } = await this.#ask(compare, options);
      const showMe = mistake && pillButton(phrase("showMe"), () => this.#viewer.reveal(mistake));
      setChildren(this.#verdict, ...verdict.map((block) => draw(block, this.#app)), showMe);
      this.#viewer.mistake = mistake;
      this.#viewer.visit(mistake && !keepsPlace ? mistake : this.#viewer.place);
      this.#verdict.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!options.signal.aborted) setChildren(this.#verdict, el("p", { class: "problem" }, refusal(error)));
    }
  }

  /**
   * Ask about the input, sending it again to a worker that has restarted.
   * @template Answer
   * @param {(key: string) => Promise<Answer | null>} question @param {CallOptions<Judging>} [options]
   */
  async #ask(question, options) {
    const sent = this.#sent;
    const ask = () => question(sent.key);
    let answer = await ask();
    while (!answer) answer = await this.#app.engine.call("lab.run", sent, options).then(ask);
    return answer;
  }
}

/** Python's reason, as a sentence. Any other error is a bug. @param {any} error */
function refusal(error) {
  if (!error?.kind) throw error;
  return asSentence(error.message);
}
