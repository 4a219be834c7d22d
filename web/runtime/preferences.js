// Settings and drafts: versioned values in localStorage. If that fails they stay in memory, and nothing is overwritten.

import { warnOnce } from "../messages.js";
import { noteUnsaved } from "./unsaved-bar.js";

const PREFIX = "pygrid:";
const VERSION = 1;

/** Values that are not in localStorage, because it refused them or must be left alone. */
const memory = new Map();
/** @type {Set<string>} */
const untouchable = new Set();

/** A value's text, whatever it holds. @param {string} name */
export function stored(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null; // Blocked. The first write will say so.
  }
}

/**
 * A stored value, or undefined. One that is damaged or fails `isSound` is set aside.
 * @param {string} name @param {(value: any) => unknown} [isSound] @returns {any}
 */
export function read(name, isSound = () => true) {
  if (memory.has(name) || untouchable.has(name)) return memory.get(name);
  const text = stored(name);
  if (text === null) return undefined;
  try {
    const { version, value } = JSON.parse(text);
    if (version > VERSION) return leaveAlone(name);
    if (version === VERSION && value != null && isSound(value)) return value;
  } catch {
    // Not JSON, or nothing like what `isSound` expects.
  }
  return setAside(name);
}

/** @param {string} name @param {unknown} value @returns {boolean} whether it will outlive this tab */
export function write(name, value) {
  read(name); // Whatever can't be read is protected by the attempt.
  memory.set(name, value);
  saveUnsaved();
  return !memory.has(name);
}

/** Try to store each value that is only in memory. */
export function saveUnsaved() {
  for (const [name, value] of memory) {
    if (untouchable.has(name)) continue;
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
      memory.delete(name);
    } catch {
      // Full or blocked. It is tried again later.
    }
  }
  noteUnsaved("preferences", memory.size > 0);
}

/** @param {string} name */
export function remove(name) {
  memory.delete(name);
  if (stored(name) !== null && !untouchable.has(name)) localStorage.removeItem(PREFIX + name);
}

/** Move a value that can't be read to where nothing will overwrite it. @param {string} name */
export function setAside(name) {
  try {
    const text = stored(name);
    if (text !== null) localStorage.setItem(`${PREFIX}aside:${Date.now()}:${name}`, text);
    remove(name);
  } catch {
    untouchable.add(name); // No room for the copy.
  }
  warnOnce("damaged");
}

/** Keep off a value that a newer version wrote. @param {string} name */
export function leaveAlone(name) {
  untouchable.add(name);
  warnOnce("newer");
}

/** @param {RegExp} pattern */
export function names(pattern) {
  const all = new Set(memory.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) all.add(key.slice(PREFIX.length));
  } catch {
    // Blocked: memory has all there is.
  }
  return [...all].filter((name) => pattern.test(name));
}

/** Hear when another tab may have written. @param {(name: string) => boolean} matters @param {() => void} listener */
export function watch(matters, listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX) && matters(key.slice(PREFIX.length))) listener();
  });
  // A page in the browser's back/forward cache hears nothing.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
