// Making a pack: a titled list of puzzles in one link. It is kept, as the draft is.

/** @import { App } from "../main.js" */
import { el, pillButton, roundButton, setChildren } from "../dom.js";
import * as preferences from "../runtime/preferences.js";
import { redraw } from "../sheets/blocks.js";
import { textField } from "../sheets/controls.js";
import { sheet } from "../sheets/dialog.js";
import { base64, filePicker } from "../sheets/files.js";
import { siteAddress } from "../sheets/sharing.js";
import { asSentence, phrase } from "../words.js";

/** @typedef {{title: string, links: string[]}} DraftPack */

/** @returns {DraftPack} */
const kept = () =>
  preferences.read("pack", ({ title, links }) => typeof title === "string" && Array.isArray(links)) ?? {
    title: "",
    links: [],
  };

/** @param {App} app @param {string} [added] The link of a puzzle to put in it. */
export function packSheet(app, added) {
  const [list, outcome] = [el("section"), el("section")];
  const problem = el("p", { class: "problem", role: "alert" });
  const pasted = el("textarea", {
    class: "text code",
    rows: 3,
    wrap: "off",
    spellcheck: "false",
    "aria-label": phrase("toAdd"),
    placeholder: phrase("pasteToAdd"),
  });

  /** A change is kept only if Python takes it. @param {Partial<DraftPack>} change @param {Blob} [content] */
  async function update(change, content) {
    try {
      const data = content ? await base64(content) : "";
      const pack = { ...kept(), ...change };
      const made = await app.engine.call("packing.pack", { ...pack, data, site: siteAddress() });
      const links = made.puzzles.map((puzzle) => puzzle.link);
      preferences.write("pack", { title: pack.title, links });
      setChildren(list, ...made.puzzles.map(({ label, detail }, place) => row(links, place, label, detail)));
      redraw(outcome, made.blocks, app);
      setChildren(problem, made.problem);
      return true;
    } catch (/** @type {any} */ error) {
      if (!error.kind) throw error;
      setChildren(problem, asSentence(error.message)).scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {string[]} links @param {number} place @param {string} label @param {string} detail */
  function row(links, place, label, detail) {
    const others = links.toSpliced(place, 1);
    return el(
      "div",
      { class: "listed friend" },
      el("p", {}, el("strong", {}, `${place + 1}. ${label}`), " ", el("small", {}, detail)),
      place > 0 &&
        roundButton(phrase("moveUp", { number: place + 1 }), "m7 14 5-5 5 5", () =>
          update({ links: others.toSpliced(place - 1, 0, links[place]) }),
        ),
      roundButton(phrase("removePuzzle", { number: place + 1 }), "m7 7 10 10M17 7 7 17", () =>
        update({ links: others }),
      ),
    );
  }

  async function addPasted() {
    if (pasted.value.trim() && (await update({}, new Blob([pasted.value])))) pasted.value = "";
  }

  sheet(
    phrase("pack"),
    textField(phrase("packTitle"), {
      value: kept().title,
      oninput: (/** @type {any} */ { target }) => update({ title: target.value }),
    }),
    list,
    pasted,
    el(
      "div",
      { class: "row" },
      pillButton(phrase("addThese"), addPasted),
      filePicker(phrase("addFile"), (file) => update({}, file)),
    ),
    problem,
    outcome,
  );
  update({}).then(async () => added && (await update({ links: [...kept().links, added] })));
}
