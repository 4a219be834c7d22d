// Where input, Python and the screens meet.

/** @import { Tap } from "./board/pointer.js" */
/** @import { Command, Frame } from "./runtime/api.js" */
import { Board } from "./board/board.js";
import { isEmbedded, pythonWanted } from "./embed.js";
import { follow, openAddress, watchTheDate } from "./game/address.js";
import { clearable, hint, solution, wayBack } from "./game/coach.js";
import { ignoreStrayTaps } from "./game/double-tap.js";
import { Early } from "./game/early-board.js";
import { showResult } from "./game/result.js";
import { keepRetrying, saveUnsaved, updateSafely } from "./game/retry-save.js";
import { review } from "./game/review.js";
import { Session } from "./game/session.js";
import { shortcutFor } from "./game/shortcuts.js";
import { warnAboutStorage } from "./game/storage-warning.js";
import { dismissAlert, offerUpdate, showAlert, showCaption, showError, showProgress } from "./messages.js";
import { Engine } from "./runtime/engine.js";
import { isInstalled } from "./runtime/environment.js";
import { failure } from "./runtime/failure.js";
import * as version1 from "./runtime/migrate-v1.js";
import { keepOffline } from "./runtime/offline.js";
import * as store from "./runtime/store.js";
import { changeSettings, settings } from "./settings.js";
import { closeSheet } from "./sheets/dialog.js";
import { showSheet } from "./sheets/show.js";
import { phrase } from "./words.js";

/**
 * What each part of the page is given.
 * @typedef {{engine: Engine, session: Session, board: Board, early: Early, run: (command: Command) => Promise<unknown>}} App
 */

const engine = new Engine({
  onProgress: showProgress,
  wanted: pythonWanted,
  answer: store.answer,
});
/** @type {Board} */
const board = new Board(onTap, (swap) => session.foresee(swap));
/** @type {Session} */
const session = new Session(engine, board, run);
const app = /** @type {App} */ ({ engine, session, board, run });
app.early = new Early(app);

/** @param {Tap} tap */
function onTap(tap) {
  if (app.early.isOn) return app.early.tap(tap);
  session.act(() => {
    const move = board.moveFor(tap);
    return move && { do: "move", move };
  });
}

/** The commands that the page carries out itself. */
const OWN = { hint, solution, clearable, wayBack, review, workshop: openWorkshop };

/** What a button or a key does. @param {Command} command @returns {Promise<unknown>} */
async function run(command) {
  if (isEmbedded && !["undo", "redo", "restart"].includes(command.do)) return;
  if (command.do === "show") return showSheet(app, command).catch(showError);
  closeSheet();
  switch (command.do) {
    case "hint":
    case "solution":
    case "clearable":
    case "wayBack":
    case "review":
    case "workshop":
      return OWN[command.do](app).catch(showError);
    case "language":
      return changeLanguage(command.language);
    default:
      app.early.wait();
      return session.act(command);
  }
}

/** @param {App} app */
async function openWorkshop(app) {
  const workshop = await import("./workshop/workshop.js").catch((error) => {
    throw failure("notFetched", error);
  });
  workshop.open(app);
}

/** guard.js chooses the language as the page loads, so a change is a reload. @param {string} language */
async function changeLanguage(language) {
  const script = document.querySelector(`[name="pygrid-language-${language}"]`)?.getAttribute("content");
  if (script && !(await fetch(script).catch(() => {}))?.ok) showAlert(phrase("notFetched"));
  else if ((await saveUnsaved(engine)) && changeSettings({ language })) location.reload();
  else showAlert(phrase("cannotReload"));
}

session.onChange = async (frame) => {
  if (session.queue.health === "error") {
    dismissAlert();
    app.early.end();
  }
  if (isEmbedded) frame.view.over && showCaption(phrase(board.stage.tiles.length ? "gameOver" : "cleared"));
  else if (frame.view.over) await showResult(app);
  else if (settings.watchClearable) clearable(app, true).catch(showError);
  session.queue.health = "ready";
  if (!isEmbedded) thinkAhead(frame).catch(showError);
};

let ahead = { puzzle: "", stop: new AbortController() };

/** While the player thinks, Python sets this puzzle's goals and then deals the next. @param {Frame} frame */
async function thinkAhead({ tab, view }) {
  const puzzle = `${tab.puzzle} ${session.seed}`;
  if (ahead.puzzle === puzzle) return;
  ahead.stop.abort();
  ahead = { puzzle, stop: new AbortController() };
  const options = { signal: ahead.stop.signal, canWait: true };
  if (view.goal?.par == null) {
    await engine.call("coach.goals", { tab }, options);
    await session.refresh();
  }
  await engine.call("session.prepare_next", { tab, seed: session.seed }, options);
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-command]"))) {
  const { command, sheet } = button.dataset;
  button.addEventListener("click", () => run(/** @type {Command} */ ({ do: command, sheet, detail: "" })));
}

addEventListener("keydown", (event) => {
  const shortcut = shortcutFor(app, event);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});

addEventListener("hashchange", ({ newURL }) => {
  closeSheet();
  follow(app, new URL(newURL).hash);
});

const returnToWorkshop = () => history.state?.workshop && run({ do: "workshop" });
addEventListener("popstate", returnToWorkshop);
addEventListener("unhandledrejection", ({ reason }) => showError(reason));
// Without an error, it is only a notice, such as a ResizeObserver's.
addEventListener("error", ({ error }) => error && showError(error));
ignoreStrayTaps();
if (isEmbedded) {
  store.keepNothing();
  openAddress(app);
} else {
  store.watch(() => session.refresh());
  keepRetrying(app);
  watchTheDate(app);
  version1.watch(() =>
    version1
      .migrate(engine)
      .then(() => version1.migrating)
      .then(() => session.refresh()),
  );
  openAddress(app).then(() =>
    keepOffline({ onUpdate: (update) => offerUpdate(() => updateSafely(app, update)) }),
  );
  if (isInstalled)
    session
      .settled()
      .then((frame) => frame && warnAboutStorage(app))
      .catch(showError);
  returnToWorkshop();
}
