// The editor's sheets: setting up the board, importing a board and sharing a board.

/** @import { DraftChanges, ShownDraft } from "../runtime/api.js" */
/** @import { Editor } from "./editor.js" */
import { el, pillButton, setChildren } from "../dom.js";
import { bootData } from "../runtime/environment.js";
import * as preferences from "../runtime/preferences.js";
import { updateBlocks } from "../sheets/blocks.js";
import { errorLine, radioGroup, statusLine, stepper, textField, toggle } from "../sheets/controls.js";
import { closeSheet, openSheet } from "../sheets/dialog.js";
import { filePicker } from "../sheets/file-picker.js";
import { downloadFile } from "../sheets/files.js";
import { siteAddress } from "../sheets/share.js";
import { _, asSentence } from "../words.js";
import { copyAndDescribe } from "./helpers.js";
import { openPackSheet } from "./packs.js";

const EDITABLE = Object.keys(bootData.games).filter((game) => bootData.games[game].isEditable);
const RANDOM_COLORS = 4;
const DEFAULT_SWAPS = 3;

/**
 * Create a large button that closes the sheet and then calls `onClick`.
 * @param {string} label
 * @param {() => unknown} onClick
 */
function card(label, onClick) {
  const onclick = () => {
    closeSheet();
    onClick();
  };
  return el("button", { type: "button", class: "card", onclick }, el("strong", {}, label));
}

/**
 * Open the sheet that sets the game, the size and the rules. Every change starts from the original draft, so
 * a board that shrinks and grows again loses no tiles.
 * @param {Editor} editor
 * @param {ShownDraft} shown
 */
export function openSetupSheet(editor, { draft, scene }) {
  const { engine, session } = editor.app;
  const attempt = session.frame?.tab.attempt;
  const wanted = { game: draft.game, variants: draft.variants, swaps: draft.swaps };
  const change = (/** @type {DraftChanges} */ more) => {
    const changes = { ...Object.assign(wanted, more) };
    return editor.edit((draft) => engine.call("workshop.change", { draft, changes }), { base: draft });
  };

  /**
   * @param {string} label
   * @param {"width" | "height" | "swaps"} name
   * @param {number} value
   * @param {number} max
   */
  const numberField = (label, name, value, max) => {
    const { input, element } = stepper(label, value, 1, max);
    input.addEventListener("change", () => input.reportValidity() && change({ [name]: input.valueAsNumber }));
    return element;
  };

  const rules = el("section");
  const showRules = () => {
    const { mostSwaps } = bootData.games[wanted.game];
    const swaps = numberField(_("Swaps"), "swaps", wanted.swaps ?? DEFAULT_SWAPS, mostSwaps);
    swaps.hidden = wanted.swaps === null;
    const limit = toggle(_("Limit the swaps"), "", !swaps.hidden, (isOn) => {
      swaps.hidden = !isOn;
      change({ swaps: isOn ? swaps.querySelector("input")?.valueAsNumber || DEFAULT_SWAPS : null });
    });
    const chosen = () =>
      options.flatMap((field) => field.querySelector(":checked")?.getAttribute("value") ?? []);
    const options = Object.entries(bootData.games[wanted.game].variants).map(([legend, labels]) => {
      const names = Object.keys(labels);
      const current = names.find((name) => wanted.variants.includes(name)) ?? names[0];
      const field = radioGroup(legend, labels, current, () => change({ variants: chosen() }));
      field.classList.toggle("stacked", names.length > 3);
      return field;
    });
    const details = el(
      "details",
      { open: wanted.variants.length > 0 },
      el("summary", {}, _("Rules")),
      ...options,
    );
    setChildren(rules, ...(bootData.games[wanted.game].hasSwaps ? [limit, swaps] : []), details);
  };
  showRules();

  const scatter = (/** @type {number} */ colors) =>
    editor.edit((draft) => engine.call("workshop.scatter", { draft, colors, seed: Date.now() }));
  openSheet(
    _("Set up the board"),
    radioGroup(
      _("Game"),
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
      numberField(_("Width"), "width", scene.columns.length, bootData.longestSide),
      numberField(_("Height"), "height", scene.height, bootData.longestSide),
      rules,
    ),
    el(
      "section",
      {},
      el("h3", {}, _("Start again from")),
      el(
        "div",
        { class: "cards" },
        card(_("Empty"), () => scatter(0)),
        card(_("Random"), () => scatter(RANDOM_COLORS)),
        attempt &&
          card(_("My game"), () =>
            editor.edit(() => engine.call("workshop.take", { link: attempt.link, played: attempt.played })),
          ),
      ),
    ),
  );
}

