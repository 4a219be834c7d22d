// The editor's sheets: setting up the board, bringing one in, and sending one out.

/** @import { DraftChanges, ShownDraft } from "../runtime/api.js" */
/** @import { Editor } from "./editor.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { redraw } from "../sheets/blocks.js";
import { choice, stepper, textField, toggle } from "../sheets/controls.js";
import { closeSheet, sheet } from "../sheets/dialog.js";
import { download, filePicker } from "../sheets/files.js";
import { siteAddress } from "../sheets/sharing.js";
import { asSentence, phrase } from "../words.js";
import { copyNote } from "./helpers.js";
import { packSheet } from "./pack.js";

const EDITABLE = ["samegame", "blockparty"];
const RANDOM_COLORS = 4;
const USUAL_SWAPS = 3;
const MOST_SWAPS = 99;

/** A large button that closes the sheet. @param {string} label @param {() => unknown} act */
function card(label, act) {
  const onclick = () => {
    closeSheet();
    act();
  };
  return el("button", { type: "button", class: "card", onclick }, el("strong", {}, label));
}

/** Every change starts from the draft as it was, so a board that shrinks and grows again loses nothing. @param {Editor} editor @param {ShownDraft} shown */
export function setupSheet(editor, { draft, scene }) {
  const { engine, session } = editor.app;
  const attempt = session.frame?.tab.attempt;
  const wanted = { game: draft.game, variants: draft.variants, swaps: draft.swaps };
  const change = (/** @type {DraftChanges} */ more) => {
    const changes = { ...Object.assign(wanted, more) };
    return editor.edit((draft) => engine.call("workshop.change", { draft, changes }), { base: draft });
  };

  /** @param {string} label @param {"width" | "height" | "swaps"} name @param {number} value @param {number} most */
  const count = (label, name, value, most) => {
    const { input, element } = stepper(label, value, 1, most);
    input.addEventListener("change", () => input.reportValidity() && change({ [name]: input.valueAsNumber }));
    return element;
  };

  const rules = el("section");
  const showRules = () => {
    const swaps = count(phrase("swaps"), "swaps", wanted.swaps ?? USUAL_SWAPS, MOST_SWAPS);
    swaps.hidden = wanted.swaps === null;
    const limit = toggle(phrase("limitSwaps"), "", !swaps.hidden, (isOn) => {
      swaps.hidden = !isOn;
      change({ swaps: isOn ? swaps.querySelector("input")?.valueAsNumber || USUAL_SWAPS : null });
    });
    const chosen = () =>
      options.flatMap((field) => field.querySelector(":checked")?.getAttribute("value") ?? []);
    const options = Object.entries(bootData.games[wanted.game].variants).map(([legend, labels]) => {
      const names = Object.keys(labels);
      const current = names.find((name) => wanted.variants.includes(name)) ?? names[0];
      const field = choice(legend, labels, current, () => change({ variants: chosen() }));
      field.classList.toggle("stacked", names.length > 3);
      return field;
    });
    const details = el(
      "details",
      { open: wanted.variants.length > 0 },
      el("summary", {}, phrase("rules")),
      ...options,
    );
    setChildren(rules, ...(wanted.game === "blockparty" ? [limit, swaps] : []), details);
  };
  showRules();

  const scatter = (/** @type {number} */ colors) =>
    editor.edit((draft) => engine.call("workshop.scatter", { draft, colors, seed: Date.now() }));
  sheet(
    phrase("setUp"),
    choice(
      phrase("game"),
      Object.fromEntries(EDITABLE.map((game) => [game, bootData.games[game].title])),
      draft.game,
      (game) => {
        change({ game, variants: [] });
        showRules();
      },
    ),
    el(
      "section",
      {},
      count(phrase("width"), "width", scene.columns.length, bootData.longestSide),
      count(phrase("height"), "height", scene.height, bootData.longestSide),
      rules,
    ),
    el(
      "section",
      {},
      el("h3", {}, phrase("startFrom")),
      el(
        "div",
        { class: "cards" },
        card(phrase("emptyBoard"), () => scatter(0)),
        card(phrase("randomBoard"), () => scatter(RANDOM_COLORS)),
        attempt &&
          card(phrase("myGame"), () =>
            editor.edit(() => engine.call("workshop.take", { link: attempt.link, played: attempt.played })),
          ),
      ),
    ),
  );
}

