// Reads the starting board from a link, so that the board can be shown before Python has started. This file
// knows no rules, and Python's reading of the link replaces the preview.
//
// docs/programs/formats.md describes the format. tests/tools/test_link_preview.py compares this reader with
// Python's.

/** @import { Scene, BootData } from "../runtime/api.js" */

/** @typedef {{title: string, scene: Scene, hasMoves: boolean}} LinkPreview */

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LONGEST_LIST = 32;

const fromBase62 = (/** @type {string} */ text) =>
  [...text].reduce((sum, digit) => sum * 62n + BigInt(BASE62.indexOf(digit)), 0n);

/**
 * @template T
 * @param {number} length
 * @param {() => T} make
 */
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

/**
 * Return a link's body, or "" if its checksum is wrong. Version 2 is read too, as it may only append fields.
 * @param {string} address
 */
function bodyOf(address) {
  const [, version, length = "", rest = ""] =
    /^#([12])([\dA-Z]{3})([\dA-Z]{1,16384})/i.exec(address.replaceAll("-", "")) ?? [];
  const end = Number(fromBase62(length));
  const [body, checksum] = [rest.slice(0, end), rest.slice(end, end + 6)];
  return checksum.length === 6 && fromBase62(checksum) === crc32(version + body) ? body : "";
}

/**
 * Return the starting board of a link, or undefined if the link can't be read. Python then reports the error.
 * @param {string} address
 * @param {BootData} bootData
 * @returns {LinkPreview | undefined}
 */
export function readLinkPreview(address, { games, symbols, colorNames, shapeNames, longestSide }) {
  let rest = fromBase62(bodyOf(address));
  const readDigit = (/** @type {number} */ base) => {
    const value = Number(rest % BigInt(base));
    rest /= BigInt(base);
    return value;
  };
  const readNumber = () => {
    for (let value = 0, scale = 1; ; scale *= 8) {
      const octal = readDigit(16);
      value += (octal % 8) * scale;
      if (octal < 8) return value;
    }
  };
  const readList = () => times(Math.min(readNumber(), LONGEST_LIST), readNumber);
  /** @param {string | string[]} among */
  const readChoice = (among) => among[readDigit(among.length)];

  const game = rest && Object.values(games)[readNumber()];
  if (!game) return undefined;
  const rules = readList();
  const [width, height] = times(2, () => readDigit(longestSide) + 1);
  const [colors, shapes] = [colorNames, shapeNames].map((names) =>
    times(readDigit(Object.keys(names).length) + 1, () => readChoice(symbols)),
  );
  const isUneven = readDigit(2);
  /** @type {Scene["columns"]} */
  const columns = times(width, () =>
    times(isUneven ? readDigit(height + 1) : height, () => [readChoice(colors), readChoice(shapes)]),
  );
  readList(); // Skip the origin.
  readDigit(4); // Skip the help that was used.

  const filled = columns.flatMap((stack, x) => (stack.length ? x + 1 : []));
  if (!filled.length) return undefined;
  /** @type {Scene} */
  const scene = {
    // The look leaves room for any tiles that wait to enter, so the board doesn't move when Python adds them.
    ...game.looks.findLast(([places]) => places.every((place) => rules[place]))?.[1],
    height,
    columns,
    colorNames: namesFor(colors, colorNames),
    shapeNames: game.hasShapes ? namesFor(shapes, shapeNames) : null,
  };
  if (Math.max(width, height) > game.cropAbove) {
    const high = Math.max(...columns.map((stack) => stack.length));
    scene.crop = { column: filled[0], wide: Math.max(...filled) - filled[0] + 1, high };
  }
  return { title: game.title, scene, hasMoves: readNumber() > 0 };
}

/**
 * Return the colour or shape name of each symbol. A symbol with no standard meaning gets an unused name.
 * @param {string[]} used
 * @param {Record<string, string>} names
 */
function namesFor(used, names) {
  const free = Object.keys(names).filter((letter) => !used.includes(letter));
  const assigned = used.map((symbol) => [symbol, names[symbol] ?? names[free.shift() ?? ""]]);
  return { ...names, ...Object.fromEntries(assigned) };
}
