// The game teaches tapping twice, and a second tap must not press whatever the first has put under the finger.

const WITHIN_MS = 450;
const WITHIN_PIXELS = 16;

export function ignoreStrayTaps() {
  /** @type {{control: Element | null, event: MouseEvent} | undefined} */
  let last;
  let byTouch = false;
  const onPress = (/** @type {PointerEvent} */ { pointerType }) => {
    byTouch = pointerType !== "mouse";
  };
  addEventListener("pointerdown", onPress, { capture: true });

  /** iOS counts every tap as a first one, so there it goes by time and place. @param {MouseEvent} event @param {MouseEvent} before */
  const isSecond = (event, before) =>
    byTouch
      ? event.timeStamp - before.timeStamp < WITHIN_MS &&
        Math.hypot(event.x - before.x, event.y - before.y) < WITHIN_PIXELS
      : event.detail > 1;

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.detail) return; // a key, a script or a screen reader
    const control = /** @type {Element} */ (event.target).closest("button, label, summary, [role=grid]");
    // An offer is about to give way to another, though Python may not have answered yet.
    const mayRepeat = last?.control === control && !control?.matches(".app .pill");
    if (last && !mayRepeat && isSecond(event, last.event)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { control, event };
  }
  addEventListener("click", onClick, { capture: true });
}
