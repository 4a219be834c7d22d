// What the page says: the line under the board, alerts, and words for screen readers.

import { byId, el, fill, pill } from "./dom.js";
import { phrase, sentence } from "./words.js";

/** @typedef {Record<string, () => unknown>} Offers Buttons, by their labels. */

/** What stands on the line, under any passing remark. */
let standing = { text: "", isNews: false };
/** @type {Offers} */
let update = {};

/** The quiet text that stands under the board when there is no news. @param {string} text @param {Offers} [offers] */
export function caption(text, offers = {}) {
  show(text, false, { ...offers, ...update });
}

/** News under the board, until the next move. @param {string} text @param {Offers} [offers] */
export function say(text, offers = {}, spoken = text) {
  show(text, true, offers);
  announce(spoken);
}

/** A word about the tile in hand. It leaves the offers be, and without text the line is as it was. @param {string} [text] */
export function remark(text) {
  fill(byId("status"), text ?? standing.text).classList.toggle("news", Boolean(text) || standing.isNews);
  if (text) announce(text);
}

/**
 * The keyboard stays with the offers while there are any, and then goes back to the board.
 * @param {string} text @param {boolean} isNews @param {Offers} offers
 */
function show(text, isNews, offers) {
  standing = { text, isNews };
  remark();
  const hadKeyboard = byId("offers").querySelector(":focus-visible");
  const buttons = Object.entries(offers).map(([label, act]) => pill(label, act));
  fill(byId("offers"), ...buttons);
  if (hadKeyboard) (buttons[0] ?? byId("cells").querySelector("[tabindex]"))?.focus();
}

/** A new release waits by the caption, for whenever the player likes. @param {() => void} apply */
export function offerUpdate(apply) {
  update = { [phrase("update")]: apply };
  if (!standing.isNews || !byId("offers").hasChildNodes()) say(phrase("updateReady"), update);
}

/** For screen readers only. A new node is read out even if its words are the same. @param {string} text */
export function announce(text) {
  fill(byId("announcer"), el("span", {}, text));
}

/** Something went wrong. The first offer is the way forward. @param {string} text @param {Offers} [offers] */
export function alarm(text, offers = { [phrase("ok")]: () => {} }) {
  const buttons = Object.entries(offers).map(([label, act], place) => {
    const choose = () => {
      dismissAlarm();
      act();
    };
    return pill(label, choose, place ? "" : "primary");
  });
  byId("alert").hidden = false;
  fill(byId("alert"), el("p", {}, sentence(text)), el("div", { class: "row" }, ...buttons));
}

export function dismissAlarm() {
  fill(byId("alert")).hidden = true;
}

/** @type {Set<string>} */
const warned = new Set();

/** Tell of trouble with storage, once. @param {"unsaved" | "damaged" | "newer"} trouble */
export function warn(trouble) {
  // The bar at the top says "unsaved" too, and an alert that is already open may give the reason.
  const isRedundant = trouble === "unsaved" && !byId("alert").hidden;
  if (!warned.has(trouble) && !isRedundant) alarm(phrase(trouble));
  warned.add(trouble);
}

/** Close a warning that no longer holds, if it is still on show. @param {"unsaved"} trouble */
export function withdrawWarning(trouble) {
  if (byId("alert").firstChild?.textContent === phrase(trouble)) dismissAlarm();
}

/** Tell the player of an error, unless it only means that some work was called off. @param {any} error */
export function report(error) {
  if (error?.name === "AbortError") return;
  if (!error?.kind) console.error(error);
  const canGoOn = error?.kind && error.kind !== "runtime";
  alarm(
    error?.kind ? error.message : phrase("bug"),
    canGoOn ? undefined : { [phrase("reload")]: () => location.reload() },
  );
}

/** Starting Python can't be measured, so after the download the bar names no figure. @param {number} share */
export function showDownload(share) {
  if (share < 1) byId("progress").setAttribute("value", `${share}`);
  else byId("progress").removeAttribute("value");
}

/** @param {number} [share] None when the replay is over. */
export function showReplay(share) {
  byId("progress").classList.toggle("replaying", share !== undefined);
  showDownload(share ?? 1);
}
