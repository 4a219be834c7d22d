// Fetches the player's language, and says why the game can't start, where its own scripts would never get to.
// The build writes this into the page's head, in a form that old browsers can read.

const root = document.documentElement;
const ownFile = /\/app-\w+\//;

/** Of the versions that the game needs: Chrome 111, Firefox 114 and Safari 16.4. */
function hasWhatItNeeds() {
  const names = ["WebAssembly", "Worker", "DecompressionStream", "CSS"];
  if (!names.every((name) => name in self)) return false;
  return CSS.supports("color", "color-mix(in srgb, red, blue)") && hasModuleWorkers();
}

/** A browser that has them reads `type`, and is stopped there, before it makes one. */
function hasModuleWorkers() {
  const wasRead = new Error();
  try {
    new Worker("data:,", {
      /** @returns {never} */
      get type() {
        throw wasRead;
      },
    }).terminate();
  } catch (error) {
    return error === wasRead;
  }
  return false;
}

/** A sandbox without `allow-same-origin` refuses the page its own scripts and worker. */
const isSandboxed = self.origin === "null" && location.protocol.startsWith("http");

/** The phrase that says what is wrong, if anything is. */
let trouble = !hasWhatItNeeds() ? "tooOld" : isSandboxed ? "sandboxed" : "";

/** @param {ParentNode} parent @param {string} tag @param {object} properties */
const add = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/** A script or style sheet that didn't arrive, or can't be run. Those that a host adds don't count. @param {any} event */
function noteFailure({ target, filename }) {
  if (ownFile.test(filename || target.src || (target.rel === "stylesheet" && target.href)))
    trouble ||= "notLoaded";
}

/** @param {string} name */
const phrase = (name) => JSON.parse(document.getElementById("boot-data")?.textContent ?? "").phrases[name];

function explain() {
  root.dataset.state = "error";
  document.querySelector("main")?.setAttribute("hidden", "");
  const box = add(document.body, "div", { className: "alert" });
  box.setAttribute("role", "alert");
  box.style.cssText = "position: static; margin: 12vh auto";
  add(box, "p", { textContent: phrase(trouble) });
  const className = "pill primary";
  if (trouble === "notLoaded")
    add(box, "button", { className, textContent: phrase("reload"), onclick: () => location.reload() });
  if (trouble !== "sandboxed") return;
  const href = location.href.replace(location.search, "");
  const link = add(box, "a", { className, textContent: phrase("fullSize"), href, target: "_blank" });
  link.style.cssText = "display: grid; place-items: center; text-decoration: none";
  // The sandbox may forbid a new tab too.
  const field = add(box, "textarea", {
    className: "text",
    value: href,
    readOnly: true,
    title: phrase("link"),
  });
  field.onfocus = () => /** @type {HTMLTextAreaElement} */ (field).select();
}

function chosenLanguage() {
  try {
    return JSON.parse(localStorage["pygrid:settings"]).value.language;
  } catch {
    return undefined;
  }
}

/** The address of the script for the first language that the player wants and the site has. English has none. */
const translation = [chosenLanguage(), ...navigator.languages]
  .map((tag) => document.querySelector(`[name|="pygrid-language-${/\w*/.exec(tag)}"]`))
  .find(Boolean)
  ?.getAttribute("content");

if (translation) {
  // Only a script that the parser meets is sure to run before the game's. Until then no English shows.
  document.write(`<script defer src="${translation}"></script>`);
  const script = /** @type {HTMLElement} */ (document.head.lastElementChild);
  root.hidden = true;
  script.onload = script.onerror = () => root.removeAttribute("hidden");
}

// A second policy, which keeps the game's scripts from running and from downloading Python.
if (trouble)
  add(document.head, "meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" });
addEventListener("error", noteFailure, true);
// By then every module has run, or failed to.
addEventListener("DOMContentLoaded", () => {
  removeEventListener("error", noteFailure, true);
  if (trouble) explain();
});
