// Users' text, however it was saved.

import { overLimit } from "./errors.js";

const MB = 2 ** 20;
export const MOST_BYTES = { board: MB, graph: 64 * MB, tours: 64 * MB, shards: 500 * MB };

export const tooLarge = (name: string, mostBytes: number): Error =>
  overLimit(`${name} is larger than the limit of ${mostBytes / 2 ** 20} MB`);

/** What decoding leaves in place of a byte that is not UTF-8. */
export const UNDECODABLE = "\ufffd";

/** Lines, without invisible characters or Markdown fences, and with odd spaces and full-width digits made plain. */
export const linesOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .replace(/[\ufeff\u200b\u200e\u200f]|^```\w*/gm, "")
    .split(/\r*\n|\r/);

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
