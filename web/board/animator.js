// Animates a move's events on the stage. It changes only transforms and opacity, which are cheap to animate.

/** @import { Cell, GameEvent } from "../runtime/api.js" */
/** @import { Tile } from "./paint.js" */
/** @import { Stage } from "./stage.js" */
import { timeScale } from "../settings.js";
import { burst, clearPoints, shakeBoard, showPoints } from "./effects.js";
import { cellKey } from "./paint.js";

/** @typedef {[Tile, from: Cell, to: Cell]} TileMove */

/**
 * A movement takes `baseMs`, plus `msPerCell` times the square root of its distance in cells.
 * @typedef {{easing: string, baseMs: number, msPerCell: number, delay?: number}} Timing
 */

const FALLING = { easing: "cubic-bezier(0.45, 0, 0.85, 0.7)", baseMs: 50, msPerCell: 95 };
const GLIDING = { easing: "cubic-bezier(0.45, 0, 0.2, 1)", baseMs: 110, msPerCell: 50 };
const POP_MS = 110;
const CHAIN_MS = 260;
/** A wave takes about this long at normal speed. */
const WAVE_MS = 800;
/** Waves that are sped up more than this are too fast to follow. */
const MIN_TIME_SCALE = 0.45;
/** However many waves a move has, the last one shown starts within this time. */
const MOVE_MS = 4500;
/** Each effect costs the browser a layer, so a wave with more chains than this gets a single effect. */
const MAX_CHAIN_EFFECTS = 6;

export class Animator {
  #stage;
  #isHurried = false;
  /** True while the current wave is skipped because the move is behind schedule. */
  #isLate = false;
  #timeScale = 1;
  #endWait = () => {};

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** Skip the rest of the current move's animation. */
  hurry() {
    this.#isHurried = true;
    this.#endWait();
  }

