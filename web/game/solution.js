// Plays the coach's solution on a separate board in a sheet. The player's own board is not changed.

/** @import { App } from "../main.js" */
/** @import { ShownSolution, TabState } from "../runtime/api.js" */
import { Animator } from "../board/animator.js";
import { Stage } from "../board/stage.js";
import { el, NEXT_ICON, PREVIOUS_ICON, pillButton, roundButton, setChildren } from "../dom.js";
import { showError } from "../messages.js";
import { timeScale } from "../settings.js";
import { openSheet } from "../sheets/dialog.js";
import { _, formatNumber, pgettext } from "../words.js";

const PAUSE_BETWEEN_MOVES_MS = 900;

/**
 * Open the sheet, and start playing the solution. Resolve when the first position is shown.
 * @param {App} app
 * @param {TabState} tab
 * @param {ShownSolution} solution
 */
export function openSolution({ engine }, tab, { link, start, introduction, steps }) {
  const layers = el("div", { class: "layers" });
  const board = el("div", { class: "board" }, layers);
  const stage = new Stage(board, layers);
  const animator = new Animator(stage);
  const caption = el("p", { role: "status" });
  const score = el("strong");
  const playButton = pillButton("", () => (isPlaying ? stepTo(played, false) : play()), "primary");
  const dialog = openSheet(
    _("Solution"),
    el("p", { class: "note" }, introduction),
    el("div", { class: "viewport", role: "img", "aria-label": _("Solution") }, board),
    el("div", { class: "heading" }, caption, el("span", {}, _("Score"), " ", score)),
    el(
      "div",
      { class: "row" },
      roundButton(_("Previous move"), PREVIOUS_ICON, () => stepTo(played - 1, false)),
      playButton,
      roundButton(_("Next move"), NEXT_ICON, () => stepTo(played + 1, false)),
    ),
  );
  dialog.classList.add("solution");

  const last = steps.length - 1;
  let [played, isPlaying, timer, drawing] = [start, false, 0, Promise.resolve()];
  dialog.addEventListener("close", () => clearTimeout(timer));

  const play = () => stepTo(played === last ? start : played + 1, true);

  /**
   * Show the position after a number of moves, and then either pause or keep playing.
   * @param {number} moves
   * @param {boolean} keepsPlaying
   */
  function stepTo(moves, keepsPlaying) {
    const animated = moves === played + 1 && moves <= last;
    played = Math.max(start, Math.min(last, moves));
    isPlaying = keepsPlaying && played < last;
    const playLabel = played === last ? _("Watch again") : pgettext("a recording of moves", "Play");
    setChildren(playButton, isPlaying ? _("Pause") : playLabel);
    clearTimeout(timer);
    animator.hurry();
    const target = played;
    drawing = drawing.then(() => draw(target, animated)).catch(showError);
    return drawing;
  }

  /** @param {number} moves @param {boolean} animated */
  async function draw(moves, animated) {
    const position = await engine.call("coach.position", { tab, link, played: moves, animated });
    stage.clearOverlays();
    await animator.play(position.events, moves !== played, () => {});
    stage.show(position.scene);
    const { text, move } = steps[moves];
    stage.overlay("hinted", move && stage.layer(stage.tilesAt(move), "hinted"));
    setChildren(caption, text);
    setChildren(score, formatNumber(position.score));
    clearTimeout(timer);
    if (isPlaying && dialog.open) timer = setTimeout(play, PAUSE_BETWEEN_MOVES_MS * (timeScale() || 1));
  }

  return stepTo(start, true);
}
