// Stores settings and drafts as versioned values in localStorage. A value that can't be stored stays in
// memory, and a value that can't be read is never overwritten.

import { warnOnce } from "../messages.js";
import { setUnsaved } from "./unsaved-bar.js";

const PREFIX = "pygrid:";
const VERSION = 1;

/** The values that localStorage refused, or whose names are in `readOnly`. */
const memory = new Map();
/**
 * The names whose stored values must not be overwritten.
 * @type {Set<string>}
 */
const readOnly = new Set();

/**
 * Return the raw text that is stored under a name, or null.
 * @param {string} name
 */
export function readText(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null; // Storage is blocked. The first write will warn the player.
  }
}

/**
 * Return a stored value, or undefined. A value that is damaged or fails `isValid` is set aside.
 * @param {string} name
 * @param {(value: any) => unknown} [isValid]
 * @returns {any}
 */
export function read(name, isValid = () => true) {
  if (memory.has(name) || readOnly.has(name)) return memory.get(name);
  const text = readText(name);
  if (text === null) return undefined;
  try {
    const { version, value } = JSON.parse(text);
    if (version > VERSION) return markAsNewer(name);
    if (version === VERSION && value != null && isValid(value)) return value;
  } catch {
    // The text is not JSON, or `isValid` threw on its value.
  }
  return setAside(name);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether the value reached localStorage.
 */
export function write(name, value) {
  read(name); // Reading first protects an old value that is damaged or from a newer version.
  memory.set(name, value);
  saveUnsaved();
  return !memory.has(name);
}

/** Try to store each value that is only in memory. */
export function saveUnsaved() {
  for (const [name, value] of memory) {
    if (readOnly.has(name)) continue;
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
      memory.delete(name);
    } catch {
      // Storage is full or blocked. The value is tried again later.
    }
  }
  setUnsaved("preferences", memory.size > 0);
}

/** @param {string} name */
export function remove(name) {
  memory.delete(name);
  if (readText(name) !== null && !readOnly.has(name)) localStorage.removeItem(PREFIX + name);
}

/**
 * Move an unreadable value to a key that nothing overwrites, and warn the player.
 * @param {string} name
 */
export function setAside(name) {
  try {
    const text = readText(name);
    if (text !== null) localStorage.setItem(`${PREFIX}aside:${Date.now()}:${name}`, text);
    remove(name);
  } catch {
    readOnly.add(name); // There is no room for the copy.
  }
  warnOnce("damaged");
}

/**
 * Protect a value that a newer version wrote from being overwritten, and warn the player.
 * @param {string} name
 */
export function markAsNewer(name) {
  readOnly.add(name);
  warnOnce("newer");
}

/**
 * Return the names of all values that match a pattern.
 * @param {RegExp} pattern
 */
export function names(pattern) {
  const all = new Set(memory.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) all.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so all values are in memory.
  }
  return [...all].filter((name) => pattern.test(name));
}

/**
 * Call the listener when another tab may have changed a value whose name passes `isRelevant`.
 * @param {(name: string) => boolean} isRelevant
 * @param {() => void} listener
 */
export function watch(isRelevant, listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX) && isRelevant(key.slice(PREFIX.length))) listener();
  });
  // A page gets no events while it is in the browser's back/forward cache.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
