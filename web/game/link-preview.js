// Reads a link as far as its picture, so that the board is there before Python is. It knows no rules, and
// Python has the last word. docs/formats.md has the layout; a test holds this to pygrid/formats/link.py.

/** @import { Scene, BootData } from "../runtime/api.js" */

/** @typedef {{title: string, scene: Scene, hasMoves: boolean}} Picture */

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LONGEST_LIST = 32;

const fromBase62 = (/** @type {string} */ text) =>
  [...text].reduce((sum, digit) => sum * 62n + BigInt(BASE62.indexOf(digit)), 0n);

/** @template T @param {number} length @param {() => T} make */
const times = (length, make) => Array.from({ length }, make);

/** @param {string} text */
function crc32(text) {
  let crc = -1;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return BigInt(~crc >>> 0);
}

/** The body of a sound link. Version 2 may only add fields at its end. @param {string} address */
function bodyOf(address) {
  const [, version, length = "", rest = ""] =
    /^#([12])([\dA-Z]{3})([\dA-Z]{1,16384})/i.exec(address.replaceAll("-", "")) ?? [];
  const end = Number(fromBase62(length));
  const [body, checksum] = [rest.slice(0, end), rest.slice(end, end + 6)];
  return checksum.length === 6 && fromBase62(checksum) === crc32(version + body) ? body : "";
}

/**
 * The starting board of a link, or undefined if that is for Python to explain.
 * @param {string} address @param {BootData} bootData @returns {Picture | undefined}
 */
export function pictureIn(address, { games, symbols, colorNames, shapeNames, longestSide }) {
  let rest = fromBase62(bodyOf(address));
  const digit = (/** @type {number} */ base) => {
    const value = Number(rest % BigInt(base));
    rest /= BigInt(base);
    return value;
  };
  const number = () => {
    for (let value = 0, scale = 1; ; scale *= 8) {
      const octal = digit(16);
      value += (octal % 8) * scale;
      if (octal < 8) return value;
    }
  };
  const skipList = () => times(Math.min(number(), LONGEST_LIST), number);
  /** @param {string | string[]} among */
  const choice = (among) => among[digit(among.length)];

  const game = rest && Object.values(games)[number()];
  if (!game) return undefined;
  skipList(); // the rules
  const [width, height] = times(2, () => digit(longestSide) + 1);
  const [colors, shapes] = [colorNames, shapeNames].map((names) =>
    times(digit(Object.keys(names).length) + 1, () => choice(symbols)),
  );
  const isUneven = digit(2);
  /** @type {Scene["columns"]} */
  const columns = times(width, () =>
    times(isUneven ? digit(height + 1) : height, () => [choice(colors), choice(shapes)]),
  );
  skipList(); // the origin
  digit(4); // the help used

  const filled = columns.flatMap((stack, x) => (stack.length ? x + 1 : []));
  if (!filled.length) return undefined;
  /** @type {Scene} */
  const scene = {
    height,
    columns,
    colorNames: looks(colors, colorNames),
    shapeNames: game.hasShapes ? looks(shapes, shapeNames) : null,
  };
  if (game.hasNext) scene.next = []; // Room for it, so that the board stays put when Python fills it.
  if (Math.max(width, height) > game.cropAbove) {
    const high = Math.max(...columns.map((stack) => stack.length));
    scene.crop = { column: filled[0], wide: Math.max(...filled) - filled[0] + 1, high };
  }
  return { title: game.title, scene, hasMoves: number() > 0 };
}

/** A symbol that stands for no colour or shape takes a free one. @param {string[]} used @param {Record<string, string>} names */
function looks(used, names) {
  const free = Object.keys(names).filter((letter) => !used.includes(letter));
  const taken = used.map((symbol) => [symbol, names[symbol] ?? names[free.shift() ?? ""]]);
  return { ...names, ...Object.fromEntries(taken) };
}
