// Acts out a move's events on the stage, with transforms and opacity only.

/** @import { Cell, GameEvent } from "../runtime/api.js" */
/** @import { Tile } from "./paint.js" */
/** @import { Stage } from "./stage.js" */
import { tempo } from "../settings.js";
import { phrase } from "../words.js";
import { burst, clearPoints, rise, thump } from "./effects.js";
import { keyOf } from "./paint.js";

/** @typedef {[Tile, from: Cell, to: Cell]} Journey */

/** @typedef {{easing: string, least: number, perCell: number, delay?: number}} Pace In milliseconds. */

const FALLING = { easing: "cubic-bezier(0.45, 0, 0.85, 0.7)", least: 50, perCell: 95 };
const GLIDING = { easing: "cubic-bezier(0.45, 0, 0.2, 1)", least: 110, perCell: 50 };
const POP_MS = 110;
const CHAIN_MS = 260;
/** About how long a wave takes at the normal tempo, and the fastest tempo that the eye can follow. */
const [WAVE_MS, FASTEST] = [800, 0.45];
/** However many waves a move has, the last one shown starts within this time. */
const MOVE_MS = 4500;
/** Each flourish is a layer that the browser has to keep, so more chains than this go as one. */
const MOST_CHAINS = 6;

export class Animator {
  #stage;
  #hurried = false;
  /** The wave in hand isn't shown, because the move is behind time. */
  #isLate = false;
  #tempo = 1;
  #skip = () => {};

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** Skip to the end of this move: the player has moved on. */
  hurry() {
    this.#hurried = true;
    this.#skip();
  }

