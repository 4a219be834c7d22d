// Opens the game that the page's address refers to, at start-up and whenever the address changes.

/** @import { App } from "../main.js" */
import { isEmbedded } from "../embed.js";
import { showAlert, showCaption, showError } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as lastFrame from "../runtime/last-frame.js";
import * as version1 from "../runtime/migrate-v1.js";
import { refreshSheet } from "../sheets/show.js";
import { _ } from "../words.js";
import { readLinkPreview } from "./link-preview.js";
import { showResult } from "./result.js";
import { today } from "./session.js";

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isReload = navigation?.type === "reload";
const CLOCK_CHECK_MS = 30_000;

/**
 * Show a board at once if possible, and then open the page's address in Python. Resolve when Python has
 * answered or failed.
 * @param {App} app
 */
export function openInitialAddress(app) {
  const { session, engine, early } = app;
  divertToLab(app, location.hash);
  const address = location.hash;
  const isNewcomer = !address && !version1.hasSaves() && !lastFrame.exists();
  const cached = lastFrame.load(address) ?? (isNewcomer && bootData.first);
  if (isEmbedded) showCaption(_("Tap the board to play."));
  if (cached && (address || isReload || cached.resumes)) early.showFrame(cached);
  const preview = !session.frame && readLinkPreview(address, bootData);
  if (preview) early.showLinkPreview(preview);
  return session.queue.add(async () => {
    if (!isEmbedded) await version1.migrate(engine);
    await openInSession(app, address, isReload);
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
    if (document.querySelector(".panel:not([hidden], .review)")) showResult(app);
  }
  setInterval(check, CLOCK_CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

/**
 * If the link is a contest case, move it into a new history entry for the Workshop's lab, and return true.
 * @param {App} app
 * @param {string} link
 */
function divertToLab({ session }, link) {
  if (isEmbedded || !/^#L\d/.test(link)) return false;
  history.replaceState(null, "", location.href.split("#")[0] + (session.frame?.tab.address ?? ""));
  history.pushState({ workshop: "lab", link }, "");
  return true;
}

/**
 * Open a link, or the player's current game if the address is empty.
 * @param {App} app
 * @param {string} address
 */
export function openAddress(app, address) {
  if (divertToLab(app, address)) return app.run({ do: "workshop" });
  app.early.notePendingCommand();
  return app.session.queue.add(() => openInSession(app, address));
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
    const isRefusal = error.kind && error.kind !== "runtime";
    if (isRefusal && session.frame && session.queue.health === "loading") {
      session.frame = undefined; // The cached frame may be what Python refused, so try without it.
      return openInSession(app, address, reloaded);
    }
    session.queue.health = "error";
    if (isRefusal || !session.frame) showCaption("");
    if (!isRefusal) return showError(error);
    early.end();
    if (!session.frame) app.board.clear();
    const openAnother = () =>
      address ? openAddress(app, "") : session.act({ do: "start", request: { mode: "samegame/first" } });
    const isPlaying = lastFrame.load("")?.resumes;
    const label = isPlaying ? _("Back to my game") : _("Play another puzzle");
    showAlert(error.message, isEmbedded ? {} : { [label]: openAnother });
  }
}
