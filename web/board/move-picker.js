// Turns taps into moves, and previews what a tap would do. Python supplies the legal moves in each frame's
// view.

/** @import { Cell, Choice, SwapPreview, View } from "../runtime/api.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Drag } from "./pointer.js" */
/** @import { Stage } from "./stage.js" */
import { el } from "../dom.js";
import { shakeTile, springBack, swappedPair } from "./effects.js";
import { cellKey, isSameCell } from "./paint.js";

/** @typedef {(swap: Cell[]) => Promise<SwapPreview | undefined>} PreviewSwap */

export class MovePicker {
  /**
   * The legal moves of each playable tile, by `cellKey`.
   * @type {Map<number, Choice>}
   */
  #choices = new Map();
  /**
   * The selected cell: the first tile of a swap, or a tile of the group that a first touch has previewed.
   * @type {Cell | undefined}
   */
  #picked;
  /**
   * Identifies the highlighted tiles, so that hovering within them causes no redraw.
   * @type {unknown}
   */
  #liftedKey;
  /** True from the moment that a swap which is on show has been made, until its frame arrives. */
  isSwapOnShow = false;
  /**
   * The message for a tap on a tile that has no move.
   * @type {string | undefined}
   */
  #refusal;
  /**
   * The message for a tile that is dropped on one that it can't swap with.
   * @type {string | undefined}
   */
  #swapRule;

  /**
   * @param {Stage} stage
   * @param {Grid} grid
   * @param {(text?: string) => void} showText Shows a temporary message, or removes it if there is no text.
   * @param {PreviewSwap} previewSwap
   */
  constructor(stage, grid, showText, previewSwap) {
    this.stage = stage;
    this.grid = grid;
    this.showText = showText;
    this.previewSwap = previewSwap;
  }

