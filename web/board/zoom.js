// Zooms and pans a board whose tiles are too small to tap. The player zooms with a button, a pinch or Ctrl
// and the wheel, and pans by dragging or scrolling.

import { _ } from "../words.js";

/** A finger often misses a tile that is narrower than this. */
export const TOO_SMALL_PIXELS = 28;
const COMFORTABLE_PIXELS = 44;
const LARGEST_PIXELS = 72;

export class Zoom {
  #factor = 1;
  /** The width of a cell when the whole board fits in the viewport. */
  #fitPixels = COMFORTABLE_PIXELS;
  #size = "";

  /** @param {HTMLElement} viewport @param {HTMLElement} board @param {HTMLElement} button */
  constructor(viewport, board, button) {
    this.viewport = viewport;
    this.board = board;
    this.button = button;
    button.addEventListener("click", () =>
      this.zoomTo(this.isZoomed ? 1 : COMFORTABLE_PIXELS / this.#fitPixels),
    );
    new ResizeObserver(() => this.#measure()).observe(board);

    viewport.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
      if (pointerType === "mouse" && buttons) viewport.scrollBy(-movementX, -movementY);
    });
    viewport.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey || button.hidden) return;
        event.preventDefault();
        this.zoomTo(this.#factor * Math.exp(-event.deltaY / 200), event.clientX, event.clientY);
      },
      { passive: false },
    );

    let fingerDistance = 0;
    viewport.addEventListener(
      "touchstart",
      () => {
        fingerDistance = 0;
      },
      { passive: true },
    );
    viewport.addEventListener(
      "touchmove",
      (event) => {
        if (event.touches.length !== 2 || button.hidden || !event.cancelable) return;
        event.preventDefault();
        const [a, b] = event.touches;
        const before = fingerDistance;
        fingerDistance = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
        if (before)
          this.zoomTo(
            (this.#factor * fingerDistance) / before,
            (a.clientX + b.clientX) / 2,
            (a.clientY + b.clientY) / 2,
          );
      },
      { passive: false },
    );
  }

  get isZoomed() {
    return this.#factor > 1;
  }

  /** Show the zoom button only if the cells are small, and zoom out when the board's dimensions change. */
  #measure() {
    const [columns, rows] = ["--columns", "--rows"].map((name) =>
      Number(this.board.style.getPropertyValue(name)),
    );
    if (!columns || !this.board.clientWidth) return; // Another screen may be hiding the board.
    this.#fitPixels = this.board.clientWidth / columns / this.#factor;
    this.button.hidden = this.#fitPixels >= TOO_SMALL_PIXELS;
    // The browser reports an error if an element is resized inside its own ResizeObserver.
    if (this.isZoomed && (this.button.hidden || this.#size !== `${columns}x${rows}`))
      setTimeout(() => this.zoomTo(1));
    this.#size = `${columns}x${rows}`;
  }

  /** @param {number} times */
  zoomBy(times) {
    if (!this.button.hidden) this.zoomTo(this.#factor * times);
  }

  /**
   * Set the zoom factor. The point (x, y) of the screen stays in place, and defaults to the viewport's
   * centre.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoomTo(factor, x, y) {
    const frame = this.viewport.getBoundingClientRect();
    x ??= frame.left + frame.width / 2;
    y ??= frame.top + frame.height / 2;
    const before = this.board.getBoundingClientRect();
    this.#factor = Math.max(1, Math.min(factor, LARGEST_PIXELS / this.#fitPixels));
    this.board.style.setProperty("--zoom", `${this.#factor}`);
    this.viewport.classList.toggle("zoomed", this.isZoomed);
    this.button.setAttribute("aria-label", this.isZoomed ? _("Zoom out") : _("Zoom in"));
    const after = this.board.getBoundingClientRect();
    const growth = after.width / before.width;
    this.viewport.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }
}
