// Synthesises the game's sounds, and vibrates the device.

/** @import { GameEvent } from "../runtime/api.js" */
import { settings } from "../settings.js";

/** The semitones of the major pentatonic scale, in which any two notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];
const MIDDLE_G = 392;
const VOLUME = 0.07;
const SUSPEND_AFTER_MS = 2000;

/**
 * This is created for the first sound, because creating it starts the browser's audio system.
 * @type {AudioContext}
 */
let context;
/** @type {ReturnType<typeof setTimeout>} */
let suspendTimer;

/**
 * @param {number} degree The note's position in the scale.
 * @param {number} [delay] In seconds.
 */
function playNote(degree, delay = 0) {
  const semitones = 12 * Math.floor(degree / SCALE.length) + (SCALE.at(degree % SCALE.length) ?? 0);
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: MIDDLE_G * 2 ** (semitones / 12) });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setTargetAtTime(VOLUME, start, 0.004).setTargetAtTime(0, start + 0.03, 0.08);
  tone.connect(envelope).connect(context.destination);
  tone.start(start);
  tone.stop(start + 0.6);
}

/**
 * Play a number of rising notes.
 * @param {number} first The first note's position in the scale.
 * @param {number} notes
 */
function playArpeggio(first, notes, delay = 0) {
  if (!settings.sound) return;
  context ??= new AudioContext();
  context.resume();
  for (let note = 0; note < notes; note++) playNote(first + 2 * note, delay + note / 13);
  // A running context keeps a wireless speaker awake, even when it is silent.
  clearTimeout(suspendTimer);
  suspendTimer = setTimeout(() => context.suspend(), SUSPEND_AFTER_MS);
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Before the user's first tap, the browser refuses to vibrate and logs an error.
  if (settings.vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * Play the sound of an event. Bigger groups and later waves sound higher and longer.
 * @param {GameEvent | {kind: "cheer"}} event
 */
export function play(event) {
  if (event.kind === "swapped") playArpeggio(-3, 1);
  if (event.kind === "removed") {
    const { groups, wave, force } = event;
    playArpeggio(Math.min(8, Math.floor(Math.log2(groups.flat().length)) + 2 * wave - 4), 1 + force);
    if (force) vibrate([15 * force]);
  }
  if (event.kind === "cheer") {
    playArpeggio(3, 5, 0.1);
    vibrate([30, 60, 30, 60, 60]);
  }
}
