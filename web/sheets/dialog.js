// A modal sheet.

/** @import { Child } from "../dom.js" */
import { el, roundButton } from "../dom.js";
import { phrase } from "../words.js";

/** Open a sheet in place of any other. It removes itself when closed. @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  closeSheet();
  const close = roundButton(phrase("close"), "m6 6 12 12M18 6 6 18", closeSheet);
  const heading = el("h2", { tabindex: -1 }, title);
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => remove(dialog) },
    el("div", { class: "sheet-top" }, heading, close),
    el("div", { class: "sheet-body" }, ...content),
  );
  // The dialog's own area is all covered by its children, so a press on it is one on the backdrop.
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    isOnBackdrop = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => isOnBackdrop && target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  heading.focus(); // Another site's frame is refused `autofocus`.
  return dialog;
}

export function closeSheet() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  if (dialog) announceClosing(dialog); // At once, because the browser's own event comes after whatever is done next.
  dialog?.close();
}

/** @param {HTMLDialogElement} dialog */
function remove(dialog) {
  announceClosing(dialog);
  dialog.remove();
}

/** Send each section that is on show the event "closing". @param {HTMLDialogElement} dialog */
function announceClosing(dialog) {
  for (const section of dialog.querySelectorAll("section")) section.dispatchEvent(new Event("closing"));
}
