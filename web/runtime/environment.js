// What the page knows from the start: the boot data, and facts about the browser that feature tests can't
// give.

/**
 * Everything that the page needs before Python has started. The build writes it into index.html.
 * @type {import("./api.js").BootData}
 */
export const bootData = JSON.parse(document.getElementById("boot-data")?.textContent ?? "");

/** An iPad reports itself as a Mac, but no Mac has a touch screen. */
export const isIOS =
  /iPad|iPhone|iPod/.test(navigator.userAgent) ||
  (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

/** True in Safari, and in every other browser on iOS. */
export const isWebKit = isIOS || navigator.vendor.startsWith("Apple");

/** True if the page was started from the Home Screen. */
export const isInstalled = Reflect.get(navigator, "standalone") === true;

/** Browsers inside apps can't add to the Home Screen. Their user agent lacks "Safari". */
export const canInstall = isIOS && navigator.userAgent.includes("Safari/");

/** True inside a page of another origin, where `frameElement` is null. */
export const isFramed = self !== top && !frameElement;
