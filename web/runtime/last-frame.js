// Caches the last frame and Home, so that the next visit can show them before Python has started. The cache is
// only for display: if it is missing or damaged, Python computes the frame again.

/** @import { Frame, Home } from "./api.js" */
/** @import { Tap } from "../board/pointer.js" */
import { isEmbedded } from "../embed.js";
import { bootData } from "./environment.js";

/**
 * What the player did before Python started.
 * @typedef {object} EarlyTaps
 * @property {string} seen The tiles that were shown.
 * @property {number} guided How many of the guide's moves were made.
 * @property {Tap[]} taps
 */

/** The frames for an address without a link, and for the last link. */
const [BARE, LINK] = ["pygrid:frame:home", "pygrid:frame:link"];
const [HOME, TAPS] = ["pygrid:frame:screen", "pygrid:frame:taps"];
/** The latest readings of game/clock.js. */
export const CLOCK = "pygrid:frame:clock";
/** A longer frame is cached without its legal moves, because a huge board's swaps could fill the storage. */
const MAX_CHARACTERS = 200_000;

/**
 * Cache a frame under each address that opens it.
 * @param {Frame} frame
 */
export function save(frame) {
  if (isEmbedded) return;
  const withoutEvents = {
    ...frame,
    events: [],
    opening: null,
    news: "",
    alert: "",
    language: bootData.language,
  };
  let text = JSON.stringify(withoutEvents);
  if (text.length > MAX_CHARACTERS)
    text = JSON.stringify({ ...withoutEvents, positionId: "", view: { ...frame.view, choices: [] } });
  try {
    sessionStorage.setItem(BARE, text); // This copy is for a reload of this tab.
    if (frame.tab.isHome) localStorage.setItem(BARE, text);
    if (frame.tab.address) localStorage.setItem(LINK, text);
  } catch {
    clear(); // An older frame would show the wrong position.
  }
}

/**
 * Return the cached frame for an address, if any. A frame in another language comes without its texts.
 * @param {string} address
 * @returns {Frame | undefined}
 */
export function load(address) {
  if (isEmbedded) return undefined;
  try {
    const [own, bare, link] = [sessionStorage[BARE], localStorage[BARE], localStorage[LINK]].map(
      (text) => text && JSON.parse(text),
    );
    const cached =
      [own, link].find((frame) => frame?.tab.address === address) ?? (address ? undefined : bare);
    if (!cached || cached.language === bootData.language) return cached;
    return { ...cached, positionId: "", view: { ...bootData.blankView, over: cached.view.over } };
  } catch {
    return undefined;
  }
}

/** @param {Home} home */
export function saveHome(home) {
  try {
    localStorage.setItem(HOME, JSON.stringify({ home, language: bootData.language }));
  } catch {
    // The next visit shows an older Home, or a blank one, until Python has started.
  }
}

/** @returns {Home | undefined} */
export function loadHome() {
  try {
    const { home, language } = JSON.parse(localStorage[HOME]);
    return language === bootData.language ? home : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Save the taps for an address, or delete them if none are given.
 * @param {string} address
 * @param {EarlyTaps} [taps]
 */
export function saveTaps(address, taps) {
  if (isEmbedded) return;
  try {
    if (taps) localStorage.setItem(TAPS + address, JSON.stringify(taps));
    else localStorage.removeItem(TAPS + address);
  } catch {
    // The taps are still played, unless the page is reloaded first.
  }
}

/** @param {string} address @returns {EarlyTaps | undefined} */
export function loadTaps(address) {
  try {
    const saved = JSON.parse(localStorage[TAPS + address]);
    return !isEmbedded && saved.taps.every((/** @type {Tap} */ tap) => tap.cell.length === 2)
      ? saved
      : undefined;
  } catch {
    return undefined;
  }
}

/** Return whether this browser has shown a game before, even if this release can't draw the cached frame. */
export function exists() {
  try {
    return BARE in localStorage;
  } catch {
    return false;
  }
}

export function clear() {
  try {
    sessionStorage.removeItem(BARE);
    const taps = Object.keys(localStorage).filter((key) => key.startsWith(TAPS));
    for (const key of [BARE, LINK, HOME, CLOCK, ...taps]) localStorage.removeItem(key);
  } catch {
    // If storage is blocked, nothing was cached.
  }
}
