// Decorative effects. Nothing waits for an effect, and each effect removes its own elements.

/** @import { Tile } from "./paint.js" */
/** @import { Stage } from "./stage.js" */
import { byId, el } from "../dom.js";
import { timeScale } from "../settings.js";
import { cropOf, place, spanOf } from "./paint.js";

/** The most sparks that a group throws, for each force. */
const SPARKS = [7, 14, 24, 36];
const CONFETTI = 36;
const GLIDE_MS = 110;

/**
 * Add an element, animate it, and remove it when the animation ends.
 * @param {Element} parent
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {number} [delay]
 */
function showBriefly(parent, element, keyframes, duration, delay = 0) {
  const timing = {
    duration: duration * (timeScale() || 1),
    delay,
    easing: "ease-out",
    fill: /** @type {const} */ ("both"),
  };
  const remove = () => element.remove();
  parent.appendChild(element).animate(keyframes, timing).finished.then(remove, remove);
}

/**
 * Return a random number between `-limit` and `limit`.
 * @param {number} limit
 */
const jitter = (limit) => (Math.random() * 2 - 1) * limit;

/**
 * Show a group of tiles bursting. A higher `force` throws more sparks, and throws them further.
 * @param {Stage} stage
 * @param {Tile[]} tiles
 * @param {number} force
 */
export function burst(stage, tiles, force) {
  const transform = ["none", `scale(${1 + (0.3 + 0.15 * force) / Math.sqrt(tiles.length)})`];
  showBriefly(stage.layers, stage.layer(tiles, "popping"), { transform, opacity: [1, 0] }, 190 + 40 * force);
  if (force) showRing(stage, tiles, force);
  const [count, reach] = [Math.min(SPARKS[force], tiles.length * (1 + force)), 100 + 90 * force];
  for (let index = 0; index < count; index++) {
    const tile = tiles[Math.floor((index * tiles.length) / count)];
    const spark = place(el("div", { class: `spark ${stage.scene.colorNames[tile.color]}` }), tile);
    const away = `translate(${jitter(reach)}%, ${jitter(70) - reach / 2}%) rotate(${jitter(160)}deg) scale(0.3)`;
    showBriefly(
      stage.layers,
      spark,
      { transform: [`scale(${1.8 + 0.3 * force})`, away], opacity: [1, 1, 0] },
      420 + 130 * force,
    );
  }
}

/**
 * Show a ring that spreads from the middle of a big group.
 * @param {Stage} stage
 * @param {Tile[]} tiles
 * @param {number} force
 */
function showRing(stage, tiles, force) {
  const { row, column, high, wide } = spanOf(tiles);
  const middle = { row: row + (high - 1) / 2, column: column + (wide - 1) / 2 };
  const ring = place(el("div", { class: `shockwave ${stage.scene.colorNames[tiles[0].color]}` }), middle);
  const keyframes = { transform: ["scale(1)", `scale(${3 + 2 * force})`], opacity: [0.9, 0] };
  showBriefly(stage.layers, ring, keyframes, 380 + 100 * force);
}

/**
 * Shake the whole board after a big pop.
 * @param {Stage} stage
 * @param {number} force
 */
export function shakeBoard(stage, force) {
  const transform = [0, 2, -1, 0.5, 0].map((pixels) => `translateY(${pixels * force}px)`);
  stage.layers.animate({ transform }, 260 * timeScale());
}

/**
 * Show a label that rises from the tiles that earned the points.
 * @param {Stage} stage
 * @param {Tile[]} tiles
 * @param {string} text
 * @param {number} force
 */
export function showPoints(stage, tiles, text, force) {
  const label = stage.label(tiles, text);
  label.classList.add("rising");
  label.style.setProperty("--force", `${force}`);
  // Near a side, the label extends towards the middle, so that the screen's edge can't cut it off.
  const { column, wide } = cropOf(stage.scene);
  const across = tiles.reduce((sum, tile) => sum + tile.column - column + 0.5, 0) / tiles.length / wide;
  label.style.justifyContent = across < 0.25 ? "flex-start" : across > 0.75 ? "flex-end" : "";
  const transform = timeScale()
    ? ["scale(0.7)", "translateY(-0.6rem)", "translateY(-1.2rem)", "translateY(-1.8rem)"]
    : [];
  showBriefly(stage.layers, label, { transform, opacity: [1, 1, 1, 1, 0] }, 850 + 100 * force);
}

