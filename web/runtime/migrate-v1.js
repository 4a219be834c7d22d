// Hands version 1's saves, which are in localStorage, to Python: see pygrid/session/migrate_v1.py.

/** @import { Engine } from "./engine.js" */
import { showError } from "../messages.js";
import * as preferences from "./preferences.js";

const SAVE = /^(game:|result:|home$)/;

export const exist = () => preferences.names(SAVE).length > 0;

/** Resolves when none are being migrated. @type {Promise<unknown>} */
export let migrating = Promise.resolve();

/** Resolves as soon as the address's game has been migrated. The others follow. @param {Engine} engine */
export function migrate(engine) {
  if (!exist()) return Promise.resolve();
  return new Promise((resolve) => {
    migrating = migrating
      .then(() => migrateAll(engine, () => resolve(undefined)).catch(showError))
      .then(resolve);
  });
}

/** @param {Engine} engine @param {() => void} onBatch */
async function migrateAll(engine, onBatch) {
  const texts = Object.fromEntries(
    preferences.names(SAVE).map((name) => [name, preferences.stored(name) ?? ""]),
  );
  // A tab of that release may have written again meanwhile.
  const isUnchanged = (/** @type {string} */ name) => preferences.stored(name) === texts[name];
  /** @param {import("./api.js").MigratedBatch} batch */
  const onUpdate = ({ stored, damaged, newer }) => {
    stored.filter(isUnchanged).forEach(preferences.remove);
    damaged.filter(isUnchanged).forEach(preferences.setAside);
    newer.forEach(preferences.leaveAlone);
    onBatch();
  };
  await engine.call("storage.migrate", { texts, address: location.hash }, { onUpdate });
  preferences.remove("view");
}

/** Hear when a tab of that release has saved. @param {() => void} listener */
export const watch = (listener) => preferences.watch((name) => SAVE.test(name), listener);
