// Shows a sheet that Python describes. Until Python answers, it shows what the build left for it.

/** @import { App } from "../main.js" */
/** @import { Sheet, Show } from "../runtime/api.js" */
import { setChildren } from "../dom.js";
import { today } from "../game/session.js";
import { bootData } from "../runtime/environment.js";
import * as version1 from "../runtime/migrate-v1.js";
import { settings } from "../settings.js";
import { redraw } from "./blocks.js";
import { sheet } from "./dialog.js";
import { siteAddress } from "./sharing.js";

/** An answer that comes within this time spares the player a sheet that changes. */
const PATIENCE_MS = 250;

let latest = new AbortController();
/** Ask again what the open sheet shows. */
export let refreshSheet = () => {};

/** @param {App} app @param {Show} command */
export async function showSheet(app, { sheet: name, detail }) {
  const { session, engine } = app;
  latest.abort();
  const request = new AbortController();
  latest = request;
  refreshSheet = () => request.signal.aborted || app.run({ do: "show", sheet: name, detail });
  const findOpen = () => document.querySelector(`dialog[open][data-name="${name}"]`);
  // Closing the sheet that asked for this one calls it off.
  document.querySelector("dialog[open]")?.addEventListener("close", () => findOpen() || request.abort());

  /** @param {Sheet} content */
  function present({ title, style, blocks }) {
    if (request.signal.aborted) return;
    const dialog = findOpen() ?? sheet(title);
    const [heading, body] = dialog.querySelectorAll("h2, .sheet-body");
    dialog.addEventListener("close", () => request.abort());
    const attributes = { "data-name": name, class: `sheet ${style}`, "aria-label": title };
    for (const [key, value] of Object.entries(attributes)) dialog.setAttribute(key, value);
    setChildren(heading, title);
    redraw(body, blocks, app);
    // One that holds no control must take the focus itself, for the keyboard to scroll it.
    if (!body.querySelector("button, input")) body.setAttribute("tabindex", "0");
    body.querySelector(".next")?.scrollIntoView({ block: "center" });
  }

  if (bootData.fixed.includes(name)) return present(bootData.sheets[name]);
  const isStarting = session.queue.health === "loading";
  const notice = setTimeout(() => findOpen() || present(bootData.sheets[name]), isStarting ? 0 : PATIENCE_MS);
  try {
    await session.settled();
    if (name !== "menu" && name !== "share") await version1.migrating;
    const tab = session.frame?.tab ?? null;
    const content = await engine.call(
      "sheets.show",
      { sheet: name, detail, tab, today: today(), site: siteAddress(), name: `${settings.name}` },
      request,
    );
    if (content) present(content);
  } finally {
    clearTimeout(notice);
  }
}
