// Opens and closes sheets. A sheet is a modal <dialog>.

/** @import { Child } from "../dom.js" */
import { BACK_ICON, CLOSE_ICON, el, roundButton } from "../dom.js";
import * as clock from "../game/clock.js";
import * as navigation from "../navigation.js";
import { _ } from "../words.js";

/** @type {HTMLDialogElement | undefined} */
let current;
let isEscapeDown = false;
for (const type of /** @type {const} */ (["keydown", "keyup"]))
  addEventListener(
    type,
    ({ key }) => {
      isEscapeDown = type === "keydown" && key === "Escape";
    },
    { capture: true },
  );

/**
 * Open a sheet that Python has no name for, in place of any other, and return its dialog.
 * @param {string} title
 * @param {Child[]} content
 */
export function openSheet(title, ...content) {
  navigation.visitSheet("unnamed");
  return showDialog(title, ...content);
}

/**
 * Show the dialog of the sheet that the trail ends on. The dialog removes itself when it is closed.
 * @param {string} title
 * @param {Child[]} content
 */
export function showDialog(title, ...content) {
  dismissSheet();
  const back = navigation.hasSheetBehind() && roundButton(_("Back"), BACK_ICON, navigation.goBack);
  const close = roundButton(_("Close"), CLOSE_ICON, closeSheet);
  const heading = el("h2", { tabindex: -1 }, title);
  /**
   * Escape closes every sheet. Android's Back button sends the same event, and goes back one sheet.
   * @param {Event} event
   */
  function oncancel(event) {
    if (event.target !== dialog) return; // A file picker has been cancelled.
    if (isEscapeDown || !back || !event.cancelable) return closeSheet();
    event.preventDefault();
    navigation.goBack();
  }
  function onclose() {
    if (dialog === current) closeSheet();
    dialog.remove();
  }
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-label": title, oncancel, onclose },
    el("div", { class: "sheet-top" }, back, heading, close),
    el("div", { class: "sheet-body" }, ...content),
  );
  current = dialog;
  clock.pause("sheet", true);
  // The dialog's children cover all of it, so a press on the dialog itself is a press on the backdrop.
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    isOnBackdrop = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => isOnBackdrop && target === dialog && closeSheet());
  document.body.appendChild(dialog).showModal();
  heading.focus(); // `autofocus` doesn't work in a frame on another site.
  return dialog;
}

/** Close the open sheet, and forget the sheets that led to it. */
export function closeSheet() {
  navigation.leaveSheets();
  dismissSheet();
}

/** Close the open sheet's dialog without changing the trail, and send a "closing" event to its sections. */
export function dismissSheet() {
  const dialog = current;
  current = undefined;
  clock.pause("sheet", false);
  // The browser's own "close" event would come too late, after whatever the caller does next.
  for (const section of dialog?.querySelectorAll("section") ?? [])
    section.dispatchEvent(new Event("closing"));
  dialog?.close();
}
