// Reads and changes the player's settings, and applies them to the page.

import { embedTheme } from "./embed.js";
import { bootData } from "./runtime/environment.js";
import * as preferences from "./runtime/preferences.js";

/**
 * The factor by which each speed setting multiplies the duration of animations.
 * @type {Record<string, number>}
 */
const TIME_SCALES = { still: 0, quick: 0.55, normal: 1, slow: 1.8 };

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export const settings = { ...bootData.settings };
/** @type {(() => void)[]} */
const listeners = [];

const speed = () =>
  Object.hasOwn(TIME_SCALES, settings.speed) ? settings.speed : prefersStill.matches ? "still" : "normal";
/** Return the factor for the duration of animations. It is 0 if nothing should move. */
export const timeScale = () => TIME_SCALES[speed()];

/**
 * Store and apply changed settings. The stored value lists the settings that the player has chosen, so that
 * importing a backup can tell a choice from a default.
 * @param {Partial<typeof settings>} changes
 * @returns {boolean} Whether the changes were saved.
 */
export function changeSettings(changes) {
  const old = storedSettings() ?? {};
  const chosen = [...new Set([old.chosen ?? [], Object.keys(changes)].flat())];
  const isSaved = preferences.write("settings", {
    ...old,
    vibration: settings.vibration,
    ...changes,
    chosen,
  });
  applySettings();
  return isSaved;
}

const storedSettings = () => preferences.read("settings", (value) => typeof value === "object");

/** Load the stored settings into `settings`, and pass them to the CSS as attributes of <html>. */
export function applySettings() {
  const stored = storedSettings();
  // Settings that were stored without a switch for vibration had it together with the sound.
  Object.assign(settings, bootData.settings, { vibration: Boolean(stored?.sound) }, stored);
  const root = document.documentElement;
  const theme = embedTheme ?? settings.theme;
  const isDark = theme === "dark" || (theme !== "light" && prefersDark.matches);
  Object.assign(root.dataset, {
    theme: isDark ? "dark" : "light",
    palette: settings.palette,
    symbols: settings.symbols,
    letters: settings.letters,
    shortcuts: settings.shortcuts,
    speed: speed(),
  });
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector('[name="theme-color"]')?.setAttribute("content", paper);
  for (const listener of listeners) listener();
}

/**
 * Call a listener now, and whenever the settings may have changed.
 * @param {() => void} listener
 */
export function watchSettings(listener) {
  listeners.push(listener);
  listener();
}

applySettings();
for (const preference of [prefersDark, prefersStill]) preference.addEventListener("change", applySettings);
preferences.watch((name) => name === "settings", applySettings);
