// Records where the player is, and how they got there, so that Back works on every screen and sheet.
//
// The trail is the list of places that Back goes through, such as Home, the game, the menu and the settings.
// The page changes the trail at once, and the browser's history follows: it has one entry for each place. Moves
// and new games add no entries.

/** @import { Show } from "./runtime/api.js" */

/**
 * @typedef {"home" | "game" | "rush" | "workshop"} Screen
 *
 * @typedef {object} Place A screen, or a sheet over a screen.
 * @property {Screen} screen
 * @property {Show["sheet"] | "unnamed"} [sheet] An unnamed sheet can't be opened again, so Back skips it.
 * @property {boolean} [isReview] The review is open on the game screen.
 * @property {string} [detail] What the sheet shows, which run is open, or which part of the Workshop.
 */

/** A browser says nothing if it can't go back, for example because it has dropped its oldest entries. */
const TRAVERSAL_TIMEOUT_MS = 1000;

/** @type {Place[]} */
let trail = [{ screen: "game" }];
/** The link of the open game, which is part of the address on every screen that was reached from the game. */
let gameAddress = location.hash;
/** Tells this trail's entries in the history from those that were made before or after following a link. */
let trailId = history.state?.trailId ?? Math.random();
/**
 * This is set while the review is open.
 * @type {(() => void) | undefined}
 */
let closeReview;
let writing = Promise.resolve();
/**
 * This is set while the page waits for its own call of `history.go`.
 * @type {(() => void) | undefined}
 */
let endTraversal;

/**
 * @typedef {object} Listeners
 * @property {(place: Place, address?: string) => unknown} onReturn Shows a place after Back or Forward. The
 *   address is given if the place had another game than the open one.
 * @property {(address: string) => unknown} onLink Is called when the player follows a link into this page.
 * @property {(done: Promise<void>) => unknown} onTraversal Is called when the page starts to rewind the history.
 */
/** @type {Listeners | undefined} */
let listeners;

export const here = () => trail[trail.length - 1];

/** Return whether the open sheet was opened from another sheet. */
export const hasSheetBehind = () => Boolean(trail.at(-2)?.sheet);

/** Resolve when the browser's history and address match the trail. */
export const written = () => writing;

/**
 * Start the trail on a screen. With `continues`, prefer the trail of an earlier load of this page, without its
 * sheets and review, and return whether there was one.
 * @param {Screen} screen
 * @param {boolean} continues
 */
export function start(screen, continues) {
  const earlier = continues ? writtenTrail() : undefined;
  if (!earlier) history.replaceState(null, "");
  setTrail((earlier ?? [{ screen }]).filter((place) => !place.sheet && !place.isReview));
  return Boolean(earlier);
}

/**
 * Record a visit to a screen. Home is the start of every trail, and only the game is in it more than once.
 * @param {Screen} screen
 * @param {string} [detail]
 */
export function visitScreen(screen, detail) {
  const screens = screen === "home" ? [] : trail.filter((place) => !place.sheet);
  if (screen === "game" && screens.at(-1)?.screen === "game") return setTrail(screens);
  const earlier = screen === "game" ? -1 : screens.findIndex((place) => place.screen === screen);
  setTrail([...screens.slice(0, earlier < 0 ? undefined : earlier), { screen, detail }]);
}

/**
 * Keep the review in the trail until the signal aborts, so that Back closes it.
 * @param {() => void} close
 * @param {AbortSignal} signal
 */
export function visitReview(close, signal) {
  if (!trail.some((place) => place.isReview)) setTrail([...trail, { screen: "game", isReview: true }]);
  closeReview = close;
  signal.addEventListener("abort", () => {
    closeReview = undefined;
    setTrail(trail.filter((place) => !place.isReview));
  });
}

/**
 * Record a visit to a sheet. If the trail has that sheet already, this is a return to it.
 * @param {NonNullable<Place["sheet"]>} sheet
 * @param {string} [detail]
 */
export function visitSheet(sheet, detail) {
  const earlier = trail.findIndex((place) => place.sheet === sheet || place.sheet === "unnamed");
  setTrail([...trail.slice(0, earlier < 0 ? undefined : earlier), { screen: here().screen, sheet, detail }]);
}

