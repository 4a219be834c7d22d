// Draws blocks, which are Python's description of a sheet or a panel: see pygrid/page/blocks.py.

/** @import { App } from "../main.js" */
/** @import { Block, Button, Icon, Month, Tabs, Text } from "../runtime/api.js" */
import { miniBoard } from "../board/paint.js";
import { el, icon, NEXT_ICON, PLAY_ICON, PREVIOUS_ICON, setChildren, TICK_ICON } from "../dom.js";
import { drawMarks, drawMeter, starIcon } from "../game/scoreboard.js";
import { whenFetched } from "../runtime/failure.js";
import { radioGroup } from "./controls.js";
import { drawField, drawForm, drawLinkForm } from "./forms.js";
import { drawSender } from "./share.js";

/** @type {Record<string, string>} */
const ICONS = {
  arrow: "M5 12h14m-5-5 5 5-5 5",
  back: PREVIOUS_ICON,
  forward: NEXT_ICON,
  chart: "M6 19v-6M12 19V5M18 19v-9",
  clock: "M19.5 13.5a7.5 7.5 0 1 1-15 0 7.5 7.5 0 0 1 15 0M12 9.5v4l2.5 1.5M9.5 2.5h5",
  heart: "M12 20C-3 10.5 7 .5 12 7.5 17 .5 27 10.5 12 20z",
  rising: "m3.5 17 5.5-6 4 3.5L20 7m-5 0h5v5",
  delete: "M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7",
  flame: "M12 2.5c1 4.5 7 6.5 7 12a7 7 0 0 1-14 0c0-2.5 1.3-4.3 3-5.5 0 2 1 3 2 3 0-3.5 0-7 2-9.5z",
  menu: "M5 7h14M5 12h14M5 17h14",
  pencil: "m5 19 1-4.5L16 4.5 19.5 8l-10 10zm8.5-12L17 10.5",
  play: PLAY_ICON,
  question: "M8.5 8.5c0-5 7.5-5 7.5-.5 0 3-4 3-4 6.5M12 18.5v.5",
  sliders: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5v6M9 13v6",
  people:
    "M12 8a3 3 0 1 1-6 0 3 3 0 0 1 6 0M3.5 19c0-6.5 11-6.5 11 0M15.5 5.5a3 3 0 0 1 0 5.5m2 3.5c2 .7 3 2.2 3 4.5",
  tick: TICK_ICON,
};

/**
 * The JSON of the block that each element was drawn from, or of its style if the block is a box.
 * @type {WeakMap<Element, string>}
 */
const sources = new WeakMap();

/**
 * Update an element to show these blocks. Unchanged blocks keep their elements, and the selected tab and the
 * keyboard focus are preserved.
 * @param {Element} parent
 * @param {Block[]} blocks
 * @param {App} app
 */
export function updateBlocks(parent, blocks, app) {
  const focused = parent.querySelector(":focus");
  const tab = parent.querySelector(".tabs :checked")?.getAttribute("value");
  updateChildren(parent, blocks, app);
  chooseTab(parent, tab);
  if (!focused || focused.isConnected) return;
  const nameOf = (/** @type {Element} */ control) =>
    control.getAttribute("aria-label") ?? control.textContent;
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, input")]);
  (controls.find((control) => nameOf(control) === nameOf(focused)) ?? controls[0])?.focus();
}

/**
 * Replace the children that differ from their blocks. A box keeps its element and updates its own children.
 * @param {Element} parent
 * @param {Block[]} blocks
 * @param {App} app
 */
function updateChildren(parent, blocks, app) {
  const keys = blocks.map((block) => JSON.stringify(block.kind === "box" ? block.style : block));
  for (const child of [...parent.children]) if (!keys.includes(sources.get(child) ?? "")) child.remove();
  for (const [index, block] of blocks.entries()) {
    const old = parent.children[index];
    if (sources.get(old) !== keys[index])
      sources.set(parent.insertBefore(drawBlock(block, app), old), keys[index]);
    else if (block.kind === "box") updateChildren(old, block.blocks, app);
  }
  while (parent.children.length > blocks.length) parent.lastElementChild?.remove();
}

/**
 * Select one of the first tabs in an element, if it has a tab with that index.
 * @param {Element} parent
 * @param {string | null} [index]
 */
export function chooseTab(parent, index) {
  /** @type {HTMLElement | null} */ (parent.querySelector(`.tabs [value="${index}"]`))?.click();
}

/**
 * Create the element for a block.
 * @param {Block} block
 * @param {App} app
 * @returns {Element}
 */
