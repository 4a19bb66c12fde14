// The first pass over a text of tours: drops titles, rules and labels, and tells squares from numbers.

import { badInput, quote } from "../../base/errors.js";
import { linesOf } from "../../base/text.js";

export interface Line {
  /** From 1, in the user's text. */
  number: number;
  text: string;
  /** Blank lines and titles separate blocks. */
  block: number;
  /** In the grid of a box, the layer that the line is under. */
  layer?: number;
}

export const ALGEBRAIC = /[a-z]{1,5}\d+/gi;
/** Any other mark in a grid's cell is a square that has no number. */
export const HOLE_MARK = /^([#xX*_■█]+|-+|)$/;

const RULE = /^[\s\-+=|:~\u2500-\u257f]*$/;
const LAYER = /^\W*layer\s+(\d+)\W*$/i;

/** Without a label such as "Tour 3:" or "board =", chess move numbers, and the N of "Nf3". */
const bare = (line: string): string =>
  line
    .replace(/^\s*["']?\p{L}{2,}[\p{L}\s_'’]*#?\d*["']?(\[\w*\])*\s*[:=](?=.*\d)/u, "")
    .replace(/\b\d+(?:[.:]\s*(?=[a-z([])|\)\s*(?=[a-z]))/gi, "")
    .replace(/\b[N♘♞](?=[a-z]\d)|[♘♞]/g, "")
    .replace(/(\d)\.0*(?![\d.])/g, "$1")
    .replace(/[\u2502\u2503\u2551]/g, "|")
    .replace(/["']/g, "");

/** A rank's letter may stand before a row of numbers. */
const withoutRowLetter = (line: string): string => line.replace(/^(\s*)[a-wA-W](?=[\s|:,;]+\d)/, "$1 ");

/** A comment, or words with a date, may have more numbers than words. */
const REMARK = /^\s*(\/\/|#+ \p{L}{3})|^\W*\p{L}{3}.*\b\d{4}-\d\d-\d\d(?!-)/u;

type Content = "squares" | "numbers" | "title" | "faulty";

function contentOf(text: string): Content {
  const words = text.match(/[\p{L}\d]+/gu) ?? [];
  const squares = words.filter((word) => word.replace(ALGEBRAIC, "") === "").length;
  const numbers = words.filter((word) => /^\d+$|^[xX]+$/.test(word)).length;
  if (squares > 0 && squares === words.length) return "squares";
  if (numbers === words.length) return "numbers";
  const data = Math.max(squares, numbers);
  // Skipping a line of a tour as a title could pass a file that is not sound.
  return data >= 3 && data * 2 > words.length ? "faulty" : "title";
}

export function dataLines(text: string): { lines: Line[]; content: "squares" | "numbers" } {
  const found = { squares: [] as Line[], numbers: [] as Line[] };
  let block = 0;
  let layer: number | undefined;
  linesOf(text).forEach((original, index) => {
    const heading = LAYER.exec(original);
    if (heading) layer = Number(heading[1]);
    const line = withoutRowLetter(bare(original));
    const isBlank = /^[\s,;]*$/.test(line);
    if (!isBlank && RULE.test(line)) return;
    const content = isBlank || heading || REMARK.test(original) ? "title" : contentOf(line);
    if (content === "faulty") {
      const stray = line
        .match(/[\p{L}\d]+/gu)
        ?.find((word, _, words) => contentOf(`${word} ${words[words.length >> 1]}`) === "title");
      throw badInput(`line ${index + 1}: ${quote(stray ?? line.trim())} is neither a square nor a number of the tour`);
    }
    if (content !== "title") found[content].push({ number: index + 1, text: line, block, layer });
    else if (heading ? layer === 0 : layer === undefined) block++;
  });
  const digits = (lines: Line[]): number =>
    lines.reduce((count, line) => count + line.text.replace(/\D/g, "").length, 0);
  if (digits(found.squares) + digits(found.numbers) === 0) {
    throw badInput("there is no tour in the text: give a numbered grid, squares such as a1 c2, or pairs such as (0,0)");
  }
  const content = digits(found.squares) >= digits(found.numbers) ? "squares" : "numbers";
  // A stray number or square may be a heading, but more would be a tour that goes unchecked.
  const [stray] = found[content === "squares" ? "numbers" : "squares"].filter((line) =>
    /\d\D+\d+\D+\d/.test(line.text),
  );
  if (stray) throw badInput(`line ${stray.number} is in another notation than the rest: give one notation a file`);
  return { lines: found[content], content };
}
