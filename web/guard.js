// Runs before every other script. It loads the player's language, and it explains why the game can't start
// when the game's own scripts can't run. The build inlines it in the page's head, in syntax that old browsers
// can read.

const root = document.documentElement;
const OWN_FILE = /\/app-\w+\//;

/** Return whether the browser has the features of Chrome 111, Firefox 121 or Safari 16.4. */
function isBrowserSupported() {
  const names = ["WebAssembly", "Worker", "DecompressionStream", "CSS"];
  if (!names.every((name) => name in self)) return false;
  return CSS.supports("color", "color-mix(in srgb, red, blue)") && CSS.supports("selector(:has(*))");
}

/** In a sandbox without `allow-same-origin`, the page can't load its own scripts or its worker. */
const isSandboxed = self.origin === "null" && location.protocol.startsWith("http");

/** Why the game can't start, or "" if it can. */
let problem = !isBrowserSupported() ? "tooOld" : isSandboxed ? "sandboxed" : "";

/** @param {ParentNode} parent @param {string} tag @param {object} properties */
const append = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/**
 * Record that one of the game's scripts or style sheets failed to load or run. Files that a host adds are
 * ignored.
 * @param {any} event
 */
function noteFailure({ target, filename }) {
  if (OWN_FILE.test(filename || target.src || (target.rel === "stylesheet" && target.href)))
    problem ||= "notLoaded";
}

/**
 * Translate a text. This script runs before the boot data has been parsed, so it can't import words.js.
 * @param {string} text
 */
function _(text) {
  const { catalog } = JSON.parse(document.getElementById("boot-data")?.textContent ?? "");
  return catalog?.texts[text]?.[0] ?? text;
}

/** Replace the page with a message that says why the game can't start. */
function showProblem() {
  /** @type {Record<string, string>} */
  const messages = {
    tooOld: _(
      "This browser can't run pygrid." +
        " It needs WebAssembly, and Safari 16.4, Chrome 111, Firefox 121 or later.",
    ),
    sandboxed: _("This page doesn't let the puzzle run here. Open it at full size, or copy its link."),
    notLoaded: _("The game couldn't be loaded. Check your connection and try again."),
  };
  root.dataset.state = "error";
  document.querySelector("main")?.setAttribute("hidden", "");
  const box = append(document.body, "div", { className: "alert" });
  box.setAttribute("role", "alert");
  box.style.cssText = "position: static; margin: 12vh auto";
  append(box, "p", { textContent: messages[problem] });
  const className = "pill primary";
  if (problem === "notLoaded")
    append(box, "button", { className, textContent: _("Reload"), onclick: () => location.reload() });
  if (problem !== "sandboxed") return;
  const href = location.href.replace(location.search, "");
  const link = append(box, "a", { className, textContent: _("Open at full size"), href, target: "_blank" });
  link.style.cssText = "display: grid; place-items: center; text-decoration: none";
  // The sandbox may forbid opening a new tab, so the link can also be copied.
  const field = append(box, "textarea", {
    className: "text",
    value: href,
    readOnly: true,
    title: _("Link"),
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

/**
 * Return the <meta> of the site's language that best suits a tag such as "zh-TW", if it has that language.
 * @param {string} tag
 */
function metaFor(tag) {
  const name = `pygrid-language-${/\w*/.exec(tag)}`;
  const metas = [...document.querySelectorAll(`[name|="${name}"]`)];
  if (metas.length < 2) return metas[0];
  const { region, script } = new Intl.Locale(tag).maximize();
  const names = [`${name}-${region}`, `${name}-${script}`, name];
  return (
    names.map((wanted) => metas.find((meta) => meta.getAttribute("name") === wanted)).find(Boolean) ??
    metas[0]
  );
}

/** The script's address for the first of the player's languages that the site has. English has no script. */
const translationUrl = [chosenLanguage(), ...navigator.languages]
  .map(metaFor)
  .find(Boolean)
  ?.getAttribute("content");

if (translationUrl) {
  // Only a script that the parser sees is sure to run before the game's modules. The page is hidden until
  // then, so that no English shows.
  document.write(`<script defer src="${translationUrl}"></script>`);
  const script = /** @type {HTMLElement} */ (document.head.lastElementChild);
  root.hidden = true;
  script.onload = script.onerror = () => root.removeAttribute("hidden");
}

// This second policy stops the game's scripts from running, and so from downloading Python.
if (problem)
  append(document.head, "meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" });
addEventListener("error", noteFailure, true);
// By the time of this event, every module has either run or failed.
addEventListener("DOMContentLoaded", () => {
  removeEventListener("error", noteFailure, true);
  if (problem) showProblem();
});
