// Protects against stray double taps. Players learn to tap small groups twice, and the second tap must not press a
// control that has just appeared under the finger.

const WITHIN_MS = 450;
const WITHIN_PIXELS = 16;

/** From now on, ignore the second tap of a double tap if it lands on a different control. */
export function ignoreStrayTaps() {
  /** @type {{control: Element | null, event: MouseEvent} | undefined} */
  let last;
  let byTouch = false;
  const onPress = (/** @type {PointerEvent} */ { pointerType }) => {
    byTouch = pointerType !== "mouse";
  };
  addEventListener("pointerdown", onPress, { capture: true });

  /**
   * iOS reports every tap as a first click, so a second touch is recognised by its time and position.
   * @param {MouseEvent} event
   * @param {MouseEvent} previous
   */
  const isSecondTap = (event, previous) =>
    byTouch
      ? event.timeStamp - previous.timeStamp < WITHIN_MS &&
        Math.hypot(event.x - previous.x, event.y - previous.y) < WITHIN_PIXELS
      : event.detail > 1;

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.detail) return; // The click came from a key, a script or a screen reader.
    const control = /** @type {Element} */ (event.target).closest("button, label, summary, [role=grid]");
    // A pill button on the game screen is about to be replaced, so it must not be pressed twice.
    const mayRepeat = last?.control === control && !control?.matches(".app .pill");
    if (last && !mayRepeat && isSecondTap(event, last.event)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { control, event };
  }
  addEventListener("click", onClick, { capture: true });
}
