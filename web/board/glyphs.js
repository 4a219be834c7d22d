// The small drawings on tiles. This file only declares the types: the build replaces it with the values from
// pygrid/glyphs.py.

/**
 * SVG paths by colour name. `FACES` and `LETTERS` have the same keys.
 * @type {Record<string, string>}
 */
export const MARKS = {};

/** @type {Record<string, string>} */
export const FACES = {};

/** @type {Record<string, string>} */
export const LETTERS = {};

/**
 * SVG paths by shape name.
 * @type {Record<string, string>}
 */
export const SHAPES = {};

/**
 * The shape that each colour is drawn with, where all tiles have the same shape.
 * @type {Record<string, string>}
 */
export const GEMS = {};

/** The SVG path of the rays beside an eager tile. */
export const SPARKLE = "";

/**
 * How far a face is moved down inside each shape.
 * @type {Record<string, number>}
 */
export const FACE_DROP = {};
