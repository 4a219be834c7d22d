// Switches between the page's three screens: Home, the game and the Workshop.

/** @import { App } from "./main.js" */
/** @import { Screen } from "./navigation.js" */
import { byId } from "./dom.js";
import { keepAwake } from "./game/wake-lock.js";
import { announce, dismissAlert } from "./messages.js";
import * as navigation from "./navigation.js";
import { runtimeError } from "./runtime/failure.js";
import { closeSheet } from "./sheets/dialog.js";

/** This aborts when the screen that is shown gives way to another. */
let visit = new AbortController();

export const shownScreen = () => /** @type {Screen} */ (document.documentElement.dataset.screen);

/**
 * Close any sheet, and go to a screen. The game is drawn after the actions that are already queued.
 * @param {App} app
 * @param {Screen} screen
 * @param {string} [detail] The part of the Workshop, or the link of a contest case for its lab.
 */
export async function goToScreen(app, screen, detail) {
  closeSheet();
  if (screen === "workshop") await loadWorkshop(); // If that fails, the player stays on this screen.
  navigation.visitScreen(screen, detail);
  await showScreen(app);
}

/**
 * Show the screen that the trail ends on.
 * @param {App} app
 * @param {boolean} [keepsAlert] True if the player hasn't asked for this screen, and may not have read the alert.
 */
export async function showScreen(app, keepsAlert = false) {
  const workshop = navigation.here().screen === "workshop" && (await loadWorkshop());
  const { screen, detail } = navigation.here();
  if (screen === shownScreen() && !(workshop && detail?.startsWith("#"))) return;
  visit.abort();
  visit = new AbortController();
  if (!keepsAlert) dismissAlert();
  announce("");
  document.documentElement.dataset.screen = screen;
  byId("app").hidden = screen !== "game";
  keepAwake(screen === "game" && app.session.frame?.view.over === false);
  if (screen === "home") app.home.enter(visit.signal);
  else if (screen === "workshop" && workshop) workshop.enter(app, visit.signal, detail);
  else {
    byId("title").focus();
    await app.session.reveal();
  }
}

const loadWorkshop = () =>
  import("./workshop/workshop.js").catch((error) => {
    throw runtimeError("notFetched", error);
  });