export function drawBlock(block, app) {
  const drawAll = (/** @type {Block[]} */ blocks) => blocks.map((part) => drawBlock(part, app));
  switch (block.kind) {
    case "icon":
      return drawIcon(block);
    case "tiles":
      return miniBoard(block.colors, block.shapes || undefined);
    case "marks":
      return drawMarks(block);
    case "text":
      return drawText(block, app);
    case "button":
      return drawButton(block, app);
    case "box": {
      const box = el(block.style === "section" ? "section" : "div", { class: block.style });
      updateChildren(box, block.blocks, app);
      return box;
    }
    case "meter":
      return drawMeter(block.done);
    case "fold":
      return el(
        "details",
        { class: block.style },
        el("summary", {}, ...drawAll(block.summary)),
        ...drawAll(block.blocks),
      );
    case "table": {
      const cells = block.rows.flatMap(([key, use]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, use)]);
      return el("dl", { class: "keys" }, ...cells);
    }
    case "tabs":
      return drawTabs(block, drawAll);
    case "month":
      return drawMonth(block, app);
    case "form":
      return drawForm(block, drawAll(block.blocks), app);
    case "field":
      return drawField(block);
    case "opener":
      return drawLinkForm(block, app);
    case "sender":
      return drawSender(block, app);
    case "backup": {
      const holder = el("div");
      whenFetched(import("./backup.js")).then(({ backupControls }) =>
        holder.append(backupControls(block, app)),
      );
      return holder;
    }
  }
}

/** @param {Icon} block */
export function drawIcon({ name }) {
  if (name === "star") return starIcon();
  const drawing = icon(ICONS[name]);
  drawing.classList.toggle("flame", name === "flame");
  return drawing;
}

/** @param {Text} block @param {App} app */
function drawText({ style, text, detail, art }, app) {
  const content = [art && drawBlock(art, app), text];
  if (style === "title" || style === "heading") return el(style === "title" ? "h2" : "h3", {}, ...content);
  const parts = detail ? [el("strong", {}, ...content), " ", el("small", {}, detail)] : content;
  return el("p", { class: style }, ...parts);
}

/** @param {Button} block @param {App} app */
function drawButton({ style, label, detail, name, art, stars, current, lang, command, then }, app) {
  const attributes = {
    type: "button",
    class: style,
    lang,
    "aria-label": name,
    "aria-current": current && "true",
    "aria-disabled": !command && "true",
    "aria-haspopup": command?.do === "show" && "dialog",
    onclick: () => command && app.run(command).then(() => then && app.run(then)),
  };
  const content = label && el("span", {}, el("strong", {}, label), " ", detail && el("small", {}, detail));
  return el("button", attributes, art && drawBlock(art, app), content, stars && drawMarks(stars));
}

/**
 * Create tabs. Each tab's content is created once, so it keeps what was typed in it.
 * @param {Tabs} block
 * @param {(blocks: Block[]) => Element[]} drawAll
 */
function drawTabs({ label, tabs, chosen }, drawAll) {
  const contents = tabs.map(({ blocks }) => drawAll(blocks));
  const holder = el("section", {}, ...contents[chosen]);
  const labels = Object.fromEntries(tabs.map((tab, index) => [index, tab.label]));
  const show = (/** @type {string} */ index) => setChildren(holder, ...contents[Number(index)]);
  return el(
    "div",
    { class: "tabs" },
    tabs.length > 1 && radioGroup(label, labels, `${chosen}`, show),
    holder,
  );
}

/**
 * Create one month of a calendar, with a radio button for each day.
 * @param {Month} block
 * @param {App} app
 */
function drawMonth({ label, weekdays, skipped, days, chosen }, app) {
  const inputs = days.map(({ name, command }, index) =>
    el("input", {
      type: "radio",
      name: "day",
      checked: index === chosen,
      disabled: !command,
      "aria-label": name,
      onchange: () => command && app.run(command),
    }),
  );
  /**
   * Make the up and down arrows move by a week. By default they would move by a day.
   * @param {KeyboardEvent} event
   */
  function onkeydown(event) {
    const offset = { ArrowUp: -weekdays.length, ArrowDown: weekdays.length }[event.key];
    if (!offset) return;
    event.preventDefault();
    const next = inputs[inputs.findIndex((input) => input.checked) + offset];
    next?.focus();
    next?.click();
  }
  const buttons = days.map(({ number, dots, counts }, index) =>
    el(
      "label",
      { class: counts && "won" },
      inputs[index],
      el("span", { "aria-hidden": "true" }, number, drawMarks(dots)),
    ),
  );
  buttons[0].style.gridColumn = `${skipped + 1}`;
  return el(
    "div",
    { class: "month" },
    el("div", { class: "weekdays", "aria-hidden": "true" }, ...weekdays.map((day) => el("span", {}, day))),
    el("div", { class: "days", role: "radiogroup", "aria-label": label, onkeydown }, ...buttons),
  );
}