/** @param {Editor} editor */
export function importSheet(editor) {
  const field = el("textarea", {
    class: "text code",
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": phrase("boardToImport"),
    placeholder: "RGGB\nRRGB\nBRGG",
  });
  const problem = el("p", { class: "problem", role: "alert" });
  /** @param {Blob} content */
  const read = async (content) => {
    setChildren(problem);
    if (await editor.read(content, (error) => setChildren(problem, asSentence(error.message)))) closeSheet();
  };
  sheet(
    phrase("importBoard"),
    el("p", { class: "note" }, phrase("importKinds")),
    field,
    problem,
    el(
      "div",
      { class: "row" },
      pillButton(phrase("readIt"), () => read(new Blob([field.value])), "primary"),
      filePicker(phrase("openFile"), read),
      pillButton(phrase("makePack"), () => packSheet(editor.app)),
    ),
  );
}

/** @param {Editor} editor @param {ShownDraft} shown */
export async function shareSheet(editor, { draft, link }) {
  const { text, svg, tatham } = await editor.app.engine.call("workshop.export", { draft });
  if (!editor.element.isConnected) return;
  /** @param {string} label @param {string} content */
  const field = (label, content) => {
    const rows = Math.min(8, Math.max(3, content.split("\n").length - 1));
    return el("textarea", { class: "text code", readonly: true, rows, "aria-label": label }, content);
  };
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  /** @param {string} note @param {Element} preview @param {string} content @param {string} file */
  const written = (note, preview, content, file) => {
    const outcome = el("p", { class: "note", role: "status" });
    const buttons = [
      pillButton(phrase("download"), () => download(file, content), "primary"),
      pillButton(phrase("copy"), async () => setChildren(outcome, await copyNote(content))),
    ];
    return [el("p", { class: "note" }, note), preview, el("div", { class: "row" }, ...buttons), outcome];
  };
  const [linkHolder, packs] = [el("section"), el("div", { class: "row" })];
  const problem = el("p", { class: "problem", role: "alert" });
  /** While the title is too long there is no link, and Python says why. @param {string} title */
  async function entitle(title) {
    const request = { link: `${link}`, title, site: siteAddress() };
    const titled = await editor.app.engine.call("packing.titled", request);
    redraw(linkHolder, titled.blocks, editor.app);
    setChildren(problem, titled.problem);
    setChildren(
      packs,
      titled.link && pillButton(phrase("addToPack"), () => packSheet(editor.app, titled.link)),
    );
  }
  const title = preferences.read("draftTitle", (value) => typeof value === "string") ?? "";
  await entitle(title);
  const oninput = (/** @type {any} */ { target }) => {
    preferences.write("draftTitle", target.value);
    entitle(target.value);
  };
  const titleField = textField(phrase("title"), { placeholder: phrase("optional"), value: title, oninput });
  /** @type {Record<string, () => import("../dom.js").Child[]>} */
  const forms = {
    link: () => [titleField, problem, linkHolder, packs],
    asPlainText: () => written(phrase("textNote"), field(phrase("boardAsText"), text), text, "board.txt"),
    asPicture: () =>
      written(phrase("pictureNote"), el("div", { class: "drawing" }, drawing), svg, "board.svg"),
    ...(tatham && {
      asTatham: () =>
        written(phrase("tathamNote"), field(phrase("tathamId"), tatham), tatham, "board-id.txt"),
    }),
  };
  const holder = el("section", {}, ...forms.link());
  const labels = Object.fromEntries(Object.keys(forms).map((name) => [name, phrase(name)]));
  sheet(
    phrase("share"),
    choice(phrase("sendAs"), labels, "link", (name) => setChildren(holder, ...forms[name]())),
    holder,
  );
}
