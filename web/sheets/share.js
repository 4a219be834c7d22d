// Shows a text to share, with buttons that copy it, send it through the system's share sheet or save it.

/** @import { App } from "../main.js" */
/** @import { Sender } from "../runtime/api.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { isFramed } from "../runtime/environment.js";
import { _ } from "../words.js";
import { statusLine } from "./controls.js";
import { copyToClipboard, downloadFile } from "./files.js";

/**
 * The errors by which `navigator.share` says that the player closed its sheet, or that it is already open.
 */
const HARMLESS_ERRORS = ["AbortError", "InvalidStateError"];

const isLocal = () =>
  location.protocol === "file:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
const publicAddress = () => document.querySelector('[name="pygrid-address"]')?.getAttribute("content");

/**
 * Return the address that shared links start with. A local or framed copy prefers the public address, because
 * a frame's own address may change with the next upload.
 */
export function siteAddress() {
  const own = location.protocol === "file:" ? "" : location.origin + location.pathname;
  return ((isLocal() || isFramed) && publicAddress()) || own;
}

/**
 * Create the field and the buttons of a Sender block.
 * @param {Sender} block
 * @param {App} app
 */
export function drawSender({ text, label, copyLabel, message, filename, onUse }, { session }) {
  const rows = text.includes("\n") ? text.split("\n").length + 3 : 1;
  const field = el(
    "textarea",
    { class: "text", readonly: true, rows, "aria-label": label, onfocus: () => field.select() },
    text,
  );
  const outcome = statusLine();
  /** @param {string} problem */
  const selectForManualCopy = (problem) => {
    setChildren(outcome, problem);
    field.focus();
    // Safari doesn't focus buttons, so the field may already have the focus and get no focus event.
    field.select();
  };
  /** @param {ShareData} data @param {() => void} onFailure */
  const share = (data, onFailure) =>
    navigator.share(data).catch((error) => HARMLESS_ERRORS.includes(error.name) || onFailure());
  // The link goes inside the text, because iOS's Copy may drop a link that is passed separately.
  const send = () =>
    share({ text: message }, () =>
      selectForManualCopy(
        _("This browser won't let pygrid share. The text is selected: copy it from there."),
      ),
    );
  const copyText = async () =>
    (await copyToClipboard(text))
      ? setChildren(outcome, _("Copied."))
      : selectForManualCopy(
          _("This browser won't let pygrid copy. The text is selected: copy it from there."),
        );

  function saveFile() {
    downloadFile(filename, text);
    setChildren(outcome, _("Look for {name} among your downloads.", { name: filename }));
  }

  function sendFile() {
    const files = [new File([text], filename, { type: "text/plain" })];
    if (navigator.canShare?.({ files })) share({ files }, saveFile);
    else saveFile();
  }

  // The page can't detect every way of copying, so a text that is visible when the sheet closes counts as
  // used too.
  let isRecorded = false;
  function recordUse() {
    if (onUse && !isRecorded) session.act(onUse);
    isRecorded = true;
  }
  return el(
    "section",
    { onclick: recordUse, oncopy: recordUse, onclosing: recordUse },
    field,
    el(
      "div",
      { class: "row" },
      pillButton(copyLabel, copyText, "primary"),
      message && "share" in navigator && pillButton(_("Send…"), send),
      filename && pillButton(_("Send as a file"), sendFile),
    ),
    outcome,
    isLocal() &&
      !publicAddress() &&
      el(
        "p",
        { class: "note" },
        _("This link works only on this computer, because this copy of pygrid isn't published."),
      ),
  );
}
