// Opens and closes sheets. A sheet is a modal <dialog>.

/** @import { Child } from "../dom.js" */
import { CLOSE_ICON, el, roundButton } from "../dom.js";
import { _ } from "../words.js";

/**
 * Open a sheet in place of any other, and return its dialog. The dialog removes itself when it is closed.
 * @param {string} title
 * @param {Child[]} content
 */
export function openSheet(title, ...content) {
  closeSheet();
  const close = roundButton(_("Close"), CLOSE_ICON, closeSheet);
  const heading = el("h2", { tabindex: -1 }, title);
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => remove(dialog) },
    el("div", { class: "sheet-top" }, heading, close),
    el("div", { class: "sheet-body" }, ...content),
  );
  // The dialog's children cover all of it, so a press on the dialog itself is a press on the backdrop.
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    isOnBackdrop = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => isOnBackdrop && target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  heading.focus(); // `autofocus` doesn't work in a frame on another site.
  return dialog;
}

export function closeSheet() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  // The browser's own "close" event would come too late, after whatever the caller does next.
  if (dialog) dispatchClosing(dialog);
  dialog?.close();
}

/**
 * Tell the dialog's sections that it is closing, and remove it from the page.
 * @param {HTMLDialogElement} dialog
 */
function remove(dialog) {
  dispatchClosing(dialog);
  dialog.remove();
}

/**
 * Send a "closing" event to each section in the dialog.
 * @param {HTMLDialogElement} dialog
 */
function dispatchClosing(dialog) {
  for (const section of dialog.querySelectorAll("section")) section.dispatchEvent(new Event("closing"));
}
