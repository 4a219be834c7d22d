// What Python wrote into the page when the site was built: all that is needed before it has started.

/** @type {import("./runtime/api.js").BootData} */
export const bootData = JSON.parse(document.getElementById("boot-data")?.textContent ?? "");
