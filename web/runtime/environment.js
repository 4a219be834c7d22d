// What kind of browser this is, where its behaviour can't be found out by trying.

/** Python wrote this into the page when the site was built. @type {import("./api.js").BootData} */
export const bootData = JSON.parse(document.getElementById("boot-data")?.textContent ?? "");

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export const isIOS =
  /iPad|iPhone|iPod/.test(navigator.userAgent) ||
  (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

/** Safari, and every other browser on iOS. */
export const isWebKit = isIOS || navigator.vendor.startsWith("Apple");

/** Started from the Home Screen. */
export const isInstalled = Reflect.get(navigator, "standalone") === true;

/** Browsers inside apps don't say "Safari", and can't add to the Home Screen. */
export const canInstall = isIOS && navigator.userAgent.includes("Safari/");

/** Inside a page of another origin, which hides the frame's element. */
export const isFramed = self !== top && !frameElement;
