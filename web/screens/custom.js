// A game of any size, colours and rules.

/** @import { App, Mode } from "../types.js" */
import { el, fill, sentence } from "../dom.js";
import * as storage from "../storage.js";
import { choice, closeSheet, sheet, stepper } from "./sheet.js";

/** @param {App} app */
export function open(app) {
  const game = app.session.view?.game ?? "samegame";
  const titles = Object.fromEntries(
    Object.entries(app.starters.games).map(([name, { title }]) => [name, title]),
  );
  const holder = el("div", {}, form(app, game));
  sheet(
    "Custom game",
    choice("Game", titles, game, (chosen) => fill(holder, form(app, chosen))),
    holder,
  );
}

/** @param {App} app @param {string} game */
function form({ session, starters }, game) {
  const { usual, mostSwaps, variants } = starters.games[game];
  const { side, colors } = starters.limits;
  const last = { ...usual, ...storage.read(`custom:${game}`) };
  const numbers = {
    width: stepper("Width", last.width, 1, side),
    height: stepper("Height", last.height, 1, side),
    colors: stepper("Colours", last.colors, 1, colors),
    ...(mostSwaps && { swaps: stepper("Swaps", last.swaps, 1, mostSwaps) }),
  };
  const lastRules = `${last.rules}`.split(",");
  const options = Object.entries(variants).map(([legend, labels]) => {
    const names = Object.keys(labels);
    const field = choice(
      legend,
      labels,
      names.findLast((name) => lastRules.includes(name)) ?? names[0],
      () => {},
    );
    field.classList.toggle("stacked", names.length > 3);
    return field;
  });
  const problem = el("p", { class: "problem", role: "alert" });
  const button = el("button", { class: "pill primary" }, "Deal");

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    /** @type {Mode} */
    const mode = {
      game,
      ...Object.fromEntries(Object.entries(numbers).map(([name, { input }]) => [name, input.valueAsNumber])),
      rules: options.map((field) => field.querySelector(":checked")?.getAttribute("value")).join(","),
    };
    storage.write(`custom:${game}`, mode);
    fill(problem);
    fill(button, "Dealing…");
    // Dealt while the sheet is open, so that a refusal is shown beside the numbers that caused it.
    const error = await session.dealer.prepare(mode, { isAwaited: true });
    if (error?.name === "AbortError" || !button.isConnected) return;
    fill(button, "Deal");
    if (error) return fill(problem, sentence(error.message)).scrollIntoView({ block: "nearest" });
    closeSheet();
    session.newGame(mode);
  }

  const hasRules = lastRules.some((name) =>
    options.some((field) => field.querySelector(`label:not(:first-child) [value="${CSS.escape(name)}"]`)),
  );
  const rules = el("details", { open: hasRules }, el("summary", {}, "Rules"), ...options);
  return el(
    "form",
    { onsubmit },
    ...Object.values(numbers).map(({ element }) => element),
    rules,
    problem,
    button,
  );
}
