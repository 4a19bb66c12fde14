// Users' text, however it was saved.

import { overLimit } from "./errors.js";

const MB = 2 ** 20;
export const MOST_BYTES = { board: MB, graph: 64 * MB, tours: 64 * MB, shards: 500 * MB };

export const tooLarge = (name: string, mostBytes: number): Error =>
  overLimit(`${name} is larger than the limit of ${mostBytes / 2 ** 20} MB`);

/** What decoding leaves in place of a byte that is not UTF-8. */
export const UNDECODABLE = "\ufffd";

export const LINE_BREAK = /\r*\n|\r/;

/** Without Markdown fences or invisible characters, and with plain line ends. */
export const withoutFences = (text: string): string =>
  text.replace(/[\ufeff\u200b\u200e\u200f]|^```\w*/gm, "").replace(/\r*\n|\r/g, "\n");

/** The same, with odd spaces and full-width forms made plain. x² stays x². */
export const plainText = (text: string): string =>
  withoutFences(
    text.normalize("NFC").replace(/[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e]/g, (mark) => mark.normalize("NFKC")),
  );

/** For pictures and tours, where an ellipsis is three dots. */
export const linesOf = (text: string): string[] => plainText(text.normalize("NFKC")).split("\n");

/** Text that cannot drive a terminal. The escapes are JSON's, so JSON stays as it was. */
export const printable = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Where the line starts that has so many before it, as `linesOf` counts them. */
export function offsetOfLine(text: string, linesBefore: number): number {
  const breaks = /\r*\n|\r/g;
  for (let line = 0; line < linesBefore; line++) if (!breaks.test(text)) return text.length;
  return breaks.lastIndex;
}

/** Whole numbers as NumPy and spreadsheets save them, such as 1.400e+01, in plain digits. */
export const withoutExponents = (text: string): string =>
  text.replace(/(?<![\w.])\d(?:\.\d+)?e\+\d\d(?![\w.])/gi, (number) =>
    Number.isSafeInteger(Number(number)) ? String(Number(number)) : number,
  );

/** A number in its digits, never with an exponent. */
export const plainDecimal = (value: number): string =>
  String(value).replace(
    /^(-?)(\d)\.?(\d*)e-(\d+)$/,
    (_, sign, first, rest, power) => `${sign}0.${"0".repeat(power - 1)}${first}${rest}`,
  );
