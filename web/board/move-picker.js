// Turns taps into moves, and shows what a tap would do. Which moves are legal comes from the view.

/** @import { Cell, Choice, Foresight, View } from "../runtime/api.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Drag } from "./pointer.js" */
/** @import { Stage } from "./stage.js" */
import { refuse } from "./effects.js";
import { keyOf } from "./paint.js";

/** @typedef {(swap: Cell[]) => Promise<Foresight | undefined>} Foresee */

/** @param {Cell} a @param {Cell} b */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Picker {
  /** What each playable tile offers. @type {Map<number, Choice>} */
  #choices = new Map();
  /** The first tile of a swap, or a tile of the group that a touch has previewed. @type {Cell | undefined} */
  #picked;
  /** What is lifted, so that moving within it redraws nothing. @type {unknown} */
  #lifted;
  /** @type {string | undefined} */
  #refusal;

  /**
   * @param {Stage} stage @param {Grid} grid
   * @param {(text?: string) => void} tell Without text: nothing to say. @param {Foresee} foresee
   */
  constructor(stage, grid, tell, foresee) {
    this.stage = stage;
    this.grid = grid;
    this.tell = tell;
    this.foresee = foresee;
  }

  /** Offer a view's moves; without one, none. @param {View} [view] */
  offer(view) {
    const choices = view?.choices ?? [];
    this.#refusal = view?.refusal;
    this.#choices = new Map(
      choices.flatMap((choice) => choice.cells.map((cell) => [keyOf(...cell), choice])),
    );
    this.#picked = this.#lifted = undefined;
    this.grid.select([]);
  }

  /** @param {Cell} [cell] */
  #choiceAt(cell) {
    return cell && this.#choices.get(keyOf(...cell));
  }

  /** @param {Cell} cell */
  isPicked(cell) {
    return same(cell, this.#picked ?? [0, 0]);
  }

  /** @param {Cell} cell */
  #isPartner(cell) {
    return this.#choiceAt(this.#picked)?.partners?.some((partner) => same(partner, cell)) ?? false;
  }

  /** What a screen reader says of a tile, after its colour. @param {Cell} cell */
  noteOn = (cell) => {
    const choice = this.#choiceAt(cell);
    return choice && (!choice.partners || this.#isPartner(cell)) ? `, ${choice.note}` : "";
  };

  /** Show what is under the mouse or the keyboard's cursor. @param {Cell} [cell] */
  hover(cell) {
    const picked = this.#picked;
    const choice = this.#choiceAt(picked ?? cell);
    if (!choice?.partners) return this.#lift(choice, choice?.cells ?? [], choice?.points);
    if (picked && cell && this.#isPartner(cell)) return this.#showSwap(picked, cell);
    if (this.stage.overlay("foreseen")) this.tell(choice.prompt);
    const tile = /** @type {Cell} */ (picked ?? cell);
    this.#lift(`${tile}`, [tile]);
  }

  /** The two tiles in each other's places, and then the first wave that Python sees. @param {Cell} first @param {Cell} second */
  async #showSwap(first, second) {
    const { stage } = this;
    const swap = `${[first, second]}`;
    if (swap === this.#lifted) return;
    this.#lifted = swap;
    /** @param {Cell[]} cells */
    const swapped = (cells) =>
      cells.flatMap((cell) => {
        const from = same(cell, first) ? second : same(cell, second) ? first : cell;
        return stage.allAt([from]).map((tile) => ({ ...tile, row: cell[0], column: cell[1] }));
      });
    stage.overlay("lifted", stage.layer(swapped([first, second]), "lifted"));
    stage.overlay("foreseen");
    const seen = await this.foresee([first, second]);
    if (!seen || swap !== this.#lifted) return;
    stage.overlay("foreseen", stage.layer(swapped(seen.cells), "foreseen"));
    this.tell(seen.text);
  }

  /** The tile follows the pointer, until that is over a partner. @param {Drag} drag */
  drag({ tile, over, right, down }) {
    const cell = this.stage.cellOf(tile);
    if (!cell || !this.#choiceAt(cell)) return;
    if (!this.isPicked(cell)) this.#pick(cell);
    this.hover(over);
    const dragged = this.stage.layer([tile], "dragged");
    dragged.style.translate = `${right}px ${down}px`;
    this.stage.overlay("dragged", this.#isPartner(over) ? undefined : dragged);
  }

  /** @param {unknown} what @param {Cell[]} cells @param {number} [points] */
  #lift(what, cells, points) {
    if (what === this.#lifted) return;
    this.#lifted = what;
    const tiles = this.stage.allAt(cells);
    this.stage.overlay("lifted", tiles.length ? this.stage.layer(tiles, "lifted") : undefined);
    // Above the group's highest tile, where neither a finger nor the pointer hides it.
    const top = tiles.filter((tile) => tile.row === Math.max(...cells.map(([row]) => row)));
    const above = top
      .slice(top.length >> 1, (top.length >> 1) + 1)
      .map(({ row, column }) => ({ row: row + 0.6, column }));
    this.stage.overlay("points", points === undefined ? undefined : this.stage.label(above, `+${points}`));
  }

  /**
   * A tap on a cell. It returns the move if it completes one.
   * @param {Cell} cell @param {boolean} previewFirst @param {boolean} [isDrop] @returns {Cell | Cell[] | undefined}
   */
  choose(cell, previewFirst, isDrop) {
    const [picked, choice, tile] = [this.#picked, this.#choiceAt(cell), this.stage.at(cell)];
    if (picked && this.#isPartner(cell)) {
      this.#lifted = null; // What is foreseen comes too late now.
      this.tell();
      return [picked, cell];
    }
    if (isDrop) {
      if (tile) refuse(this.stage, tile);
      return void this.cancel();
    }
    if (choice && !choice.partners && (!previewFirst || choice === this.#choiceAt(picked))) {
      this.#lift(choice, choice.cells, choice.points);
      return cell;
    }
    this.#pick(choice && !this.isPicked(cell) ? cell : undefined);
    if (tile && !choice && this.#choices.size) {
      refuse(this.stage, tile);
      this.tell(this.#refusal);
    }
  }

  cancel() {
    if (this.#picked) this.#pick(undefined);
  }

  /** @param {Cell | undefined} cell */
  #pick(cell) {
    const { stage, grid } = this;
    const choice = this.#choiceAt(cell);
    this.#picked = cell;
    this.#lifted = null;
    stage.overlay("dragged");
    stage.overlay("foreseen");
    stage.overlay("open", choice?.partners && stage.layer(stage.allAt(choice.partners), "open"));
    this.hover(cell);
    grid.select(cell && choice ? (choice.partners ? [cell] : choice.cells) : []);
    grid.show(stage.scene, this.noteOn);
    this.tell(choice?.prompt);
  }
}
