// Shows a sheet that Python describes. Until Python answers, it shows the sheet's placeholder from the boot
// data. Start reading sheets/ here.

/** @import { App } from "../main.js" */
/** @import { Sheet, Show } from "../runtime/api.js" */
import { setChildren } from "../dom.js";
import { today } from "../game/session.js";
import * as navigation from "../navigation.js";
import { bootData } from "../runtime/environment.js";
import * as version1 from "../runtime/migrate-v1.js";
import { settings } from "../settings.js";
import { chooseTab, updateBlocks } from "./blocks.js";
import { showDialog } from "./dialog.js";
import { siteAddress } from "./share.js";

/** If Python answers within this time, the placeholder is never shown. */
const PLACEHOLDER_DELAY_MS = 250;

let latestRequest = new AbortController();
/** Ask Python again for the content of the open sheet. */
export let refreshSheet = () => {};

/** Return the day on which weeks start where the player lives, from 0 for Monday. Firefox doesn't know it. */
function firstWeekday() {
  try {
    /** @type {any} */
    const locale = new Intl.Locale(navigator.language);
    return ((locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? 1) - 1;
  } catch {
    return 0; // On Linux, a browser's language can be an invalid tag such as "C".
  }
}

/**
 * Open the sheet that a command names, or update that sheet if it is already open.
 * @param {App} app
 * @param {Show} command
 */
export async function showSheet(app, { sheet: name, detail }) {
  const { session, engine } = app;
  latestRequest.abort();
  const request = new AbortController();
  latestRequest = request;
  refreshSheet = () => request.signal.aborted || app.run({ do: "show", sheet: name, detail });
  const findOpen = () => document.querySelector(`dialog[open][data-name="${name}"]`);
  // Closing the current sheet cancels this request, unless the requested sheet has replaced it.
  const current = document.querySelector("dialog[open]");
  const cancelIfClosed = () => current && !current.hasAttribute("open") && !findOpen() && request.abort();
  current?.addEventListener("close", () => findOpen() || request.abort());

  /** @param {Sheet} content */
  function draw({ title, style, blocks }) {
    cancelIfClosed(); // Python may answer before the browser has sent the "close" event.
    if (request.signal.aborted) return;
    navigation.visitSheet(name, detail);
    const dialog = findOpen() ?? showDialog(title);
    const [heading, body] = dialog.querySelectorAll("h2, .sheet-body");
    dialog.addEventListener("close", () => request.abort());
    const attributes = { "data-name": name, class: `sheet ${style}`, "aria-label": title };
    for (const [key, value] of Object.entries(attributes)) dialog.setAttribute(key, value);
    setChildren(heading, title);
    updateBlocks(body, blocks, app);
    // A sheet without controls must be focusable itself, so that the keyboard can scroll it.
    if (!body.querySelector("button, input")) body.setAttribute("tabindex", "0");
    body.querySelector(".next")?.scrollIntoView({ block: "center" });
  }

  if (bootData.fixed.includes(name)) {
    draw(bootData.sheets[name]);
    return chooseTab(/** @type {Element} */ (findOpen()), detail); // A fixed sheet's detail is a tab's index.
  }
  const isStarting = session.queue.health === "loading";
  const timer = setTimeout(
    () => findOpen() || draw(bootData.sheets[name]),
    isStarting ? 0 : PLACEHOLDER_DELAY_MS,
  );
  try {
    await session.settled();
    if (name !== "menu" && name !== "share") await version1.migrating;
    // On Home no game is open, but Free play still starts from the kind of game that was played last.
    const tab = ((!session.isHidden || name === "free") && session.frame?.tab) || null;
    const content = await engine.call(
      "sheets.show",
      {
        sheet: name,
        detail,
        tab,
        today: today(),
        site: siteAddress(),
        name: `${settings.name}`,
        first_weekday: name === "calendar" ? firstWeekday() : 0,
      },
      request,
    );
    if (content) draw(content);
  } finally {
    clearTimeout(timer);
  }
}