export function leaveSheets() {
  setTrail(trail.filter((place) => !place.sheet));
}

/** Go back one place. From the first place, go to Home. */
export function goBack() {
  setTrail(trail.length > 1 ? trail.slice(0, -1) : [{ screen: "home" }]);
  listeners?.onReturn(here());
}

/** @param {string} address The open game's link, or "". */
export function setGameAddress(address) {
  gameAddress = address;
  setTrail(trail);
}

/**
 * Start following the browser's Back and Forward buttons, and links into this page.
 * @param {Listeners} newListeners
 */
export function listen(newListeners) {
  listeners = newListeners;
  addEventListener("popstate", () => {
    const [left, arrivedAt, address, isOwn] = [here(), writtenTrail(), location.hash, Boolean(endTraversal)];
    endTraversal?.();
    if (arrivedAt && isOwn) return;
    const leftId = trailId;
    trailId = history.state?.trailId ?? Math.random();
    setTrail((arrivedAt ?? [{ screen: "game" }]).filter(canReturnTo));
    if (!trail.some((place) => place.isReview)) closeReview?.();
    // Within one trail, the entries of a sheet and under it may still have the link of an earlier game.
    const isAddressTrue = trailId !== leftId || !(left.sheet || here().sheet);
    const isOtherGame = here().screen === "game" && isAddressTrue && address !== gameAddress;
    if (!arrivedAt || isOtherGame) gameAddress = address;
    if (arrivedAt) newListeners.onReturn(here(), isOtherGame ? address : undefined);
    else newListeners.onLink(address);
  });
}

/**
 * Return whether a place can be shown again. An unnamed sheet or a review is gone once it has been closed.
 * @param {Place} place
 */
const canReturnTo = (place) => place.sheet !== "unnamed" && (!place.isReview || Boolean(closeReview));

/** @returns {Place[] | undefined} */
const writtenTrail = () => history.state?.trail;

/** @param {Place[]} places */
function setTrail(places) {
  trail = places;
  // Safari refuses to change the history very often. The next change then catches up.
  writing = writing.then(writeHistory).catch(() => {});
}

/** Change the browser's history to match the trail, with as few steps as possible. */
async function writeHistory() {
  // A frame shares its history with the page around it, so it keeps to a single entry.
  if (self !== top) return writeEntry("replaceState", trail);
  while (lastEntryToKeep() < entryCount() - 1) {
    const before = entryCount();
    await traverse(lastEntryToKeep() - (before - 1));
    if (entryCount() === before) return;
  }
  const count = entryCount();
  writeEntry("replaceState", trail.slice(0, count));
  for (let length = count + 1; length <= trail.length; length++)
    writeEntry("pushState", trail.slice(0, length));
}

/** Return how many entries of the history, up to the current one, belong to this trail. */
const entryCount = () => writtenTrail()?.length ?? 1;

/** Return the index of the first entry that differs from the trail, or else of the trail's last place. */
function lastEntryToKeep() {
  const entries = writtenTrail() ?? [];
  const differing = trail.findIndex(
    (place, index) => JSON.stringify(place) !== JSON.stringify(entries[index]),
  );
  return differing < 0 ? trail.length - 1 : differing;
}

/** @param {number} steps */
async function traverse(steps) {
  let timer;
  /** @type {Promise<void>} */
  const done = new Promise((resolve) => {
    endTraversal = resolve;
    timer = setTimeout(resolve, TRAVERSAL_TIMEOUT_MS);
  });
  listeners?.onTraversal(done);
  history.go(steps);
  await done;
  clearTimeout(timer);
  endTraversal = undefined;
}

/** @param {"pushState" | "replaceState"} method @param {Place[]} places */
function writeEntry(method, places) {
  const address = places.some((place) => place.screen === "game") ? gameAddress : "";
  const isSame = location.hash === address && JSON.stringify(writtenTrail()) === JSON.stringify(places);
  if (!isSame) history[method]({ trail: places, trailId }, "", location.href.split("#")[0] + address);
}
