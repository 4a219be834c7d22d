// Mouse and touch input on the board. A tile can be dragged onto another tile to swap them. Any other drag,
// a second finger or a press beside the board cancels the selection.

/** @import { Cell } from "../runtime/api.js" */
/** @import { Tile } from "./paint.js" */
/** @import { Stage } from "./stage.js" */
import { isSameCell } from "./paint.js";

/**
 * @typedef {{cell: Cell, tile?: Tile, byTouch?: boolean, byPointer?: boolean, isDrop?: boolean}} Tap
 *   For a tap by a pointer, `tile` is the tile that was drawn under the pointer, if there was one.
 *   `isDrop` marks the end of a drag.
 * @typedef {Tap & {x: number, y: number, time: number, draggable?: Tile, became?: "drag" | "cancelled"}} Press
 *   A pointer that is down. `became` is set once the press can no longer be a tap.
 * @typedef {{tile: Tile, over: Cell, right: number, down: number}} Drag
 *   `right` and `down` are the distance in pixels from the start of the drag.
 *
 * @typedef {object} Listeners
 * @property {(cell?: Cell) => void} onHover
 * @property {(tap: Tap) => void} onTap
 * @property {() => void} onCancel
 * @property {(cell: Cell, byTouch: boolean) => boolean} mayDrag
 * @property {(drag: Drag) => void} onDrag
 */

/** A press becomes a drag when it has moved this far. */
const DRAG_PIXELS = 12;
/** Some browsers send no click after a touch that has lasted about this long. */
const LONG_PRESS_MS = 400;

/**
 * Translate the pointer events on the board's element into hovers, taps and drags.
 * @param {HTMLElement} element
 * @param {Stage} stage
 * @param {Listeners} listeners
 */
export function listenToPointer(element, stage, { onHover, onTap, onCancel, mayDrag, onDrag }) {
  /** @type {Press | undefined} */
  let press;
  const cancel = () => {
    if (!press || press.became === "cancelled") return;
    press = { ...press, draggable: undefined, became: "cancelled" };
    onCancel();
    if (press.byTouch) onHover();
  };

  /**
   * Return the cell and tile that a drag has reached. Near its start, it is still on the first tile.
   * @param {Press} from
   * @param {PointerEvent} event
   * @returns {{cell: Cell, tile?: Tile}}
   */
  function targetOf(from, { clientX: x, clientY: y }) {
    const [right, down, { swipes }] = [x - from.x, y - from.y, stage.scene];
    if (Math.hypot(right, down) < stage.cellPixels / (swipes ? 3 : 2)) return from;
    if (!swipes) return stage.hitTest(x, y);
    const [row, column] = (from.tile && stage.cellOf(from.tile)) ?? from.cell;
    /** @type {Cell} */
    const cell =
      Math.abs(right) > Math.abs(down) ? [row, column + Math.sign(right)] : [row - Math.sign(down), column];
    return { cell, tile: stage.tileAt(cell) };
  }

  addEventListener(
    "pointerdown",
    ({ isPrimary, target, clientX: x, clientY: y, pointerType, button, timeStamp }) => {
      if (!isPrimary) return cancel();
      press = undefined;
      if (button || !(target instanceof Element) || target.closest("button")) return;
      if (!element.contains(target)) return onCancel();
      const { cell, tile } = stage.hitTest(x, y);
      const byTouch = pointerType !== "mouse";
      press = {
        cell,
        tile,
        x,
        y,
        time: timeStamp,
        byTouch,
        byPointer: true,
        draggable: mayDrag(cell, byTouch) ? tile : undefined,
      };
      onHover(cell); // The move is previewed for as long as the finger is down.
    },
  );
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("contextmenu", (event) => press?.byTouch && event.preventDefault());
  element.addEventListener("pointerleave", () => onHover());
  // Without this, the browser would treat the drag as a scroll.
  element.addEventListener(
    "touchmove",
    (event) => press?.draggable && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  element.addEventListener("pointermove", (event) => {
    const { clientX: x, clientY: y, pointerType, buttons } = event;
    const { cell } = stage.hitTest(x, y);
    if (pointerType === "mouse" && press?.became !== "drag") onHover(cell);
    if (!press || !buttons) return;
    if (press.draggable) event.stopPropagation(); // Stop zoom.js from panning the view.
    const [right, down] = [x - press.x, y - press.y];
    // A mouse often moves during a quick click, so it drags only if it leaves the cell or pans a zoomed
    // board.
    const isDeliberate = press.byTouch || !isSameCell(cell, press.cell) || element.closest(".zoomed");
    if (!press.became && !(isDeliberate && Math.hypot(right, down) >= DRAG_PIXELS)) return;
    if (!press.draggable) return cancel();
    press.became = "drag";
    element.setPointerCapture(event.pointerId);
    onDrag({ tile: press.draggable, over: targetOf(press, event).cell, right, down });
  });
  element.addEventListener("pointerup", (event) => {
    // A finger that has rested on a preview makes its move when it lifts.
    if (press?.byTouch && !press.became && event.timeStamp - press.time > LONG_PRESS_MS) {
      onTap(press);
      press = { ...press, became: "cancelled" };
    }
    if (press?.became !== "drag") return;
    // A drag counts as one tap at its start and one at its end.
    cancel();
    onTap(press);
    const end = targetOf(press, event);
    if (end.tile !== press.tile) onTap({ ...end, byPointer: true, isDrop: true });
  });

  element.addEventListener("click", ({ target, detail }) => {
    // Scripts and screen readers send a click without a press.
    const tap = (detail && press) || tapOn(/** @type {HTMLElement} */ (target));
    // Ignore the second click of a double click if it lands in the hole that the first click left.
    const isStrayDoubleClick = detail > 1 && !tap.tile;
    if (!("became" in tap) && !isStrayDoubleClick) onTap(tap);
    press = undefined;
  });

  /** @param {HTMLElement} target @returns {Tap} */
  function tapOn({ dataset }) {
    return { cell: [Number(dataset.row), Number(dataset.col)] };
  }
}