  /**
   * Take the legal moves from a view, and clear the selection. Without a view, no move is legal.
   * @param {View} [view]
   */
  setLegalMoves(view) {
    const choices = view?.choices ?? [];
    this.#refusal = view?.refusal;
    this.#swapRule = view?.swapRule;
    this.#choices = new Map(
      choices.flatMap((choice) => choice.cells.map((cell) => [cellKey(...cell), choice])),
    );
    this.#picked = this.#liftedKey = undefined;
    this.isSwapOnShow = false;
    this.grid.select([]);
  }

  /** @param {Cell} [cell] */
  #choiceAt(cell) {
    return cell && this.#choices.get(cellKey(...cell));
  }

  /** @param {Cell} cell */
  isPicked(cell) {
    return isSameCell(cell, this.#picked ?? [0, 0]);
  }

  /**
   * Return whether the selected tile can be swapped with the tile in a cell.
   * @param {Cell} cell
   */
  isPartner(cell) {
    return this.#choiceAt(this.#picked)?.partners?.some((partner) => isSameCell(partner, cell)) ?? false;
  }

  /**
   * Return whether the swap of the selected tile with the tile in a cell would spring back.
   * @param {Cell} cell
   */
  #isRefused(cell) {
    return this.#choiceAt(this.#picked)?.refused?.some((partner) => isSameCell(partner, cell)) ?? false;
  }

  /**
   * Return what a screen reader says about a tile's move, after the tile's colour.
   * @param {Cell} cell
   */
  describe = (cell) => {
    const choice = this.#choiceAt(cell);
    return choice && (!choice.partners || this.isPartner(cell)) ? `, ${choice.note}` : "";
  };

  /**
   * Preview the move under the mouse or the keyboard cursor.
   * @param {Cell} [cell]
   */
  hover(cell) {
    if (this.isSwapOnShow) return;
    const picked = this.#picked;
    const choice = this.#choiceAt(picked ?? cell);
    if (!choice?.partners) return this.#lift(choice, choice?.cells ?? [], choice?.points);
    if (picked && cell && this.isPartner(cell)) return this.#showSwap(picked, cell);
    if (this.stage.overlay("previewed")) this.showText(choice.prompt);
    const tile = /** @type {Cell} */ (picked ?? cell);
    this.#lift(`${tile}`, [tile]);
  }

  /**
   * Show two tiles swapped, then the first wave that the swap would remove, and where other tiles would land.
   * @param {Cell} first
   * @param {Cell} second
   */
  async #showSwap(first, second) {
    const { stage } = this;
    const swap = `${[first, second]}`;
    if (swap === this.#liftedKey) return;
    this.#liftedKey = swap;
    /** @param {Cell[]} cells */
    const swapped = (cells) =>
      cells.flatMap((cell) => {
        const from = isSameCell(cell, first) ? second : isSameCell(cell, second) ? first : cell;
        return stage.tilesAt([from]).map((tile) => ({ ...tile, row: cell[0], column: cell[1] }));
      });
    stage.overlay("lifted", swappedPair(stage, stage.tilesAt([first, second]), true));
    stage.overlay("previewed");
    const preview = !this.#isRefused(second) && (await this.previewSwap([first, second]));
    if (!preview || swap !== this.#liftedKey) return;
    const ghosts = preview.ghosts.map(([[row, column], [color, shape]]) =>
      stage.layer([{ row, column, color, shape }], "ghost"),
    );
    const popped = stage.layer(swapped(preview.cells), "previewed");
    stage.overlay("previewed", el("div", { class: "foresight" }, popped, ...ghosts));
    this.showText(preview.text);
  }

  /**
   * Draw a dragged tile under the pointer. Over a tile that it can swap with, preview the swap instead.
   * @param {Drag} drag
   */
  drag({ tile, over, right, down }) {
    const cell = this.stage.cellOf(tile);
    if (!cell || !this.#choiceAt(cell)) return;
    if (!this.isPicked(cell)) this.#pick(cell);
    this.hover(over);
    const dragged = this.stage.layer([tile], "dragged");
    dragged.style.translate = `${right}px ${down}px`;
    this.stage.overlay("dragged", this.isPartner(over) ? undefined : dragged);
  }

  /**
   * Highlight tiles, and show the points that they are worth. Do nothing if `key` is unchanged.
   * @param {unknown} key
   * @param {Cell[]} cells
   * @param {number} [points]
   */
  #lift(key, cells, points) {
    if (key === this.#liftedKey) return;
    this.#liftedKey = key;
    const tiles = this.stage.tilesAt(cells);
    this.stage.overlay("lifted", tiles.length ? this.stage.layer(tiles, "lifted") : undefined);
    // The label goes above the group's highest tile, where neither a finger nor the pointer hides it.
    const top = tiles.filter((tile) => tile.row === Math.max(...cells.map(([row]) => row)));
    const above = top
      .slice(top.length >> 1, (top.length >> 1) + 1)
      .map(({ row, column }) => ({ row: row + 0.6, column }));
    this.stage.overlay("points", points ? this.stage.label(above, `+${points}`) : undefined);
  }

  /**
   * Handle a tap on a cell, and return the move if the tap completes one. With `previewFirst`, a group needs
   * a second tap. `isDrop` means that the tap is the end of a drag.
   * @param {Cell} cell
   * @param {boolean} previewFirst
   * @param {boolean} [isDrop]
   * @returns {Cell | Cell[] | undefined}
   */
  choose(cell, previewFirst, isDrop) {
    this.isSwapOnShow = false;
    const [picked, choice, tile] = [this.#picked, this.#choiceAt(cell), this.stage.tileAt(cell)];
    if (picked && this.#isRefused(cell)) {
      const isOnShow = isDrop || this.#liftedKey === `${[picked, cell]}`;
      this.cancel();
      springBack(this.stage, this.stage.tilesAt([picked, cell]), isOnShow);
      return void this.showText(this.#swapRule);
    }
    if (picked && this.isPartner(cell)) {
      const pair = this.stage.tilesAt([picked, cell]);
      if (isDrop) this.stage.overlay("lifted", swappedPair(this.stage, pair, false));
      this.isSwapOnShow = isDrop || this.#liftedKey === `${[picked, cell]}`;
      this.#liftedKey = null; // Ignore a preview that Python has yet to send.
      this.showText();
      return [picked, cell];
    }
    if (isDrop) {
      this.cancel();
      if (!tile) return;
      shakeTile(this.stage, tile);
      return void this.showText(this.#swapRule);
    }
    if (choice && !choice.partners && (!previewFirst || choice === this.#choiceAt(picked))) {
      this.#lift(choice, choice.cells, choice.points);
      // The group reacts at once, but stays until Python has saved the move.
      this.stage.layers.querySelector(".lifted")?.classList.add("pressed");
      return cell;
    }
    this.#pick(choice && !this.isPicked(cell) ? cell : undefined);
    if (tile && !choice && this.#choices.size) {
      shakeTile(this.stage, tile);
      this.showText(this.#refusal);
    }
  }

  /** Clear the selection. */
  cancel() {
    if (this.#picked) this.#pick(undefined);
  }

  /**
   * Select a cell, or clear the selection, and update the highlights and the prompt.
   * @param {Cell | undefined} cell
   */
  #pick(cell) {
    const { stage, grid } = this;
    const choice = this.#choiceAt(cell);
    this.#picked = cell;
    this.#liftedKey = null;
    stage.overlay("dragged");
    stage.overlay("previewed");
    // Among gems any neighbour will do, so there is nothing to point out.
    const partners = stage.scene.gems ? undefined : choice?.partners;
    stage.overlay("open", partners && stage.layer(stage.tilesAt(partners), "open"));
    this.hover(cell);
    grid.select(cell && choice ? (choice.partners ? [cell] : choice.cells) : []);
    grid.show(stage.scene, this.describe);
    this.showText(choice?.prompt);
  }
}
