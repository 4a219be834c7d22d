// Reads, saves and copies the player's files and text. Files go to Python as bytes, because Python detects
// their encoding.

import { el, pillButton } from "../dom.js";
import { _ } from "../words.js";

/** @param {Blob} content @returns {Promise<string>} */
export function readAsBase64(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () =>
      reject({ kind: "malformed", message: _("That file can't be read. Is it a folder?") });
    reader.readAsDataURL(content.slice(0, content.size, "application/octet-stream"));
  });
}

/**
 * Create a button that lets the player choose a file.
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 */
export function filePicker(label, onFile) {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = ""; // This lets the player choose the same file again after correcting it.
  });
  return el(
    "span",
    {},
    pillButton(label, () => input.click()),
    input,
  );
}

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
