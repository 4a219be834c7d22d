// Text to select, a button that copies it, and the system's share sheet where there is one.

/** @import { App } from "../main.js" */
/** @import { Sender } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { isFramed } from "../runtime/environment.js";
import { phrase } from "../words.js";
import { copy, download } from "./files.js";

/** How `navigator.share` says that the player closed its sheet, or that the sheet is already open. */
const NO_FAULT = ["AbortError", "InvalidStateError"];

const isLocal = () =>
  location.protocol === "file:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
const publicAddress = () => document.querySelector('[name="pygrid-address"]')?.getAttribute("content");

/** Where a friend can open a link. A frame's own address may be gone with the next upload. */
export function siteAddress() {
  const own = location.protocol === "file:" ? "" : location.origin + location.pathname;
  return ((isLocal() || isFramed) && publicAddress()) || own;
}

/** @param {Sender} block @param {App} app */
export function sender({ text, label, copyLabel, message, filename, onUse }, { session }) {
  const rows = text.includes("\n") ? text.split("\n").length + 1 : 1;
  const field = el(
    "textarea",
    { class: "text", readonly: true, rows, "aria-label": label, onfocus: () => field.select() },
    text,
  );
  const outcome = el("p", { class: "note", role: "status" });
  /** @param {string} problem */
  const leaveToHand = (problem) => {
    setChildren(outcome, phrase(problem));
    field.focus();
    field.select(); // Safari's buttons take no focus, so the field may have had it all along.
  };
  /** @param {ShareData} data @param {() => void} otherwise */
  const share = (data, otherwise) =>
    navigator.share(data).catch((error) => NO_FAULT.includes(error.name) || otherwise());
  // The link is inside the text: given apart, iOS's Copy may drop it.
  const send = () => share({ text: message }, () => leaveToHand("cannotShare"));
  const copyText = async () =>
    (await copy(text)) ? setChildren(outcome, phrase("copied")) : leaveToHand("cannotCopy");

  function saveFile() {
    download(filename, text);
    setChildren(outcome, phrase("downloaded", { name: filename }));
  }

  function sendFile() {
    const files = [new File([text], filename, { type: "text/plain" })];
    if (navigator.canShare?.({ files })) share({ files }, saveFile);
    else saveFile();
  }

  // Text can be copied in ways that the page never hears of, so being on show at the end counts as a use too.
  let isNoted = false;
  function noteUse() {
    if (onUse && !isNoted) session.act(onUse);
    isNoted = true;
  }
  return el(
    "section",
    { onclick: noteUse, oncopy: noteUse, onclosing: noteUse },
    field,
    el(
      "div",
      { class: "row" },
      pillButton(copyLabel, copyText, "primary"),
      message && "share" in navigator && pillButton(phrase("send"), send),
      filename && pillButton(phrase("sendFile"), sendFile),
    ),
    outcome,
    isLocal() && !publicAddress() && el("p", { class: "note" }, phrase("localOnly")),
  );
}
