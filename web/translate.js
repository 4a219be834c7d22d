// Translates the page before the game's scripts run. The build makes a copy of this script for each language.

/** @type {{title: string, main: string, bootData: import("./runtime/api.js").BootData}} */
// @ts-expect-error: the build puts the value here.
const { title, main, bootData } = TRANSLATION;

document.documentElement.lang = bootData.language;
document.title = title;
/** @type {HTMLElement} */ (document.querySelector("main")).innerHTML = main;
/** @type {HTMLElement} */ (document.getElementById("boot-data")).textContent = JSON.stringify(bootData);