/**
 * Remove the score labels. Without animation, the labels of several waves would pile up.
 * @param {Stage} stage
 */
export function clearPoints(stage) {
  for (const label of stage.layers.querySelectorAll(".rising")) label.remove();
}

/**
 * Shake a tile, to show that it has no legal move.
 * @param {Stage} stage
 * @param {Tile} tile
 */
export function shakeTile(stage, tile) {
  const transform = [0, -8, 8, -5, 0].map((turn) => `rotate(${turn}deg)`);
  if (timeScale()) showBriefly(stage.layers, stage.layer([tile], "refusing"), { transform }, 280);
}

/**
 * Return the transform that puts a tile's layer in another tile's cell.
 * @param {Tile} tile
 * @param {Tile} other
 */
const ontoCellOf = (tile, other) =>
  `translate(${100 * (other.column - tile.column)}%, ${100 * (tile.row - other.row)}%)`;

/**
 * Return an element that shows two tiles in each other's cells, and hides the tiles that rest there.
 * @param {Stage} stage
 * @param {Tile[]} pair
 * @param {boolean} glides The tiles move there, instead of being there at once.
 */
export function swappedPair(stage, pair, glides) {
  const layers = pair.map((tile, index) => {
    const layer = stage.layer([tile], stage.scene.gems ? "swapped" : "lifted");
    const transform = ontoCellOf(tile, pair[1 - index]);
    layer.style.transform = transform;
    if (glides && timeScale())
      layer.animate(
        { transform: ["none", transform] },
        { duration: GLIDE_MS * timeScale(), easing: "ease-out" },
      );
    return layer;
  });
  const covers = pair.map((tile) => place(el("div", { class: "cover" }), tile));
  return el("div", { class: "foresight" }, ...covers, ...layers);
}

/**
 * Show two tiles changing places and springing back.
 * @param {Stage} stage
 * @param {Tile[]} pair
 * @param {boolean} isOnShow They have changed places already.
 */
export function springBack(stage, pair, isOnShow) {
  if (!timeScale()) return;
  const duration = isOnShow ? 220 : 380;
  for (const tile of pair)
    showBriefly(stage.layers, place(el("div", { class: "cover" }), tile), {}, duration);
  for (const [index, tile] of pair.entries()) {
    const transform = [...(isOnShow ? [] : ["none"]), ontoCellOf(tile, pair[1 - index]), "none"];
    showBriefly(stage.layers, stage.layer([tile], "refusing"), { transform }, duration);
  }
}

/**
 * Throw confetti over the whole page, from the bottom of the board's area.
 * @param {Stage} stage
 */
export function throwConfetti(stage, colors = Object.values(stage.scene.colorNames).slice(0, 5)) {
  const { left, bottom, width, height } = (stage.board.parentElement ?? stage.board).getBoundingClientRect();
  for (let count = 0; count < CONFETTI && timeScale(); count++) {
    const piece = el("div", {
      class: `confetti spark ${colors[count % colors.length]}`,
      "aria-hidden": "true",
    });
    Object.assign(piece.style, { left: `${left + width / 2}px`, top: `${bottom}px` });
    const [x, y, spin] = [jitter(0.6 * width), -height * (0.85 + jitter(0.3)), jitter(400)];
    const path = [
      { transform: "scale(0)", opacity: 1, easing: "ease-out" },
      { transform: `translate(${x * 0.75}px, ${y}px) rotate(${spin}deg)`, opacity: 1, easing: "ease-in" },
      { transform: `translate(${x}px, ${y * 0.4}px) rotate(${2 * spin}deg)`, opacity: 0 },
    ];
    showBriefly(byId("app"), piece, path, 2200, count * 9);
  }
}

/** Remove all sparks, confetti and score labels, so that they don't appear over another game. */
export function clearEffects() {
  for (const piece of document.querySelectorAll(".spark, .shockwave, .rising")) piece.remove();
}
