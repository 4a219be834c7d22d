// Opens the screen and the game that the page's address refers to, at start-up and whenever the address changes.

/** @import { App } from "../main.js" */
import { isEmbedded } from "../embed.js";
import { showAlert, showCaption, showError } from "../messages.js";
import * as navigation from "../navigation.js";
import { bootData } from "../runtime/environment.js";
import { isRefusal } from "../runtime/failure.js";
import * as lastFrame from "../runtime/last-frame.js";
import * as version1 from "../runtime/migrate-v1.js";
import { goToScreen, shownScreen, showScreen } from "../screens.js";
import { dismissSheet } from "../sheets/dialog.js";
import { refreshSheet } from "../sheets/show.js";
import { _ } from "../words.js";
import { readLinkPreview } from "./link-preview.js";
import { showResult } from "./result.js";
import { today } from "./session.js";

const [pageLoad] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isReload = pageLoad?.type === "reload";
const CLOCK_CHECK_MS = 30_000;

/**
 * Return the screen that opens a link to a run or to a contest case. Any other link opens on the game screen.
 * @param {string} link
 */
function otherScreenFor(link) {
  if (isEmbedded) return undefined;
  return /^#R\d/.test(link) ? "rush" : /^#L\d/.test(link) ? "workshop" : undefined;
}

/**
 * Show a board or Home at once if possible, and then open the page's address in Python. Resolve when Python
 * has answered or failed.
 * @param {App} app
 */
export function openInitialAddress(app) {
  const { session, engine, early } = app;
  const link = location.hash;
  const otherScreen = otherScreenFor(link);
  const address = otherScreen ? "" : link;
  const isNewcomer = !address && !version1.hasSaves() && !lastFrame.exists();
  const cached = lastFrame.load(address) ?? (isNewcomer ? bootData.first : undefined);
  const expectsGame = isEmbedded || address || (cached?.resumes && otherScreen !== "rush");
  const isReturn = navigation.start(
    expectsGame ? "game" : "home",
    isReload || pageLoad?.type === "back_forward",
  );
  navigation.setGameAddress(address);
  const start = navigation.here();

  if (isEmbedded) showCaption(_("Tap the board to play."));
  if (start.screen === "home" || start.screen === "rush") session.isHidden = true;
  else if (cached) early.showFrame(cached);
  const preview = !session.frame && readLinkPreview(address, bootData);
  if (preview) early.showLinkPreview(preview);
  const opened = session.queue.add(async () => {
    if (!isEmbedded) await version1.migrate(engine);
    await openInSession(app, address, isReload);
    // The first screen was a guess from the cache. Correct it, unless the player has already moved on.
    if (!link && !isReturn && navigation.here() === start && !early.hasPendingCommand) showLanding(app);
  });
  (otherScreen ? goToScreen(app, otherScreen, link) : showScreen(app)).catch(showError);
  return opened;
}

/**
 * Show the screen that Python chose for an address without a link: a game in progress, or else Home.
 * @param {App} app
 */
function showLanding(app) {
  const { session } = app;
  if (!session.frame || isEmbedded) return;
  const screen = session.frame.opensHome ? "home" : "game";
  if (screen === shownScreen()) return;
  navigation.start(screen, false);
  showScreen(app, true);
}

/**
 * From now on, show the place that the browser's Back and Forward buttons lead to, and open links.
 * @param {App} app
 */
export function followHistory(app) {
  const { session } = app;
  navigation.listen({
    onLink: (address) => openAddress(app, address),
    async onReturn({ sheet, detail = "" }, address) {
      if (!sheet) dismissSheet();
      if (address !== undefined) session.queue.add(() => openInSession(app, address));
      await showScreen(app);
      if (sheet && sheet !== "unnamed") await app.run({ do: "show", sheet, detail });
    },
    // The page counts as busy meanwhile, because a new address would get in the way.
    onTraversal: (done) => session.queue.holdUntil(done),
  });
}

/**
 * Refresh the game and any open sheet when the date changes, for tabs that stay open past midnight.
 * @param {App} app
 */
export function watchDate(app) {
  let day = today();
  async function check() {
    if (document.hidden || day === today()) return;
    day = today();
    refreshSheet();
    await app.session.refresh();
    if (!app.session.isHidden && document.querySelector(".panel:not([hidden], .review)")) showResult(app);
  }
  setInterval(check, CLOCK_CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

/**
 * Open a link. For an empty address, open the player's game in progress, or else Home.
 * @param {App} app
 * @param {string} address
 */
export function openAddress(app, address) {
  const { session, early } = app;
  const otherScreen = otherScreenFor(address);
  if (otherScreen) {
    navigation.setGameAddress(session.frame?.tab.address ?? "");
    return goToScreen(app, otherScreen, address);
  }
  early.notePendingCommand();
  const opened = session.queue.add(async () => {
    await openInSession(app, address);
    if (!address) showLanding(app);
  });
  return Promise.all([opened, goToScreen(app, "game")]);
}

/**
 * Ask Python to open an address, and show the frame. If Python refuses, offer a way to another game.
 * @param {App} app
 * @param {string} address
 */
async function openInSession(app, address, reloaded = false) {
  const { session, early } = app;
  try {
    const frame = await session.requestFrame({ do: "open", address, reloaded });
    await (early.isActive ? early.handOver(frame) : session.show(frame));
  } catch (/** @type {any} */ error) {
    if (isRefusal(error) && session.frame && session.queue.health === "loading") {
      session.frame = undefined; // The cached frame may be what Python refused, so try without it.
      return openInSession(app, address, reloaded);
    }
    session.queue.health = "error";
    if (isRefusal(error) || !session.frame) showCaption("");
    if (!isRefusal(error)) return showError(error);
    early.end();
    if (!session.frame) app.board.clear();
    const openAnother = () =>
      address ? openAddress(app, "") : app.run({ do: "start", request: { mode: "samegame/first" } });
    const isPlaying = lastFrame.load("")?.resumes;
    const label = isPlaying ? _("Back to my game") : _("Play another puzzle");
    showAlert(error.message, isEmbedded ? {} : { [label]: openAnother });
  }
}
