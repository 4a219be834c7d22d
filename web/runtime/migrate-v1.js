// Passes version 1's saved games from localStorage to Python, which converts them: see
// pygrid/session/migrate_v1.py.

/** @import { Engine } from "./engine.js" */
import { showError } from "../messages.js";
import * as preferences from "./preferences.js";

const SAVE_NAME = /^(game:|result:|home$)/;

export const hasSaves = () => preferences.names(SAVE_NAME).length > 0;

/**
 * Resolves when no migration is running.
 * @type {Promise<unknown>}
 */
export let migrating = Promise.resolve();

/**
 * Migrate all saves. Resolve as soon as the game at the page's address is migrated, while the rest continue.
 * @param {Engine} engine
 */
export function migrate(engine) {
  if (!hasSaves()) return Promise.resolve();
  return new Promise((resolve) => {
    migrating = migrating
      .then(() => migrateAll(engine, () => resolve(undefined)).catch(showError))
      .then(resolve);
  });
}

/** @param {Engine} engine @param {() => void} onBatch */
async function migrateAll(engine, onBatch) {
  const texts = Object.fromEntries(
    preferences.names(SAVE_NAME).map((name) => [name, preferences.readText(name) ?? ""]),
  );
  // A tab that still runs version 1 may have saved again during the migration.
  const isUnchanged = (/** @type {string} */ name) => preferences.readText(name) === texts[name];
  /** @param {import("./api.js").MigratedBatch} batch */
  const onUpdate = ({ stored, damaged, newer }) => {
    stored.filter(isUnchanged).forEach(preferences.remove);
    damaged.filter(isUnchanged).forEach(preferences.setAside);
    newer.forEach(preferences.markAsNewer);
    onBatch();
  };
  await engine.call("storage.migrate", { texts, address: location.hash }, { onUpdate });
  preferences.remove("view");
}

/**
 * Call the listener when a tab that runs version 1 has saved a game.
 * @param {() => void} listener
 */
export const watch = (listener) => preferences.watch((name) => SAVE_NAME.test(name), listener);
