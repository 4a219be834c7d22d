// Steps through one case of the lab's input, move by move or wave by wave.

/** @import { CallOptions } from "../runtime/engine.js" */
/** @import { CaseStep, Judged, Judging, OutputMistake } from "../runtime/api.js" */
import {
  el,
  icon,
  NEXT_ICON,
  PLAY_ICON,
  PREVIOUS_ICON,
  pillButton,
  roundButton,
  setChildren,
} from "../dom.js";
import { showError } from "../messages.js";
import { stepper } from "../sheets/controls.js";
import { _ } from "../words.js";
import { setEnabled } from "./helpers.js";
import { LabBoard } from "./lab-board.js";

/** @typedef {{case: number, step: number}} Place */

const PAUSE_ICON = "M8.5 5.5v13m7-13v13";
/** Playback divides the total time among the steps, within these limits for one step. */
const PLAY_MS = { total: 15_000, minStep: 16, maxStep: 700 };

export class CaseViewer {
  /**
   * The step that is shown, or that is being fetched.
   * @type {Place}
   */
  place = { case: 1, step: 0 };
  /**
   * Where the user's output first differs from the judge's.
   * @type {OutputMistake | null}
   */
  mistake = null;
  #steps = 0;
  #fetching = new AbortController();
  #timer = 0;
  #isPlaying = false;
  #fetchStep;

  #board = new LabBoard();
  #picker = el("div", { class: "cases" });
  #caption = el("p", { class: "caption", role: "status" });
  #slider = el("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": _("Step") });
  #back = roundButton(_("Previous step"), PREVIOUS_ICON, () => this.#goToStep(this.place.step - 1));
  #next = roundButton(_("Next step"), NEXT_ICON, () => this.#goToStep(this.place.step + 1));
  #play = roundButton(_("Play through"), PLAY_ICON, () => {
    if (this.#isPlaying) this.#setPlaying(false);
    else this.#goToStep(this.place.step < this.#steps ? this.place.step + 1 : 0, true);
  });

  /**
   * @param {(place: Place, options: CallOptions<Judging>) => Promise<CaseStep>} fetchStep
   * @param {() => unknown} share
   */
  constructor(fetchStep, share) {
    this.#fetchStep = fetchStep;
    const { readout, zoom } = this.#board;
    this.element = el(
      "section",
      { class: "viewer", "aria-label": _("Steps") },
      el("div", { class: "bar" }, this.#picker, readout, zoom.button, pillButton(_("Share"), share)),
      this.#board.element,
      this.#caption,
      el("div", { class: "bar" }, this.#play, this.#slider, this.#back, this.#next),
    );
    this.#slider.addEventListener("input", () => this.#goToStep(this.#slider.valueAsNumber));
  }

  /**
   * Show a newly judged input. Stay at the same case and step if the input has that case.
   * @param {Judged} judged
   */
  open({ caseLabel, cases }) {
    const { input, element } = stepper(caseLabel, 1, 1, cases);
    input.onchange = () => input.reportValidity() && this.goTo({ case: input.valueAsNumber, step: 0 });
    input.style.width = `${Math.max(3, `${cases}`.length + 1)}ch`;
    setChildren(this.#picker, element);
    this.goTo(this.place.case <= cases ? this.place : { case: 1, step: 0 });
  }

  /** @param {Place} place */
  goTo(place) {
    for (const input of this.#picker.querySelectorAll("input")) input.valueAsNumber = place.case;
    [this.place, this.#steps] = [place, Number.MAX_SAFE_INTEGER];
    this.#goToStep(place.step);
  }

  /**
   * Go to a step, scroll the viewer into view and focus its slider.
   * @param {Place} place
   */
  reveal(place) {
    this.goTo(place);
    this.element.scrollIntoView({ block: "nearest" });
    this.#slider.focus({ preventScroll: true });
  }

  stop() {
    this.#setPlaying(false);
    this.#fetching.abort();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const hasOwnArrows = event.target instanceof Element && event.target.matches("input, pre, .zoomed");
    if (!offset || hasOwnArrows || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#goToStep(this.place.step + offset);
  }

  /** @param {number} step */
  async #goToStep(step, keepsPlaying = false) {
    this.#fetching.abort();
    this.#fetching = new AbortController();
    this.#setPlaying(keepsPlaying && step < this.#steps);
    this.place = { case: this.place.case, step: Math.max(0, Math.min(step, this.#steps)) };
    const onUpdate = (/** @type {Judging} */ { text }) =>
      setChildren(this.#caption, text).setAttribute("aria-busy", "true");
    try {
      this.#show(await this.#fetchStep(this.place, { signal: this.#fetching.signal, onUpdate }));
    } catch (error) {
      return showError(error);
    }
    const pause = Math.max(PLAY_MS.minStep, Math.min(PLAY_MS.total / this.#steps, PLAY_MS.maxStep));
    if (this.#isPlaying) this.#timer = setTimeout(() => this.#goToStep(this.place.step + 1, true), pause);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    setChildren(this.#play, icon(isPlaying ? PAUSE_ICON : PLAY_ICON));
    this.#play.ariaLabel = isPlaying ? _("Pause") : _("Play through");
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
    setEnabled(this.#back, step > 0);
    setEnabled(this.#next, step < steps);
    setEnabled(this.#play, steps);
  }
}
