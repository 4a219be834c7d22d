// Switches between the page's screens: Home, the game, Rush and the Workshop.

/** @import { App } from "./main.js" */
/** @import { Screen } from "./navigation.js" */
import { byId } from "./dom.js";
import * as clock from "./game/clock.js";
import { keepAwake } from "./game/wake-lock.js";
import { announce, dismissAlert } from "./messages.js";
import * as navigation from "./navigation.js";
import { whenFetched } from "./runtime/failure.js";
import { closeSheet } from "./sheets/dialog.js";

/** This aborts when the screen that is shown gives way to another. */
let visit = new AbortController();

/** @type {Screen} */
let shown = "game";

export const shownScreen = () => shown;

/** Rush and the Workshop are fetched when they are first needed. Each has a function `enter`. */
const isLate = (/** @type {Screen} */ screen) => screen === "rush" || screen === "workshop";

/**
 * Close any sheet, and go to a screen. The game is drawn after the actions that are already queued.
 * @param {App} app
 * @param {Screen} screen
 * @param {string} [detail] A run of Rush or a part of the Workshop, or a link that opens in one of them.
 */
export async function goToScreen(app, screen, detail) {
  closeSheet();
  if (isLate(screen)) await loadScreen(screen); // If that fails, the player stays on this screen.
  navigation.visitScreen(screen, detail);
  await showScreen(app, false, Boolean(detail));
}

/**
 * Show the screen that the trail ends on.
 * @param {App} app
 * @param {boolean} [keepsAlert] True if the player hasn't asked for this screen, and may not have read the alert.
 * @param {boolean} [opensDetail] True if the screen must open its detail, even if it is already shown.
 */
export async function showScreen(app, keepsAlert = false, opensDetail = false) {
  const wanted = navigation.here().screen;
  const module = isLate(wanted) && (await loadScreen(wanted));
  const { screen, detail } = navigation.here();
  if (screen !== wanted || (screen === shown && !opensDetail)) return;
  visit.abort();
  visit = new AbortController();
  if (!keepsAlert) dismissAlert();
  announce("");
  shown = screen;
  const hasBoard = screen === "game" || screen === "rush";
  document.documentElement.dataset.screen = hasBoard ? "game" : screen;
  byId("app").hidden = !hasBoard;
  byId("app").classList.toggle("rush", screen === "rush");
  clock.pause("elsewhere", !hasBoard);
  keepAwake(screen === "game" && app.session.frame?.view.over === false);
  if (screen === "home") app.home.enter(visit.signal);
  else {
    if (hasBoard) byId("title").focus();
    await (module ? module.enter(app, visit.signal, detail) : app.session.reveal());
  }
}

/**
 * @param {Screen} screen
 * @returns {Promise<{enter: (app: App, signal: AbortSignal, detail?: string) => unknown}>}
 */
function loadScreen(screen) {
  return screen === "rush"
    ? whenFetched(import("./rush/rush.js"))
    : whenFetched(import("./workshop/workshop.js"));
}
