// The entry point. It creates the engine, the board and the session, and connects the player's input to them.
//
// runtime/ runs Python and stores data, board/ draws the tiles, game/ is the rest of the game screen, home/ is
// Home, rush/ is Rush, sheets/ draws the dialogs, and workshop/ holds the editor and the lab.

/** @import { Tap } from "./board/pointer.js" */
/** @import { Action, Command, Frame } from "./runtime/api.js" */
import { Board } from "./board/board.js";
import { byId } from "./dom.js";
import { isEmbedded, pythonWanted } from "./embed.js";
import { followHistory, openInitialAddress, watchDate } from "./game/address.js";
import { checkClearable, rewindToClearable, showHint, showSolution } from "./game/coach.js";
import { ignoreStrayTaps } from "./game/double-tap.js";
import { EarlyBoard } from "./game/early-board.js";
import { showResult, warnAboutStorage } from "./game/result.js";
import { keepRetrying, saveUnsaved, updateSafely } from "./game/saving.js";
import { isPortrait, Session } from "./game/session.js";
import { shortcutFor } from "./game/shortcuts.js";
import { keepAwake } from "./game/wake-lock.js";
import { HomeScreen } from "./home/home.js";
import { dismissAlert, offerUpdate, showAlert, showCaption, showError, showProgress } from "./messages.js";
import * as navigation from "./navigation.js";
import { downloadBank } from "./runtime/download.js";
import { Engine } from "./runtime/engine.js";
import { isInstalled } from "./runtime/environment.js";
import { runtimeError, whenFetched } from "./runtime/failure.js";
import * as version1 from "./runtime/migrate-v1.js";
import { enableOffline } from "./runtime/offline.js";
import * as store from "./runtime/store.js";
import { goToScreen, shownScreen } from "./screens.js";
import { changeSettings, settings, watchSettings } from "./settings.js";
import { closeSheet } from "./sheets/dialog.js";
import { showSheet } from "./sheets/show.js";
import { _ } from "./words.js";

/**
 * The objects that each part of the page is given.
 * @typedef {object} App
 * @property {Engine} engine
 * @property {Session} session
 * @property {Board} board
 * @property {EarlyBoard} early
 * @property {HomeScreen} home
 * @property {import("./rush/rush.js").RushScreen} [rush] This is set while Rush is shown.
 * @property {(command: Command) => Promise<unknown>} run
 */

const engine = new Engine({
  onProgress: showProgress,
  startWhen: pythonWanted,
  answer: (question) => (question.kind === "bank" ? downloadBank(question.game) : store.answer(question)),
  palette: () => settings.palette,
});
/** @type {Board} */
const board = new Board(onTap, (swap) => (app.rush ?? session).previewSwap(swap));
/** @type {Session} */
const session = new Session(engine, board, run);
const app = /** @type {App} */ ({ engine, session, board, run });
app.early = new EarlyBoard(app);
app.home = new HomeScreen(app);

/**
 * Queue the move that a tap on the board completes, if any.
 * @param {Tap} tap
 */
function onTap(tap) {
  if (app.rush) return app.rush.tap(tap);
  if (app.early.isActive) return app.early.tap(tap);
  session.act(() => {
    const move = board.moveFor(tap);
    return move && { do: "move", move };
  });
}

/** @type {Record<string, (app: App) => Promise<unknown>>} */
const COACH_COMMANDS = {
  hint: showHint,
  solution: showSolution,
  clearable: checkClearable,
  wayBack: rewindToClearable,
  review: async (/** @type {App} */ app) => (await whenFetched(import("./game/review.js"))).openReview(app),
};

/**
 * Carry out the command of a button or a key.
 * @param {Command} command
 * @returns {Promise<unknown>}
 */
async function run(command) {
  if (isEmbedded && !["undo", "redo", "restart"].includes(command.do)) return;
  if (command.do === "show") return session.queue.holdUntil(showSheet(app, command).catch(showError));
  // After a deletion, the player goes on in the list that it came from.
  if (command.do.startsWith("delete")) return session.act(/** @type {Action} */ (command));
  if (command.do in COACH_COMMANDS) {
    closeSheet();
    return COACH_COMMANDS[command.do](app).catch(showError);
  }
  switch (command.do) {
    case "home":
    case "workshop":
      return session.queue.holdUntil(goToScreen(app, command.do).catch(showError));
    case "rush":
      return session.queue.holdUntil(goToScreen(app, "rush", command.detail).catch(showError));
    case "rushStep":
      return app.rush?.take(command);
    case "language":
      closeSheet();
      return changeLanguage(command.language);
    default:
      app.early.notePendingCommand();
      return Promise.all([session.act(/** @type {Action} */ (command)), goToScreen(app, "game")]);
  }
}

