// Files in and out. What comes in goes to Python as bytes, because only Python works out an encoding.

import { el, pillButton } from "../dom.js";
import { phrase } from "../words.js";

/** @param {Blob} content @returns {Promise<string>} */
export function base64(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject({ kind: "malformed", message: phrase("unreadable") });
    reader.readAsDataURL(content.slice(0, content.size, "application/octet-stream"));
  });
}

/** A button that asks for a file. @param {string} label @param {(file: File) => unknown} take */
export function filePicker(label, take) {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again once it has been mended
  });
  return el(
    "span",
    {},
    pillButton(label, () => input.click()),
    input,
  );
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text @returns {Promise<boolean>} whether the browser allowed it */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