  get #isUnseen() {
    return this.#hurried || this.#isLate;
  }

  /** The caller then shows the board as it ends up. @param {GameEvent[]} events @param {boolean} hurried @param {(event: GameEvent, isSeen: boolean) => void} onEvent */
  async play(events, hurried, onEvent) {
    const stage = this.#stage;
    const waves = events.filter((event) => event.kind === "removed").length;
    const [isCascade, start] = [waves > 1, performance.now()];
    this.#hurried = hurried;
    this.#isLate = false;
    this.#tempo = Math.min(tempo() || 1, Math.max(FASTEST, MOVE_MS / WAVE_MS / waves));
    /** @type {Journey[]} */
    let falls = [];
    /** @type {(from: Cell, to: Cell) => Journey[]} */
    const journey = (from, to) => stage.allAt([from]).map((tile) => [tile, from, to]);
    /** @type {(event: {tiles: [Cell, Cell][]}) => Journey[]} */
    const journeys = ({ tiles }) => tiles.flatMap(([from, to]) => journey(from, to));

    for (const [index, event] of events.entries()) {
      if (event.kind === "removed")
        this.#isLate = event.wave > 1 && performance.now() - start > (MOVE_MS * event.wave) / waves;
      onEvent(event, !this.#isUnseen);
      // Tiles wait for a pop by a delay in their animation, so that nothing is drawn between the two.
      const delay = events[index - 1]?.kind === "fell" && event.kind !== "entered" ? 0 : POP_MS;
      if (event.kind === "swapped") {
        const { first, second } = event;
        await this.#travel([...journey(first, second), ...journey(second, first)], {
          ...GLIDING,
          least: 190,
        });
      } else if (event.kind === "removed") {
        await this.#pop(event, isCascade, index > 0 || isCascade);
      } else if (event.kind === "slid") {
        await this.#travel(journeys(event), { ...GLIDING, delay });
      } else if (event.kind === "fell" || event.kind === "entered") {
        falls.push(...(event.kind === "entered" ? arrivals(event) : journeys(event)));
        if (events[index + 1]?.kind === "entered") continue; // They fall together.
        if (event.kind === "entered") stage.showNext();
        await this.#travel(falls, { ...FALLING, delay });
        falls = [];
      }
    }
  }

  /** @param {GameEvent & {kind: "removed"}} event @param {boolean} isCounted @param {boolean} isNews */
  async #pop({ wave, groups, points, force }, isCounted, isNews) {
    const stage = this.#stage;
    const doomed = groups.map((group) => stage.allAt(group));
    // A chain is shown before it goes; a SameGame group was chosen, and needs no pointing out.
    if (isNews && !this.#isUnseen) {
      stage.redraw();
      stage.overlay("chain", stage.layer(doomed.flat(), "lifted"));
      await this.#unlessHurried(new Promise((resolve) => setTimeout(resolve, CHAIN_MS * this.#tempo)));
      stage.overlay("chain");
    }
    const gone = new Set(doomed.flat());
    stage.settle(stage.tiles.filter((tile) => !gone.has(tile)));
    if (this.#isUnseen) return;
    const isCrowded = doomed.length > MOST_CHAINS;
    if (!tempo() || isCrowded) clearPoints(stage);
    for (const [index, tiles] of (isCrowded ? [[...gone]] : doomed).entries()) {
      const worth = isCrowded ? points.reduce((sum, more) => sum + more) : points[index];
      const earned = worth ? `+${worth}` : "";
      const text = isCounted && !index ? `${phrase("wave", { number: wave })} ${earned}` : earned;
      if (tempo()) burst(stage, tiles, force);
      if (text) rise(stage, tiles, text, force);
    }
    if (tempo() && force) thump(stage, force);
  }

  /**
   * Tiles that go the same way share one layer, so that a move has a few animations and not hundreds.
   * @param {Journey[]} journeys @param {Pace} pace
   */
  async #travel(journeys, { easing, least, perCell, delay = 0 }) {
    const stage = this.#stage;
    /** @type {Map<number, {tiles: Tile[], rows: number, columns: number}>} */
    const parties = new Map();
    for (const [tile, from, to] of journeys) {
      const [rows, columns] = [from[0] - to[0], from[1] - to[1]];
      const party = parties.get(keyOf(rows, columns)) ?? { tiles: [], rows, columns };
      parties.set(keyOf(rows, columns), party);
      party.tiles.push(tile);
      [tile.row, tile.column] = to;
    }
    const moving = new Set(journeys.map(([tile]) => tile));
    stage.settle([...stage.tiles, ...moving]);
    if (this.#isUnseen || !tempo()) return;

    stage.redraw(moving);
    const layers = [...parties.values()].map(({ tiles, rows, columns }) => {
      const layer = stage.layers.appendChild(stage.layer(tiles, "moving"));
      const [wide, high] = ["--wide", "--high"].map((name) => Number(layer.style.getPropertyValue(name)));
      const transform = [`translate(${(100 * columns) / wide}%, ${(-100 * rows) / high}%)`, "none"];
      const isEntering = tiles.some((tile) => tile.row + rows > stage.scene.height);
      layer.classList.toggle("entering", isEntering);
      const duration = (least + perCell * Math.sqrt(Math.hypot(rows, columns))) * this.#tempo;
      const animation = layer.animate(
        { transform },
        { duration, easing, delay: delay * this.#tempo, fill: "backwards" },
      );
      stage.flights.push({ tiles, rows, columns, animation });
      return layer;
    });
    await this.#unlessHurried(Promise.allSettled(stage.flights.map(({ animation }) => animation.finished)));
    for (const { animation } of stage.flights.splice(0)) animation.cancel();
    for (const layer of layers) layer.remove(); // Whatever comes next redraws, before the next frame.
  }

  /** @param {Promise<unknown>} wait */
  #unlessHurried(wait) {
    return new Promise((resolve) => {
      this.#skip = () => resolve(undefined);
      wait.then(resolve);
      if (document.hidden) this.hurry();
    });
  }
}

/** New tiles come from above the board, as far as they fill their column. @returns {Journey[]} */
function arrivals(/** @type {GameEvent & {kind: "entered"}} */ { tiles }) {
  /** @type {number[]} */
  const drops = [];
  for (const [[, column]] of tiles) drops[column] = (drops[column] ?? 0) + 1;
  return tiles.map(([[row, column], [color, shape]]) => [
    { row, column, color, shape },
    [row + drops[column], column],
    [row, column],
  ]);
}
