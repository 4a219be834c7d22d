// The sheet that makes a pack, which is a titled list of puzzles in one link. The pack is saved as it is
// edited.

/** @import { App } from "../main.js" */
import { CLOSE_ICON, el, pillButton, roundButton, setChildren } from "../dom.js";
import { showError } from "../messages.js";
import * as preferences from "../runtime/preferences.js";
import { updateBlocks } from "../sheets/blocks.js";
import { errorLine, textField } from "../sheets/controls.js";
import { openSheet } from "../sheets/dialog.js";
import { filePicker, readAsBase64 } from "../sheets/file-picker.js";
import { siteAddress } from "../sheets/share.js";
import { _, asSentence } from "../words.js";

/** @typedef {{title: string, links: string[]}} DraftPack */

/** @returns {DraftPack} */
const savedPack = () =>
  preferences.read("pack", ({ title, links }) => typeof title === "string" && Array.isArray(links)) ?? {
    title: "",
    links: [],
  };

/**
 * @param {App} app
 * @param {string} [added] The link of a puzzle to add to the pack.
 */
export function openPackSheet(app, added) {
  const [list, outcome] = [el("section"), el("section")];
  const problem = errorLine();
  const closing = new AbortController();
  list.addEventListener("closing", () => closing.abort());
  /** @type {Map<string, HTMLElement>} */
  const goalsByLink = new Map();
  const pasted = el("textarea", {
    class: "text code",
    rows: 3,
    wrap: "off",
    spellcheck: "false",
    "aria-label": _("Links or boards to add"),
    placeholder: _("Paste links, or a set of boards"),
  });

  /**
   * Change the pack, and add any puzzles in `content`. Save the pack and return true only if Python accepts
   * it.
   * @param {Partial<DraftPack>} change
   * @param {Blob} [content]
   */
  async function update(change, content) {
    try {
      const data = content ? await readAsBase64(content) : "";
      const pack = { ...savedPack(), ...change };
      const made = await app.engine.call("packing.pack", { ...pack, data, site: siteAddress() });
      const links = made.puzzles.map((puzzle) => puzzle.link);
      preferences.write("pack", { title: pack.title, links });
      setChildren(
        list,
        ...made.puzzles.map(({ label, detail }, index) => puzzleRow(links, index, label, detail)),
      );
      updateBlocks(outcome, made.blocks, app);
      setChildren(problem, made.problem);
      return true;
    } catch (/** @type {any} */ error) {
      if (!error.kind) throw error;
      setChildren(problem, asSentence(error.message)).scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * Create a puzzle's row, with buttons that move it up and remove it.
   * @param {string[]} links
   * @param {number} index
   * @param {string} label
   * @param {string} detail
   */
  function puzzleRow(links, index, label, detail) {
    const others = links.toSpliced(index, 1);
    return el(
      "div",
      { class: "listed friend" },
      el(
        "p",
        {},
        el("strong", {}, `${index + 1}. ${label}`),
        " ",
        el("small", {}, detail),
        goalsOf(links[index]),
      ),
      index > 0 &&
        roundButton(_("Move puzzle {number} up", { number: index + 1 }), "m7 14 5-5 5 5", () =>
          update({ links: others.toSpliced(index - 1, 0, links[index]) }),
        ),
      roundButton(_("Remove puzzle {number}", { number: index + 1 }), CLOSE_ICON, () =>
        update({ links: others }),
      ),
    );
  }

  /**
   * Return the element that says what a puzzle's stars need. Python fills it in when it has time.
   * @param {string} link
   */
  function goalsOf(link) {
    const known = goalsByLink.get(link);
    if (known) return known;
    const goals = el("small", {}, _("Working out the goals…"));
    goalsByLink.set(link, goals);
    app.engine
      .call("packing.goals", { link }, { signal: closing.signal, canWait: true })
      .then((text) => setChildren(goals, text), showError);
    return goals;
  }

  async function addPasted() {
    if (pasted.value.trim() && (await update({}, new Blob([pasted.value])))) pasted.value = "";
  }

  openSheet(
    _("Pack"),
    textField(_("Pack's title"), {
      value: savedPack().title,
      oninput: (/** @type {any} */ { target }) => update({ title: target.value }),
    }),
    list,
    pasted,
    el(
      "div",
      { class: "row" },
      pillButton(_("Add these"), addPasted),
      filePicker(_("Add a file"), (file) => update({}, file)),
    ),
    problem,
    outcome,
  );
  update({}).then(async () => added && (await update({ links: [...savedPack().links, added] })));
}
