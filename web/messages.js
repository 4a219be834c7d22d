// Shows messages: the status line and progress bar under the board, alerts, and screen reader announcements.

import { byId, el, pillButton, setChildren } from "./dom.js";
import { isRefusal } from "./runtime/failure.js";
import { _, asSentence, formatNumber } from "./words.js";

/** @typedef {Record<string, () => unknown>} Buttons Click handlers, by the label of their button. */

/** The status text that is shown when there is no temporary message. */
let status = { text: "", heading: "", isNews: false };
/**
 * The button that installs a new release, once there is one.
 * @type {Buttons}
 */
let updateButton = {};

/**
 * Show the ordinary status text under the board. With a heading, it stands out as a card.
 * @param {string} text
 * @param {Buttons} [buttons]
 */
export function showCaption(text, buttons = {}, heading = "") {
  setStatus({ text, heading, isNews: false }, { ...buttons, ...updateButton });
}

/**
 * Show an emphasised message under the board, and announce it to screen readers.
 * @param {string} text
 * @param {Buttons} [buttons]
 */
export function showNews(text, buttons = {}, spoken = text) {
  setStatus({ text, heading: "", isNews: true }, buttons);
  announce(spoken);
}

/**
 * Show a temporary message in place of the status text, and keep the buttons. Without text, restore the
 * status text.
 * @param {string} [text]
 */
export function showTemporary(text) {
  const heading = !text && status.heading ? [el("strong", {}, status.heading), " "] : [];
  setChildren(byId("status"), ...heading, text ?? status.text);
  byId("status").classList.toggle("news", Boolean(text) || status.isNews);
  if (text) announce(text);
}

/**
 * Replace the status text and its buttons. If a button had the keyboard focus, move the focus to the first
 * new button, or else to the board.
 * @param {typeof status} newStatus
 * @param {Buttons} buttons
 */
function setStatus(newStatus, buttons) {
  status = newStatus;
  showTemporary();
  const hadFocus = byId("offers").querySelector(":focus-visible");
  const elements = Object.entries(buttons).map(([label, onClick]) => pillButton(label, onClick));
  setChildren(byId("offers"), ...elements);
  if (hadFocus) (elements[0] ?? byId("cells").querySelector("[tabindex]"))?.focus();
}

/**
 * Tell the player that a new release is ready, and keep an Update button beside the caption from now on.
 * @param {() => void} apply
 */
export function offerUpdate(apply) {
  updateButton = { [_("Update")]: apply };
  if (!status.isNews || !byId("offers").hasChildNodes()) showNews(_("A new version is ready."), updateButton);
}

/**
 * Announce a text to screen readers only. It goes in a new node, so that it is read even if it repeats the
 * last text.
 * @param {string} text
 */
export function announce(text) {
  setChildren(byId("announcer"), el("span", {}, text));
}

/**
 * Show an alert over the screen. The first button is the primary one, and every button closes the alert.
 * @param {string} text
 * @param {Buttons} [buttons]
 */
export function showAlert(text, buttons = { [_("OK")]: () => {} }) {
  const elements = Object.entries(buttons).map(([label, onClick], index) => {
    const choose = () => {
      dismissAlert();
      onClick();
    };
    return pillButton(label, choose, index ? "" : "primary");
  });
  byId("alert").hidden = false;
  setChildren(byId("alert"), el("p", {}, asSentence(text)), el("div", { class: "row" }, ...elements));
}

export function dismissAlert() {
  setChildren(byId("alert")).hidden = true;
}

const STORAGE_WARNINGS = {
  unsaved: _(
    "This browser isn't letting pygrid save: its storage is full, blocked or not answering." +
      " You can play on. Keep this tab open, and pygrid will save your games as soon as it can.",
  ),
  damaged: _("Something that pygrid had saved couldn't be read. It has been set aside, not deleted."),
  newer: _("Your games were saved by a newer version of pygrid. They are safe. Reload to update."),
};
const UPDATE_WARNING = _("Your latest changes aren't saved yet, and updating would lose them.");

/** @type {Set<string>} */
const warned = new Set();

/**
 * Show an alert about a problem with storage, unless the player has been warned about it before.
 * @param {keyof typeof STORAGE_WARNINGS} problem
 */
export function warnOnce(problem) {
  // The bar at the top also reports unsaved changes, and an alert that is already open may explain the cause.
  const isRedundant = problem === "unsaved" && !byId("alert").hidden;
  if (!warned.has(problem) && !isRedundant) showAlert(STORAGE_WARNINGS[problem]);
  warned.add(problem);
}

/**
 * Ask before an update would lose unsaved changes.
 * @param {() => void} updateAnyway
 */
export function confirmUpdate(updateAnyway) {
  showAlert(UPDATE_WARNING, { [_("Not now")]: () => {}, [_("Update anyway")]: updateAnyway });
}

/** Close any warning about unsaved changes, because they have been saved. */
export function withdrawUnsavedWarning() {
  const shown = byId("alert").firstChild?.textContent;
  if (shown === STORAGE_WARNINGS.unsaved || shown === UPDATE_WARNING) dismissAlert();
}

/**
 * Show an error in an alert. Errors that only mean that some work was cancelled are ignored.
 * @param {any} error
 */
export function showError(error) {
  if (error?.name === "AbortError") return;
  if (!error?.kind) console.error(error);
  showAlert(
    error?.kind ? error.message : _("Something went wrong. Nothing that was saved is lost."),
    isRefusal(error) ? undefined : { [_("Reload")]: () => location.reload() },
  );
}

/**
 * Set the progress bar. At 1 the bar becomes indeterminate, because the start of Python, which follows the
 * download, can't be measured.
 * @param {number} fraction
 */
export function showProgress(fraction) {
  if (fraction < 1) byId("progress").setAttribute("value", `${fraction}`);
  else byId("progress").removeAttribute("value");
}

/**
 * Show how much of a long game has been replayed.
 * @param {number} [fraction] Leave this out when the replay is over.
 */
export function showReplayProgress(fraction) {
  byId("progress").classList.toggle("replaying", fraction !== undefined);
  showProgress(fraction ?? 1);
}

/**
 * Show the score with the language's separators. Scripts and screen readers get plain digits.
 * @param {number} score
 */
export function showScore(score) {
  setChildren(byId("score"), formatNumber(score));
  setChildren(byId("score-digits"), score);
}