/** @param {Editor} editor */
export function openImportSheet(editor) {
  const field = el("textarea", {
    class: "text code",
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": _("Board to import"),
    placeholder: "RGGB\nRRGB\nBRGG",
  });
  const problem = errorLine();
  /** @param {Blob} content */
  const read = async (content) => {
    setChildren(problem);
    if (await editor.importBoard(content, (error) => setChildren(problem, asSentence(error.message))))
      closeSheet();
  };
  openSheet(
    _("Import a board"),
    el(
      "p",
      { class: "note" },
      _("Rows of letters, cells from a spreadsheet, emoji squares, a link or a Tatham ID."),
    ),
    field,
    problem,
    el(
      "div",
      { class: "row" },
      pillButton(_("Read it"), () => read(new Blob([field.value])), "primary"),
      filePicker(_("Open a file"), read),
      pillButton(_("Make a pack"), () => openPackSheet(editor.app)),
    ),
  );
}

/**
 * Open the sheet that exports the draft as a link, as text, as a picture or as a Tatham ID.
 * @param {Editor} editor
 * @param {ShownDraft} shown
 */
export async function openShareSheet(editor, { draft, link }) {
  const { text, svg, tatham } = await editor.app.engine.call("workshop.export", { draft });
  if (!editor.element.isConnected) return;
  /** @param {string} label @param {string} content */
  const field = (label, content) => {
    const rows = Math.min(8, Math.max(3, content.split("\n").length - 1));
    return el("textarea", { class: "text code", readonly: true, rows, "aria-label": label }, content);
  };
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  /** @param {string} note @param {Element} preview @param {string} content @param {string} file */
  const exportView = (note, preview, content, file) => {
    const outcome = statusLine();
    const buttons = [
      pillButton(_("Download"), () => downloadFile(file, content), "primary"),
      pillButton(_("Copy"), async () => setChildren(outcome, await copyAndDescribe(content))),
    ];
    return [el("p", { class: "note" }, note), preview, el("div", { class: "row" }, ...buttons), outcome];
  };
  const [linkHolder, packs] = [el("section"), el("div", { class: "row" })];
  const problem = errorLine();
  /**
   * Show the link with this title. If the title is too long, show Python's error instead.
   * @param {string} title
   */
  async function updateLink(title) {
    const request = { link: `${link}`, title, site: siteAddress() };
    const titled = await editor.app.engine.call("packing.titled", request);
    updateBlocks(linkHolder, titled.blocks, editor.app);
    setChildren(problem, titled.problem);
    setChildren(
      packs,
      titled.link && pillButton(_("Add to a pack"), () => openPackSheet(editor.app, titled.link)),
    );
  }
  const title = preferences.read("draftTitle", (value) => typeof value === "string") ?? "";
  await updateLink(title);
  const oninput = (/** @type {any} */ { target }) => {
    preferences.write("draftTitle", target.value);
    updateLink(target.value);
  };
  const titleField = textField(_("Title"), { placeholder: _("Optional"), value: title, oninput });
  /** @type {Record<string, () => import("../dom.js").Child[]>} */
  const formats = {
    link: () => [titleField, problem, linkHolder, packs],
    asPlainText: () =>
      exportView(
        _("The tiles alone, without the rules."),
        field(_("Board as text"), text),
        text,
        "board.txt",
      ),
    asPicture: () =>
      exportView(_("An SVG, sharp at any size."), el("div", { class: "drawing" }, drawing), svg, "board.svg"),
    ...(tatham && {
      asTatham: () =>
        exportView(
          _("An ID for Simon Tatham's Same Game."),
          field(_("Tatham ID"), tatham),
          tatham,
          "board-id.txt",
        ),
    }),
  };
  const holder = el("section", {}, ...formats.link());
  const labels = {
    link: _("Link"),
    asPlainText: _("Text"),
    asPicture: _("Picture"),
    ...(tatham && { asTatham: "Tatham" }),
  };
  openSheet(
    _("Share"),
    radioGroup(_("Send it as"), labels, "link", (name) => setChildren(holder, ...formats[name]())),
    holder,
  );
}
