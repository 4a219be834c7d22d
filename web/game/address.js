// Opens the game that the page's address means.

/** @import { App } from "../main.js" */
import { isEmbedded } from "../embed.js";
import { showAlert, showCaption, showError } from "../messages.js";
import { bootData } from "../runtime/environment.js";
import * as lastFrame from "../runtime/last-frame.js";
import * as version1 from "../runtime/migrate-v1.js";
import { refreshSheet } from "../sheets/show.js";
import { phrase } from "../words.js";
import { pictureIn } from "./link-preview.js";
import { showResult } from "./result.js";
import { today } from "./session.js";

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isReload = navigation?.type === "reload";
const CLOCK_CHECK_MS = 30_000;

/** At start-up. Resolves when Python has answered, or failed to. @param {App} app */
export function openAddress(app) {
  const { session, engine, early } = app;
  divertToLab(app, location.hash);
  const address = location.hash;
  const isNewcomer = !address && !version1.exist() && !lastFrame.exists();
  const kept = lastFrame.find(address) ?? (isNewcomer && bootData.first);
  if (isEmbedded) showCaption(phrase("tapToPlay"));
  if (kept && (address || isReload || kept.resumes)) early.showFrame(kept);
  const picture = !session.frame && pictureIn(address, bootData);
  if (picture) early.showPicture(picture);
  return session.queue.add(async () => {
    if (!isEmbedded) await version1.migrate(engine);
    await open(app, address, isReload);
  });
}

/** Tell Python when a tab has been left open past midnight. @param {App} app */
export function watchTheDate(app) {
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

/** A contest case's link is left in the history for the Workshop, over the game's own. @param {App} app @param {string} link */
function divertToLab({ session }, link) {
  if (isEmbedded || !/^#L\d/.test(link)) return false;
  history.replaceState(null, "", location.href.split("#")[0] + (session.frame?.tab.address ?? ""));
  history.pushState({ workshop: "lab", link }, "");
  return true;
}

/** When the address changes. @param {App} app @param {string} address */
export function follow(app, address) {
  if (divertToLab(app, address)) return app.run({ do: "workshop" });
  app.early.wait();
  return app.session.queue.add(() => open(app, address));
}

/** @param {App} app @param {string} address */
async function open(app, address, reloaded = false) {
  const { session, early } = app;
  try {
    const frame = await session.ask({ do: "open", address, reloaded });
    await (early.isOn ? early.handOver(frame) : session.show(frame));
  } catch (/** @type {any} */ error) {
    const isRefusal = error.kind && error.kind !== "runtime";
    if (isRefusal && session.frame && session.queue.health === "loading") {
      session.frame = undefined; // The kept frame may be what Python refused.
      return open(app, address, reloaded);
    }
    session.queue.health = "error";
    if (isRefusal || !session.frame) showCaption("");
    if (!isRefusal) return showError(error);
    early.end();
    if (!session.frame) app.board.clear();
    const leave = () =>
      address ? follow(app, "") : session.act({ do: "start", request: { mode: "samegame/first" } });
    const isPlaying = lastFrame.find("")?.resumes;
    showAlert(error.message, isEmbedded ? {} : { [phrase(isPlaying ? "backToGame" : "playAnother")]: leave });
  }
}