/**
 * Save the new language and reload, because guard.js chooses the language while the page loads. Show an alert
 * instead if the language can't be fetched or if reloading would lose data.
 * @param {string} language
 */
async function changeLanguage(language) {
  const script = document.querySelector(`[name="pygrid-language-${language}"]`)?.getAttribute("content");
  await navigation.written();
  if (script && !(await fetch(script).catch(() => {}))?.ok) showAlert(runtimeError("notFetched").message);
  else if ((await saveUnsaved(engine)) && changeSettings({ language })) location.reload();
  else
    showAlert(
      _("The language can't be changed now. That reloads the page, and your latest changes aren't saved."),
    );
}

session.onChange = async (frame) => {
  if (session.queue.health === "error") {
    dismissAlert();
    app.early.end();
  }
  const { over, endText } = frame.view;
  keepAwake(shownScreen() === "game" && !over && !isEmbedded);
  if (isEmbedded) over && showCaption(endText);
  else if (over) await showResult(app);
  else if (settings.watchClearable) checkClearable(app, true).catch(showError);
  session.queue.health = "ready";
  if (isEmbedded) return;
  if (!session.queue.isBehind) app.home.refresh();
  workAhead(frame).catch(showError);
};

session.onHiddenChange = () => {
  session.queue.health = "ready";
  if (shownScreen() === "home") app.home.refresh();
};

let backgroundWork = { puzzle: "", stop: new AbortController() };

/**
 * While the player thinks, let Python compute this puzzle's goals and then deal the next puzzle.
 * @param {Frame} frame
 */
async function workAhead({ tab, view }) {
  const puzzle = `${tab.puzzle} ${session.seed}`;
  if (backgroundWork.puzzle === puzzle) return;
  backgroundWork.stop.abort();
  backgroundWork = { puzzle, stop: new AbortController() };
  const options = { signal: backgroundWork.stop.signal, canWait: true };
  if (view.goal?.par == null) {
    await engine.call("coach.goals", { tab }, { ...options, onUpdate: () => session.refresh() });
    await session.refresh();
  }
  await engine.call("session.prepare_next", { tab, seed: session.seed, portrait: isPortrait() }, options);
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-command]"))) {
  button.addEventListener("click", () => {
    const { command, sheet } = button.dataset;
    // The game's own menu is about the open game, which Rush has put aside.
    run(/** @type {Command} */ ({ do: command, sheet: app.rush ? "homeMenu" : sheet, detail: "" }));
  });
}

addEventListener("keydown", (event) => {
  const shortcut = shortcutFor(app, event);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});

byId("sound").addEventListener("click", () => changeSettings({ sound: !settings.sound }));

let { palette } = settings;
watchSettings(() => {
  byId("sound").setAttribute("aria-pressed", `${settings.sound}`);
  if (palette === settings.palette) return;
  palette = settings.palette;
  // Python's names for the colours depend on the palette.
  engine
    .call("palette.use", { palette })
    .then(() => session.refresh())
    .then(() => session.resetStatus(), showError);
});

followHistory(app);
addEventListener("unhandledrejection", ({ reason }) => showError(reason));
// An event without an error is only a notice, such as one from a ResizeObserver.
addEventListener("error", ({ error }) => error && showError(error));
ignoreStrayTaps();
if (isEmbedded) {
  store.disable();
  openInitialAddress(app);
} else {
  store.watch(() => session.refresh());
  keepRetrying(app);
  watchDate(app);
  version1.watch(() =>
    version1
      .migrate(engine)
      .then(() => version1.migrating)
      .then(() => session.refresh()),
  );
  openInitialAddress(app).then(() =>
    enableOffline({ onUpdate: (update) => offerUpdate(() => updateSafely(app, update)) }),
  );
  if (isInstalled)
    session
      .settled()
      .then((frame) => frame && warnAboutStorage(app))
      .catch(showError);
}
