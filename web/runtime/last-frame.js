// The last frame, kept under the addresses that open it, so that the board is there before Python is.
// It is only a picture: if it is missing or damaged, Python makes another.

/** @import { Frame } from "./api.js" */
/** @import { Tap } from "../board/pointer.js" */
import { isEmbedded } from "../embed.js";
import { bootData } from "./environment.js";

/** @typedef {{seen: string, guided: number, taps: Tap[]}} Taps What was done to a board before Python started. */

const [HOME, LINK, TAPS] = ["pygrid:frame:home", "pygrid:frame:link", "pygrid:frame:taps"];
/** A huge board's list of swaps could fill the storage. */
const MOST_CHARACTERS = 200_000;

/** @param {Frame} frame */
export function keep(frame) {
  if (isEmbedded) return;
  const still = { ...frame, events: [], opening: null, news: "", alert: "", language: bootData.language };
  let text = JSON.stringify(still);
  if (text.length > MOST_CHARACTERS)
    text = JSON.stringify({ ...still, positionId: "", view: { ...frame.view, choices: [] } });
  try {
    sessionStorage.setItem(HOME, text); // This tab's own, for a reload.
    if (frame.tab.isHome) localStorage.setItem(HOME, text);
    if (frame.tab.address) localStorage.setItem(LINK, text);
  } catch {
    forget(); // An older one would be wrong.
  }
}

/** @param {string} address @returns {Frame | undefined} */
export function find(address) {
  if (isEmbedded) return undefined;
  try {
    const [own, home, link] = [sessionStorage[HOME], localStorage[HOME], localStorage[LINK]].map(
      (text) => text && JSON.parse(text),
    );
    const kept = [own, link].find((frame) => frame?.tab.address === address) ?? (address ? undefined : home);
    if (!kept || kept.language === bootData.language) return kept;
    return { ...kept, positionId: "", view: { ...bootData.blankView, over: kept.view.over } };
  } catch {
    return undefined;
  }
}

/** Without taps, it forgets them. @param {string} address @param {Taps} [taps] @returns {boolean} whether they will outlive this page */
export function keepTaps(address, taps) {
  if (isEmbedded) return false;
  try {
    if (taps) localStorage.setItem(TAPS + address, JSON.stringify(taps));
    else localStorage.removeItem(TAPS + address);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} address @returns {Taps | undefined} */
export function findTaps(address) {
  try {
    const left = JSON.parse(localStorage[TAPS + address]);
    return !isEmbedded && left.taps.every((/** @type {Tap} */ tap) => tap.cell.length === 2)
      ? left
      : undefined;
  } catch {
    return undefined;
  }
}

/** Whether this browser has shown a game before, even if this release can't draw the frame that it kept. */
export function exists() {
  try {
    return HOME in localStorage;
  } catch {
    return false;
  }
}

export function forget() {
  try {
    sessionStorage.removeItem(HOME);
    for (const key of [HOME, LINK]) localStorage.removeItem(key);
  } catch {
    // Where storage is blocked there is none.
  }
}
