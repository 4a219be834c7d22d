// Carries out Python's storage queries: see pygrid/session/store.py.
//
// Rows are stored in IndexedDB, except those whose keys start with "unsaved/". Those rows hold changes that
// the database refused, and they stay in this tab's memory until Python has saved them.

/** @import { IDBPDatabase, IDBPObjectStore } from "idb" */
/** @import { Question, Range, Row, Write } from "./api.js" */
import { openDB, unwrap } from "idb";
import { warnOnce } from "../messages.js";
import { setUnsaved } from "./unsaved-bar.js";

/** @typedef {IDBPObjectStore<unknown, ["rows"], "rows", "readwrite">} Table */

const otherTabs = new BroadcastChannel("pygrid");

/** @type {Map<string, Row>} */
const memory = new Map();
const isInMemory = (/** @type {string} */ key) => key.startsWith("unsaved/");

/** @type {Promise<IDBPDatabase> | undefined} */
let connection;
/**
 * The engine sends one query at a time, so at most one transaction is running.
 * @type {{abort(): void} | undefined}
 */
let currentTransaction;

/** True if this page has no storage at all. The database then reads as empty, and refuses every new row. */
let isBlocked = false;
let hasEverOpened = false;

/** Stop using the database, so that this page neither reads nor changes the saved games. */
export function disable() {
  isBlocked = true;
}

/** Return whether this page has any storage, so that an unsaved change might still be saved. */
export const exists = () => !isBlocked;

/** Return whether there are unsaved changes that the database might still accept. */
export const canRetry = () => memory.size > 0 && exists();

/**
 * Carry out a read, a write or a count. A read or a count gives null if the database can't be reached.
 * @param {Exclude<Question, {kind: "bank"}>} question
 * @returns {Promise<unknown>}
 */
export function answer(question) {
  if (question.kind === "write") return write(question);
  if (question.kind === "read") return read(question.ranges);
  const count = (/** @type {Table} */ table) =>
    Promise.all(question.prefixes.map((prefix) => table.count(startingWith(prefix))));
  return transact("readonly", count).catch(() => (isBlocked ? question.prefixes.map(() => 0) : null));
}

/** @param {Range[]} ranges */
async function read(ranges) {
  /** @param {Table} [table] */
  const rowsIn = (table) =>
    Promise.all(
      ranges.map(({ prefix, after, limit }) =>
        isInMemory(prefix)
          ? [...memory.values()].filter(({ key }) => key.startsWith(prefix)).slice(0, limit)
          : (table?.getAll(startingWith(prefix, after), limit) ?? []),
      ),
    );
  if (ranges.every(({ prefix }) => isInMemory(prefix))) return rowsIn();
  return transact("readonly", rowsIn).catch(() => (isBlocked ? rowsIn() : null));
}

/**
 * Apply a write to the database and to memory. Memory changes only if the database accepts its part.
 * @param {Write} change
 */
async function write(change) {
  const inMemory = partOf(change, isInMemory);
  if (inMemory.expect.some(([key, revision]) => (memory.get(key)?.revision ?? null) !== revision))
    return "conflict";
  const result = await writeToDatabase(partOf(change, (key) => !isInMemory(key)));
  if (result !== "saved") return result;
  for (const key of memory.keys())
    if (inMemory.delete.some((prefix) => key.startsWith(prefix))) memory.delete(key);
  for (const row of inMemory.put) memory.set(row.key, row);
  setUnsaved("games", memory.size > 0);
  return result;
}

/**
 * Return the part of a write whose keys pass a test.
 * @param {Write} change
 * @param {(key: string) => boolean} belongs
 */
const partOf = (change, belongs) => ({
  expect: Object.entries(change.expect).filter(([key]) => belongs(key)),
  delete: change.delete.filter(belongs),
  put: change.put.filter(({ key }) => belongs(key)),
});

/**
 * Apply a write in one transaction, unless a row's revision differs from the expected one.
 * @param {ReturnType<typeof partOf>} change
 * @returns {Promise<"saved" | "conflict" | "refused">}
 */
async function writeToDatabase({ expect, delete: prefixes, put }) {
  if (!prefixes.length && !put.length) return "saved";
  /** @param {Table} table */
  async function apply(table) {
    const rows = await Promise.all(expect.map(([key]) => table.get(key)));
    if (expect.some(([, revision], index) => (rows[index]?.revision ?? null) !== revision)) return "conflict";
    // Committing at once saves a round trip to the database. A write that fails still aborts the transaction.
    const plainTable = unwrap(table);
    for (const prefix of prefixes) plainTable.delete(startingWith(prefix));
    for (const row of put) plainTable.put(row);
    table.transaction.commit();
    return "saved";
  }
  try {
    const result = await transact("readwrite", apply);
    const changesGames = [...prefixes, ...put.map(({ key }) => key)].some((key) => key.startsWith("puzzle/"));
    if (result === "saved" && changesGames) otherTabs.postMessage("changed");
    return result;
  } catch {
    return isBlocked && !put.length ? "saved" : "refused";
  }
}

/**
 * Return the range of keys that start with a prefix, and that come after the key `after` if it is given.
 * @param {string} prefix
 */
const startingWith = (prefix, after = "") =>
  IDBKeyRange.bound(after || prefix, `${prefix}\uffff`, Boolean(after));

/**
 * Run `work` in one transaction. A connection can die without any event, so after a failure the work is tried
 * once more on a new connection.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: Table) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  if (isBlocked) throw new Error("storage is blocked");
  try {
    return await transactOnce(mode, work);
  } catch (/** @type {any} */ error) {
    if (error?.name === "QuotaExceededError") throw error;
    if (error?.name === "VersionError") warnOnce("newer");
    isBlocked = !hasEverOpened && (error?.name === "SecurityError" || isLocalStorageBlocked());
    disconnect();
    return transactOnce(mode, work);
  }
}

/**
 * @template T
 * @param {IDBTransactionMode} mode @param {(table: Table) => Promise<T>} work @returns {Promise<T>}
 */
async function transactOnce(mode, work) {
  connection ??= openDB("pygrid", 1, {
    upgrade: (database) => database.createObjectStore("rows", { keyPath: "key" }),
    blocking: disconnect, // A later release wants to upgrade the database.
  });
  const transaction = (await connection).transaction("rows", /** @type {"readwrite"} */ (mode));
  hasEverOpened = true;
  currentTransaction = transaction;
  const working = work(transaction.store);
  // A failure reaches the caller through `working` or `done`, and the transaction may have aborted by itself.
  Promise.all([working.catch(() => transaction.abort()), transaction.done]).catch(() => {});
  const result = await working;
  if (mode === "readwrite") await transaction.done;
  return result;
}

// A page in the back/forward cache is frozen. A transaction that it had begun would block every other page.
addEventListener("pagehide", () => {
  try {
    currentTransaction?.abort();
  } catch {
    // It had finished already.
  }
  disconnect();
});

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/**
 * Return whether the site is denied storage. In that case localStorage throws, whereas Chromium's IndexedDB
 * reports only an unknown error.
 */
function isLocalStorageBlocked() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/**
 * Call the listener when another tab may have changed a game.
 * @param {() => void} listener
 */
export function watch(listener) {
  otherTabs.onmessage = listener;
  // A page gets no messages while it is in the browser's back/forward cache.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