  get #isSkipping() {
    return this.#isHurried || this.#isLate;
  }

  /**
   * Animate the events in order, and call `onEvent` as each one starts. With `hurried`, apply them without
   * animation. Afterwards the caller must draw the final board.
   * @param {GameEvent[]} events
   * @param {boolean} hurried
   * @param {(event: GameEvent, isShown: boolean) => void} onEvent
   * @param {boolean} [isSwapOnShow] A preview has shown the move's swap, so that needs no animation.
   */
  async play(events, hurried, onEvent, isSwapOnShow) {
    const stage = this.#stage;
    const waves = events.filter((event) => event.kind === "removed").length;
    const [isCascade, start] = [waves > 1, performance.now()];
    this.#isHurried = hurried;
    this.#isLate = false;
    this.#timeScale = Math.min(timeScale() || 1, Math.max(MIN_TIME_SCALE, MOVE_MS / WAVE_MS / waves));
    /** @type {TileMove[]} */
    let moves = [];
    let delay = 0;
    /** @type {(from: Cell, to: Cell) => TileMove[]} */
    const moveAt = (from, to) => stage.tilesAt([from]).map((tile) => [tile, from, to]);
    /** @type {(event: {tiles: [Cell, Cell][]}) => TileMove[]} */
    const tileMoves = ({ tiles }) => tiles.flatMap(([from, to]) => moveAt(from, to));

    for (const [index, event] of events.entries()) {
      if (event.kind === "removed")
        this.#isLate = event.wave > 1 && performance.now() - start > (MOVE_MS * event.wave) / waves;
      onEvent(event, !this.#isSkipping);
      // After a pop, the tiles wait through their animation's delay, so the board is drawn only once.
      if (event.kind === "removed") delay = POP_MS;
      if (event.kind === "swapped") {
        const { first, second } = event;
        const timing = isSwapOnShow ? undefined : { ...GLIDING, baseMs: 190 };
        await this.#moveTiles([...moveAt(first, second), ...moveAt(second, first)], timing);
      } else if (event.kind === "removed") {
        await this.#pop(event, index > 0 || isCascade);
      } else if (event.kind !== "closed") {
        const { nextColumn } = stage.scene;
        const slides = event.kind === "slid" || (event.kind === "entered" && Boolean(nextColumn));
        moves.push(...(event.kind === "entered" ? enteringMoves(event, slides) : tileMoves(event)));
        // Old and new tiles move together, if they move in the same direction.
        if (events[index + 1]?.kind === "entered" && slides === Boolean(nextColumn)) continue;
        if (event.kind === "entered") stage.showNext();
        await this.#moveTiles(moves, { ...(slides ? GLIDING : FALLING), delay });
        [moves, delay] = [[], 0];
      }
    }
  }

  /**
   * Remove one wave's tiles from the stage, and start their effects and score labels.
   * @param {GameEvent & {kind: "removed"}} event
   * @param {boolean} highlightsFirst
   */
  async #pop({ groups, points, force, praise }, highlightsFirst) {
    const stage = this.#stage;
    const chains = groups.map((group) => stage.tilesAt(group));
    // A chain is highlighted before it disappears. A group that the player tapped needs no highlight.
    if (highlightsFirst && !this.#isSkipping) {
      stage.redraw();
      stage.overlay("chain", stage.layer(chains.flat(), "lifted"));
      await this.#waitUnlessHurried(
        new Promise((resolve) => setTimeout(resolve, CHAIN_MS * this.#timeScale)),
      );
      stage.overlay("chain");
    }
    const gone = new Set(chains.flat());
    stage.setTiles(stage.tiles.filter((tile) => !gone.has(tile)));
    if (this.#isSkipping) return;
    const isCrowded = chains.length > MAX_CHAIN_EFFECTS;
    if (!timeScale() || isCrowded) clearPoints(stage);
    for (const [index, tiles] of (isCrowded ? [[...gone]] : chains).entries()) {
      const chainPoints = isCrowded ? points.reduce((sum, more) => sum + more) : points[index];
      const earned = chainPoints ? `+${chainPoints}` : "";
      const text = index ? earned : `${praise} ${earned}`.trim();
      if (timeScale()) burst(stage, tiles, force);
      if (text) showPoints(stage, tiles, text, force);
    }
    if (timeScale() && force) shakeBoard(stage, force);
  }

  /**
   * Move tiles to their new cells. Tiles with the same offset share a layer, so that a move needs a few
   * animations instead of hundreds.
   * @param {TileMove[]} tileMoves
   * @param {Timing} [timing] Without this, the tiles move at once.
   */
  async #moveTiles(tileMoves, timing) {
    const stage = this.#stage;
    /** @type {Map<number, {tiles: Tile[], rows: number, columns: number}>} */
    const batches = new Map();
    for (const [tile, from, to] of tileMoves) {
      const [rows, columns] = [from[0] - to[0], from[1] - to[1]];
      const batch = batches.get(cellKey(rows, columns)) ?? { tiles: [], rows, columns };
      batches.set(cellKey(rows, columns), batch);
      batch.tiles.push(tile);
      [tile.row, tile.column] = to;
    }
    const moving = new Set(tileMoves.map(([tile]) => tile));
    stage.setTiles([...stage.tiles, ...moving]);
    if (this.#isSkipping || !timeScale() || !timing) return;

    const { easing, baseMs, msPerCell, delay = 0 } = timing;
    stage.redraw(moving);
    const layers = [...batches.values()].map(({ tiles, rows, columns }) => {
      const layer = stage.layers.appendChild(stage.layer(tiles, "moving"));
      const [wide, high] = ["--wide", "--high"].map((name) => Number(layer.style.getPropertyValue(name)));
      const transform = [`translate(${(100 * columns) / wide}%, ${(-100 * rows) / high}%)`, "none"];
      const isEntering = tiles.some(
        ({ row, column }) => row + rows > stage.scene.height || column + columns > stage.scene.columns.length,
      );
      layer.classList.toggle("entering", isEntering);
      const duration = (baseMs + msPerCell * Math.sqrt(Math.hypot(rows, columns))) * this.#timeScale;
      const animation = layer.animate(
        { transform },
        { duration, easing, delay: delay * this.#timeScale, fill: "backwards" },
      );
      stage.inMotion.push({ tiles, rows, columns, animation });
      return layer;
    });
    await this.#waitUnlessHurried(
      Promise.allSettled(stage.inMotion.map(({ animation }) => animation.finished)),
    );
    for (const { animation } of stage.inMotion.splice(0)) animation.cancel();
    // The next step redraws these tiles before the browser paints.
    for (const layer of layers) layer.remove();
  }

  /**
   * Wait for a promise, but stop waiting if `hurry` is called or the tab is hidden.
   * @param {Promise<unknown>} wait
   */
  #waitUnlessHurried(wait) {
    return new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      wait.then(resolve);
      if (document.hidden) this.hurry();
    });
  }
}

/**
 * Return the moves of new tiles. They slide as many columns as the board has gained, or else fall as many rows
 * as their column has gained.
 * @param {GameEvent & {kind: "entered"}} event
 * @param {boolean} slides
 * @returns {TileMove[]}
 */
function enteringMoves({ tiles }, slides) {
  /** @type {Map<number, number>} */
  const gains = new Map();
  for (const [[, column]] of tiles) gains.set(column, (gains.get(column) ?? 0) + 1);
  return tiles.map(([[row, column], [color, shape]]) => [
    { row, column, color, shape },
    slides ? [row, column + gains.size] : [row + (gains.get(column) ?? 0), column],
    [row, column],
  ]);
}
