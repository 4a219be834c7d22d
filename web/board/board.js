// The game's board: it draws positions, acts out moves, points at tiles, and turns taps into moves.

/** @import { Cell, Frame, GameEvent, Message, Shot, View } from "../runtime/api.js" */
/** @import { Foresee } from "./move-picker.js" */
/** @import { Tap } from "./pointer.js" */
import { byId, el, fill } from "../dom.js";
import { remark } from "../messages.js";
import { settings } from "../settings.js";
import { Animator } from "./animator.js";
import { celebrate, clearFlourishes } from "./effects.js";
import { Grid } from "./grid.js";
import { Picker } from "./move-picker.js";
import { cropOf, place, spanOf } from "./paint.js";
import { listenToPointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { Zoom } from "./zoom.js";

export class Board {
  #score = 0;
  /** @type {Cell | undefined} */
  #hovered;

  /** @param {(tap: Tap) => void} onTap @param {Foresee} foresee */
  constructor(onTap, foresee) {
    this.stage = new Stage(byId("board"), byId("layers"));
    this.animator = new Animator(this.stage);
    this.zoom = new Zoom(byId("viewport"), byId("board"), byId("zoom"));
    byId("zoom").addEventListener("click", () => this.#revealTiles());
    this.grid = new Grid(byId("cells"), {
      onVisit: (cell) => this.picker.hover(cell),
      onChoose: (cell) => onTap({ cell }),
    });
    /** @type {Picker} */
    this.picker = new Picker(this.stage, this.grid, remark, foresee);
    listenToPointer(byId("cells"), this.stage, {
      onTap,
      onCancel: () => this.picker.cancel(),
      mayDrag: (cell) => this.#mayDrag(cell),
      onDrag: (drag) => this.picker.drag(drag),
      onHover: (cell) => {
        this.#hovered = cell;
        this.picker.hover(cell);
      },
    });
  }

  /** Where a drag could scroll something, only a tile that is picked already can be dragged. @param {Cell} cell */
  #mayDrag(cell) {
    const scrolls = this.zoom.isZoomed || self !== top || (visualViewport?.scale ?? 1) > 1;
    return Boolean(this.stage.scene.shapeNames) && (!scrolls || this.picker.isPicked(cell));
  }

  /**
   * The move that a tap completes, if any. It follows its tile, which may have moved or gone since.
   * @param {Tap} tap
   */
  moveFor({ cell, tile, byTouch, isAimed, isDrop }) {
    if (isAimed && !tile) return void this.picker.cancel(); // A tile that has landed there since wasn't seen.
    const now = tile ? this.stage.cellOf(tile) : cell;
    return now && this.picker.choose(now, Boolean(byTouch && settings.tapTwice), isDrop);
  }

  /** Act out the events, then show where they lead. @param {Shot & Partial<Frame>} shot @param {boolean} hurried */
  async present(shot, hurried) {
    const { scene, events, opening } = shot;
    this.picker.offer();
    this.point();
    this.stage.clearOverlays();
    if (!events.length) clearFlourishes();
    if (opening) this.show({ ...shot, scene: { ...scene, columns: opening } });
    await this.animator.play(events, hurried, (event, isSeen) => {
      if (event.kind === "removed")
        this.#showScore(event.points.reduce((sum, more) => sum + more, this.#score));
      if (isSeen) sound(event);
    });
    this.show(shot, shot.view);
    if (events.length && !opening && !this.stage.tiles.length) this.cheer();
  }

  /** @param {string[]} [colors] of the confetti */
  cheer(colors) {
    celebrate(this.stage, colors);
    sound({ kind: "cheer" });
  }

  /** @param {Shot} shot @param {View} [view] Without one, it can only be looked at. */
  show({ scene, score }, view) {
    this.stage.show(scene);
    // For the frame to line up with the board.
    const { wide, high } = cropOf(scene);
    byId("app").style.cssText = `--columns: ${wide}; --rows: ${high + (scene.next ? 1 : 0)}`;
    this.grid.element.removeAttribute("aria-disabled");
    this.picker.offer(view);
    this.grid.show(scene, this.picker.noteOn);
    this.picker.hover(this.grid.hasKeyboard ? this.grid.cursor : this.#hovered);
    this.#showScore(score);
    document.documentElement.dataset.painted ??= "";
  }

  /** Until the next position, the board plainly can't be played. */
  dim() {
    this.grid.element.setAttribute("aria-disabled", "true");
  }

  /** There turned out to be no game. */
  clear() {
    fill(this.stage.layers);
    this.stage.board.classList.add("placeholder");
    this.grid.element.hidden = true;
    document.documentElement.dataset.painted ??= ""; // No board is coming for the typeface to wait for.
  }

  /** Mark the tiles that a message is about, in place of any others. @param {Partial<Message>} [message] */
  point({ area, move = [], because = [] } = {}) {
    const { stage, grid } = this;
    /** @param {Cell[]} cells @param {string} kind */
    const outline = (cells, kind) => stage.overlay(kind, cells[0] && stage.layer(stage.allAt(cells), kind));
    const corners = area?.map(([row, column]) => ({ row, column }));
    stage.overlay("area", corners && place(el("div", { class: "area" }), spanOf(corners)));
    outline(because, "because");
    outline(move, "hinted");
    grid.mark("data-hint", "move", move);
    const first = move[0] ?? area?.[0];
    if (first) grid.reveal(first);
  }

  /** The middle of the board may be empty, so zooming goes to the middle of the tiles. */
  #revealTiles() {
    const { tiles } = this.stage;
    const middle = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];
    const column = middle(tiles.map((tile) => tile.column));
    const row = middle(tiles.filter((tile) => tile.column === column).map((tile) => tile.row));
    this.grid.reveal([row, column]);
  }

  /** @param {number} score */
  #showScore(score) {
    this.#score = score;
    fill(byId("score"), score);
  }
}

/** @param {GameEvent | {kind: "cheer"}} event */
function sound(event) {
  // Silence is a fine way for sound to fail.
  if (settings.sound)
    import("./sound.js").then(
      ({ play }) => play(event),
      () => {},
    );
}
