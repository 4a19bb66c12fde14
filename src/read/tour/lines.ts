// Finds the lines of a text that hold its tours, among prompts, statistics and logs. A line is left out only where it
// could not be a piece of a tour beside it: otherwise leaving it out might pass a tour that is not sound.

import { badInput, quote } from "../../base/errors.js";
import { groupBy, largest, range, sum } from "../../base/lists.js";
import { areLabels } from "../grid/labels.js";
import type { ScannedLine } from "./scan.js";
import { scanLine } from "./scan.js";

export interface Line {
  /** From 1, in the user's text. */
  number: number;
  text: string;
  /** Blank lines and lines that are left out separate blocks. */
  block: number;
  /** In the grid of a box, the layer that the line is under. */
  layer?: number;
  /** Whether words were taken off it. */
  isWorded: boolean;
}

/** Any other mark in a grid's cell is a square that has no number. */
export const HOLE_MARK = /^([#xX*_■█]+|-+|)$/;

const RULE = /^(?=.*[^\s,;])[\s\-+=|:~\u2500-\u257f]*$/;
const LAYER = /^\W*layer\s+(\d+)\W*$/i;
/** So many items in a row are data, whatever words come with them; and so many lines in the same words. */
const LEAST_RUN = 3;

const isLabelRun = ({ text }: ScannedLine): boolean => areLabels(text.match(/\d+/g) ?? []);

/** Worded lines that are data: long runs, and lists with a step a line. */
function withoutRemarks(lines: ScannedLine[]): ScannedLine[] {
  const alike = groupBy(
    lines.filter(({ notation, wording }) => notation && wording),
    ({ wording }) => wording,
  );
  const listed = largest([0, ...[...alike.values()].map(({ length }) => length)]);
  const plainItems = sum(lines.map(({ items, wording }) => (!wording || items >= LEAST_RUN ? items : 0)));
  return lines.filter((line) => {
    if (!line.notation || !line.wording) return line.notation;
    if (line.items >= LEAST_RUN) return !(line.notation === "numbers" && isLabelRun(line));
    // A list of steps must be the bulk of the text, since statistics repeat their words too.
    const own = alike.get(line.wording)?.length ?? 0;
    return listed > LEAST_RUN && listed > plainItems / 2 && (own > LEAST_RUN || own * 2 > listed);
  });
}

/** Pairs in brackets and rows of numbers are read alike, since a grid may be two wide. */
const familyOf = ({ notation }: ScannedLine): string => (notation === "squares" ? "squares" : "numbers");

const numbersIn = (lines: ScannedLine[]): number[] => lines.flatMap(({ text }) => text.match(/\d+/g) ?? []).map(Number);

/** Lines of one or two numbers among wide rows: sizes, counts and inputs, unless the rows need them. */
function withoutLoneNumbers(lines: ScannedLine[], isText: (number: number) => boolean): ScannedLine[] {
  const isLone = ({ notation, items, text }: ScannedLine): boolean =>
    notation === "numbers" && items > 0 && items < LEAST_RUN && /^[\d\s,]*$/.test(text);
  const [lone, rest] = [lines.filter(isLone), lines.filter((line) => !isLone(line))];
  if (lone.length === 0) return lines;
  if (lone.length * LEAST_RUN > sum(rest.map(({ items }) => items)) * 2) {
    const pairs = lone.filter(({ items }) => items === 2).length;
    return pairs > 4 * (lone.length - pairs) ? lines.filter((line) => !isLone(line) || line.items === 2) : lines;
  }
  if (rest.every(({ notation }) => notation === "pairs")) return rest;
  if (rest.every(({ text }) => (text.match(/\d+|[#xX*]/g) ?? []).length < LEAST_RUN)) return lines;
  const numbers = new Set(numbersIn(rest));
  const most = largest([...numbers]);
  const isWhole = numbers.size === most + Number(numbers.has(0));
  const isApart = (line: ScannedLine): boolean =>
    [rest.findLast(({ number }) => number < line.number), rest.find(({ number }) => number > line.number)].every(
      (row) =>
        !row ||
        range(Math.abs(row.number - line.number)).some((gap) => isText(Math.min(row.number, line.number) + gap)),
    );
  const isEdge = ({ number }: ScannedLine): boolean => number < rest[0].number || number > rest[rest.length - 1].number;
  const isWrapped = (line: ScannedLine): boolean =>
    line.number > rest[0].number && (rest.length === 1 || line.text.includes(","));
  return lines.filter(
    (line) =>
      !isLone(line) ||
      !(isApart(line) || (isWhole && isEdge(line) && !isWrapped(line) && !numbersIn([line]).includes(most + 1))),
  );
}

/** A # before every row is a comment's mark, unless a board or a wrap says that it is a hole. */
function uncommented(lines: Line[], keepsHoles: boolean): Line[] {
  const isMarked = ({ text, isWorded }: Line): boolean => isWorded || /^\s*#/.test(text);
  const isComment = lines.every(isMarked) && (!keepsHoles || lines.some(({ text }) => /[[(]/.test(text)));
  return isComment ? lines.map((line) => ({ ...line, text: line.text.replace(/^(\s*)#/, "$1 ") })) : lines;
}

/** Indented JSON has an item a line. Each innermost list goes on its first line, and rules take the others' places. */
function withListsFolded(texts: readonly string[]): readonly string[] {
  if (!texts.some((text) => text.trimEnd().endsWith("["))) return texts;
  const fold = (list: string): string =>
    list.replace(/\s+/g, " ").replace(/(?<=\[) | (?=\])/g, "") + "\n=".repeat(list.split("\n").length - 1);
  return texts
    .join("\n")
    .replace(/\[ *\n(?:[ \t]*[^\s[\],]+, *\n)*[ \t]*[^\s[\],]+ *\n[ \t]*\],?/g, fold)
    .split("\n");
}

/** `first` is the number of the first line. */
export function dataLines(
  given: readonly string[],
  first: number,
  keepsHoles: boolean,
): { lines: Line[]; content: string } {
  const texts = withListsFolded(given);
  const scanned = texts.map((text, index) =>
    LAYER.test(text) ? { number: first + index, text: "", items: 0 } : scanLine(text, first + index),
  );
  const byFamily = [...groupBy(withoutRemarks(scanned), familyOf).values()];
  const weightOf = (lines: ScannedLine[]): number => sum(lines.map(({ items }) => items));
  const [main = [], other = []] = byFamily.sort((a, b) => weightOf(b) - weightOf(a));
  if (weightOf(main) === 0)
    throw badInput("there is no tour in the text: give a numbered grid, squares such as a1 c2, or pairs such as (0,0)");
  const faulty = main.find(
    ({ stray, wording }) => stray && main.some((line) => line.stray !== stray && line.wording !== wording),
  );
  if (faulty)
    throw badInput(`line ${faulty.number}: ${quote(faulty.stray)} is neither a square nor a number of the tour`);
  // A few stray numbers or squares may be a heading, but more would be a tour that goes unchecked.
  const foreign = weightOf(other) * 2 >= weightOf(main) && other.find(({ items }) => items >= LEAST_RUN);
  if (foreign)
    throw badInput(
      `line ${foreign.number} is in another notation than the rest: give one notation a file, or choose with \`lines\``,
    );

  const content = familyOf(main[0]);
  const kept = new Set(
    content === "numbers" ? withoutLoneNumbers(main, (number) => scanned[number - first].wording !== undefined) : main,
  );
  const lines: Line[] = [];
  let block = 0;
  let layer: number | undefined;
  scanned.forEach((line, index) => {
    const heading = LAYER.exec(texts[index]);
    if (heading) layer = Number(heading[1]);
    if (!kept.has(line)) {
      if (heading ? layer === 0 : layer === undefined && !RULE.test(texts[index])) block++;
      return;
    }
    // Brackets that close a list of lists, and a semicolon by itself, end a tour.
    for (const text of line.text.split(/(?<=[\])]\s*\]),\s*(?=\[\s*[[(])/)) {
      lines.push({
        number: line.number,
        text: text.replace(/\s;\s*$/, ""),
        block,
        layer,
        isWorded: line.wording !== undefined,
      });
      if (/[\])]\s*\],?\s*$|^[^;]*\s;\s*$/.test(text)) block++;
    }
  });
  return { lines: uncommented(lines, keepsHoles), content };
}
