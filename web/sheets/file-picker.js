// Lets the player choose a file, and reads it. Files go to Python as bytes, because Python detects their
// encoding.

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
