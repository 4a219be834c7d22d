// Stops the screen from dimming while the player thinks about a move.

import { isFramed } from "../runtime/environment.js";

/** The screen may dim again when the position hasn't changed for this long. */
const IDLE_MS = 5 * 60_000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let isWanted = false;
/** @type {ReturnType<typeof setTimeout>} */
let idleTimer;

/**
 * Hold the wake lock for the next few minutes, or release it.
 * @param {boolean} isPlaying
 */
export function keepAwake(isPlaying) {
  isWanted = isPlaying && !isFramed; // In a frame, the browser refuses the lock and logs an error.
  clearTimeout(idleTimer);
  if (isPlaying) idleTimer = setTimeout(() => keepAwake(false), IDLE_MS);
  updateLock();
}

function updateLock() {
  if (isWanted && !document.hidden) {
    // A browser refuses the lock to save its battery. The game works without it.
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = undefined;
  }
}

// The browser releases the lock of a hidden tab, so it has to be requested again.
document.addEventListener("visibilitychange", updateLock);
