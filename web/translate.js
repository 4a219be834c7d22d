// Translates the page before the game's scripts run. The build makes a copy of this script for each language.

/** @type {{title: string, main: string, bootData: import("./runtime/api.js").BootData}} */
// @ts-expect-error: the build puts the value here.
const { title, main, bootData } = TRANSLATION;

// Numbers follow the player's region. For example, Mexico writes 12,345 where Spain writes 12.345.
const language = /\w*/.exec(bootData.language);
const regional = navigator.languages.find((tag) => tag.startsWith(`${language}-`));
if (regional && bootData.catalog) {
  const format = new Intl.NumberFormat(regional);
  const separatorIn = (/** @type {number} */ number) =>
    format.formatToParts(number).find(({ type }) => type === "group")?.value;
  bootData.catalog.formats.separator = separatorIn(1_000_000) ?? "";
  bootData.catalog.formats.separatedFrom = separatorIn(1000) ? 1000 : 10_000;
}

document.documentElement.lang = bootData.language;
document.title = title;
/** @type {HTMLElement} */ (document.querySelector("main")).innerHTML = main;
/** @type {HTMLElement} */ (document.getElementById("boot-data")).textContent = JSON.stringify(bootData);
