// One case of the lab's input, move by move or wave by wave.

/** @import { CallOptions } from "../runtime/engine.js" */
/** @import { CaseStep, Judged, Judging, Mistake } from "../runtime/api.js" */
import { el, icon, pillButton, roundButton, setChildren } from "../dom.js";
import { showError } from "../messages.js";
import { stepper } from "../sheets/controls.js";
import { phrase } from "../words.js";
import { enable } from "./helpers.js";
import { LabBoard } from "./lab-board.js";

/** @typedef {{case: number, step: number}} Place */

const PLAY = "M8 5v14l11-7z";
const PAUSE = "M8.5 5.5v13m7-13v13";
/** Playing gives each step its share of this, within limits that keep short and long cases watchable. */
const PLAY_MS = { whole: 15_000, least: 16, most: 700 };

export class Viewer {
  /** The step that is shown, or on its way. @type {Place} */
  place = { case: 1, step: 0 };
  /** Where someone's output goes wrong. @type {Mistake | null} */
  mistake = null;
  #steps = 0;
  #fetching = new AbortController();
  #timer = 0;
  #isPlaying = false;
  #ask;

  #board = new LabBoard();
  #picker = el("div", { class: "cases" });
  #caption = el("p", { class: "caption", role: "status" });
  #slider = el("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": phrase("step") });
  #back = roundButton(phrase("previousStep"), "m14 6-6 6 6 6", () => this.#move(this.place.step - 1));
  #next = roundButton(phrase("nextStep"), "m10 6 6 6-6 6", () => this.#move(this.place.step + 1));
  #play = roundButton(phrase("playThrough"), PLAY, () => {
    if (this.#isPlaying) this.#setPlaying(false);
    else this.#move(this.place.step < this.#steps ? this.place.step + 1 : 0, true);
  });

  /** @param {(place: Place, options: CallOptions<Judging>) => Promise<CaseStep>} ask @param {() => unknown} share */
  constructor(ask, share) {
    this.#ask = ask;
    const { readout, zoom } = this.#board;
    this.element = el(
      "section",
      { class: "viewer", "aria-label": phrase("steps") },
      el("div", { class: "bar" }, this.#picker, readout, zoom.button, pillButton(phrase("share"), share)),
      this.#board.element,
      this.#caption,
      el("div", { class: "bar" }, this.#play, this.#slider, this.#back, this.#next),
    );
    this.#slider.addEventListener("input", () => this.#move(this.#slider.valueAsNumber));
  }

  /** @param {Judged} judged */
  open({ caseLabel, cases }) {
    const { input, element } = stepper(caseLabel, 1, 1, cases);
    input.onchange = () => input.reportValidity() && this.visit({ case: input.valueAsNumber, step: 0 });
    input.style.width = `${Math.max(3, `${cases}`.length + 1)}ch`;
    setChildren(this.#picker, element);
    this.visit(this.place.case <= cases ? this.place : { case: 1, step: 0 });
  }

  /** @param {Place} place */
  visit(place) {
    for (const input of this.#picker.querySelectorAll("input")) input.valueAsNumber = place.case;
    [this.place, this.#steps] = [place, Number.MAX_SAFE_INTEGER];
    this.#move(place.step);
  }

  /** Go to a step, and bring the screen and the keys there too. @param {Place} place */
  reveal(place) {
    this.visit(place);
    this.element.scrollIntoView({ block: "nearest" });
    this.#slider.focus({ preventScroll: true });
  }

  stop() {
    this.#setPlaying(false);
    this.#fetching.abort();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const hasOwnArrows = event.target instanceof Element && event.target.matches("input, pre, .zoomed");
    if (!by || hasOwnArrows || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#move(this.place.step + by);
  }

  /** @param {number} step */
  async #move(step, keepsPlaying = false) {
    this.#fetching.abort();
    this.#fetching = new AbortController();
    this.#setPlaying(keepsPlaying && step < this.#steps);
    this.place = { case: this.place.case, step: Math.max(0, Math.min(step, this.#steps)) };
    const onUpdate = (/** @type {Judging} */ { text }) =>
      setChildren(this.#caption, text).setAttribute("aria-busy", "true");
    try {
      this.#show(await this.#ask(this.place, { signal: this.#fetching.signal, onUpdate }));
    } catch (error) {
      return showError(error);
    }
    const pause = Math.max(PLAY_MS.least, Math.min(PLAY_MS.whole / this.#steps, PLAY_MS.most));
    if (this.#isPlaying) this.#timer = setTimeout(() => this.#move(this.place.step + 1, true), pause);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    setChildren(this.#play, icon(isPlaying ? PAUSE : PLAY)).ariaLabel = phrase(
      isPlaying ? "pause" : "playThrough",
    );
    this.#caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /** @param {CaseStep} shown */
  #show(shown) {
    const { step, steps, place, line } = shown;
    [this.place, this.#steps] = [{ case: shown.case, step }, steps];
    const isMistaken = this.mistake?.case === shown.case && this.mistake.step === step;
    this.#board.show(shown, isMistaken ? this.mistake?.cell : null);
    setChildren(this.#caption, el("strong", {}, place), " ", el("small", {}, line)).removeAttribute(
      "aria-busy",
    );
    Object.assign(this.#slider, { max: steps, value: step }).setAttribute("aria-valuetext", place);
    enable(this.#back, step > 0);
    enable(this.#next, step < steps);
    enable(this.#play, steps);
  }
}
