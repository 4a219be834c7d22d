// Saves a text as a file, or copies it to the clipboard.

import { el } from "../dom.js";

/**
 * Save a text as a file in the browser's downloads.
 * @param {string} name
 * @param {string} text
 */
export function downloadFile(name, text) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copy a text, and return whether the browser allowed it. Call this during the tap, because Safari allows no
 * later copy. The text may come later.
 * @param {string | Promise<string>} text
 */
export async function copyToClipboard(text) {
  try {
    const blob = Promise.resolve(text).then((whole) => new Blob([whole], { type: "text/plain" }));
    blob.catch(() => {}); // If the text fails to come, the error is raised below.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Pages on plain HTTP have only the older way to copy, and so has Firefox before 127.
    const whole = await text;
    const onCopy = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", whole);
      event.preventDefault();
    };
    document.addEventListener("copy", onCopy);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", onCopy);
    return isCopied;
  }
}
