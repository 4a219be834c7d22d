// The player's preferences.

import { embedTheme } from "./embed.js";
import { bootData } from "./runtime/environment.js";
import * as preferences from "./runtime/preferences.js";

/** How long animations take, as a multiple. At 0 nothing moves. @type {Record<string, number>} */
const TEMPOS = { still: 0, quick: 0.55, normal: 1, slow: 1.8 };

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export const settings = { ...bootData.settings };

const speed = () =>
  Object.hasOwn(TEMPOS, settings.speed) ? settings.speed : prefersStill.matches ? "still" : "normal";
export const tempo = () => TEMPOS[speed()];

/**
 * Store what the player has just chosen. The names are listed, so that an import can tell a choice from a default.
 * @param {Partial<typeof settings>} changes @returns {boolean} whether they will outlive this page
 */
export function change(changes) {
  const old = stored() ?? {};
  const chosen = [...new Set([old.chosen ?? [], Object.keys(changes)].flat())];
  const isKept = preferences.write("settings", { ...old, ...changes, chosen });
  applySettings();
  return isKept;
}

const stored = () => preferences.read("settings", (value) => typeof value === "object");

export function applySettings() {
  Object.assign(settings, bootData.settings, stored());
  const root = document.documentElement;
  const theme = embedTheme ?? settings.theme;
  const isDark = theme === "dark" || (theme !== "light" && prefersDark.matches);
  Object.assign(root.dataset, {
    theme: isDark ? "dark" : "light",
    symbols: settings.symbols,
    letters: settings.letters,
    shortcuts: settings.shortcuts,
    speed: speed(),
  });
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector('[name="theme-color"]')?.setAttribute("content", paper);
}

applySettings();
for (const preference of [prefersDark, prefersStill]) preference.addEventListener("change", applySettings);
preferences.watch((name) => name === "settings", applySettings);
