// Reads a whole text as one grid of cells. Every line is a row, a caption, sizes, labels or a rule, or else an error.

import { badInput, quote } from "../../base/errors.js";
import { largest } from "../../base/lists.js";
import { linesOf, withoutExponents } from "../../base/text.js";
import type { Line } from "./captions.js";
import { apartFromCaptions, firstDataLine, isEmpty, sizesOn, withoutRules } from "./captions.js";
import {
  alignedCells,
  bracketedTexts,
  delimitedCells,
  INNERMOST_BRACKETS,
  spacedCells,
  usedColumns,
  withoutEmptyColumns,
} from "./cells.js";
import { withoutMargins } from "./labels.js";

export type Size = readonly [rows: number, cols: number];

export interface Grid {
  /** A gap is "". Unless the size was known, rows may be short. */
  rows: string[][];
  /** The numbers of the lines of words around it. */
  captions: number[];
}

const [WORD, CHARACTER] = [/[^\s,;|]+/g, /\S/gu];
export const WIDE_CELL = /^(?:-\d+|[1-9]\d+|true|false)$/i;
const NESTED = /^\s*(?:\w+\s*=\s*)?(?:(?:np\.)?array\(\s*|\{\s*"\w+"\s*:\s*)?(?=[[({]\s*[[({"'])/;

/** Rows in brackets or quotes, as JSON and Python print them, become lines. */
function withoutBrackets(lines: Line[], what: string): Line[] {
  const text = lines.map((line) => line.text).join("\n");
  if (!NESTED.test(text))
    return lines.map((line) => ({ ...line, text: line.text.replace(/^(\s*)\[([^[\]]*)\],?$/, "$1$2") }));
  if (text.split(/[[({]/).length !== text.split(/[\])}]/).length)
    throw badInput(`a bracket of ${what} is never closed: is the file whole?`);
  const rest = text.replace(NESTED, "").replace(INNERMOST_BRACKETS, "");
  const [stray] = rest.match(/(?!dtype=)(?<![^\s,;[\](){}])[^\s,;[\](){}]+/) ?? [];
  if (stray) throw badInput(`${what} has ${quote(stray)} beside its rows: give the list of rows alone`);
  const groups = bracketedTexts(lines);
  const strings = groups.length === 1 ? (groups[0].text.match(/"[^"]*"|'[^']*'/g) ?? []) : [];
  const rows = strings.length > 0 ? strings.map((own) => ({ ...groups[0], text: own.slice(1, -1) })) : groups;
  return rows.map(({ line, text: own }) => ({ ...line, text: own.replace(/\s*\n\s*/g, " ") }));
}

/** Cells such as -1 or 12, with blanks between. Runs of 0 and 1 alone are cells of one character. */
function areWide(rows: string[][]): boolean {
  const wide = rows.flat().filter((cell) => [...cell].length > 1);
  const areRuns = wide.every((cell) => /^[01]+$/.test(cell) && 2 * wide.length > rows.flat().length);
  return rows.every(({ length }) => length > 1) && wide.every((cell) => WIDE_CELL.test(cell)) && !areRuns;
}

const sizeOf = (rows: readonly string[][]): Size => [rows.length, largest([0, ...rows.map(({ length }) => length)])];

function byCharacter(texts: readonly string[], what: string): string[][] {
  const bare = texts.map((text) => text.replace(/^[,;|\t]+|[,;|\s]+$/g, ""));
  const rows = alignedCells(bare, CHARACTER);
  if (!rows) throw badInput(`${what} is ambiguous: its columns do not line up; draw every hole as #`);
  return rows;
}

function cellsOfAnySize(texts: readonly string[], what: string): string[][] {
  const fields = withoutEmptyColumns(delimitedCells(texts, WORD) ?? []);
  if (sizeOf(fields)[1] > 1) return fields;
  const words = texts.map((text) => spacedCells(text, WORD));
  if (!areWide(words)) return byCharacter(texts, what);
  const uneven = words.findIndex(({ length }) => length !== words[0].length);
  if (uneven < 0) return words;
  throw badInput(`row ${uneven + 1} of ${what} has ${words[uneven].length} cells, but row 1 has ${words[0].length}`);
}

/** Of `length` lines, those from `first` to `end` have cells. Empty ones go from the edges, unless there is a choice. */
function spanToKeep([first, end]: number[], length: number, wanted: number): [number, number] {
  if (length <= wanted || end - first > wanted) return [0, length];
  if (end - first === wanted || first === 0) return [first, first + wanted];
  return end === length ? [length - wanted, length] : [0, length];
}

function cellsOfSize(texts: readonly string[], [height, width]: Size, what: string): string[][] {
  const fields = delimitedCells(
    texts.map((text) => text.replace(/^\s*\|(.*)\|\s*$/, "$1")),
    WORD,
  );
  if (fields && (width === 1 || sizeOf(fields)[1] >= width)) {
    const isUsed = (row: string[]): boolean => row.some(Boolean);
    const usedRows = [fields.findIndex(isUsed), fields.findLastIndex(isUsed) + 1];
    const columns = spanToKeep(usedColumns(fields), sizeOf(fields)[1], width);
    return fields.slice(...spanToKeep(usedRows, fields.length, height)).map((row) => row.slice(...columns));
  }
  const words = texts.map((text) => spacedCells(text, WORD));
  if (width > 1 && words.every(({ length }) => length === 1)) return byCharacter(texts, what);
  const rows = words.map((row) => (row.length === 1 && row[0].length === width && width > 1 ? [...row[0]] : row));
  const aligned = rows.every(({ length }) => length === rows[0].length) ? undefined : alignedCells(texts, WORD);
  return aligned && sizeOf(aligned)[1] === width && aligned.flat().includes("")
    ? aligned.map((row) => [...row, ...Array<string>(width - row.length).fill("")])
    : rows;
}

const isSize = (sizes: Size, size: Size): boolean =>
  [size, size.toReversed()].some((own) => String(own) === String(sizes));

function gridOfAnySize(lines: Line[], what: string): Grid {
  const first = firstDataLine(lines);
  const sizes = first && lines.filter(({ text }) => sizesOn(text)).length === 1 ? sizesOn(first.text) : undefined;
  const { body, captions } = apartFromCaptions(
    lines.filter((line) => !sizes || line !== first),
    what,
  );
  const own = body.slice(
    body.findIndex((line) => !isEmpty(line)),
    body.findLastIndex((line) => !isEmpty(line)) + 1,
  );
  const gap = own.find(isEmpty);
  if (gap) throw badInput(`line ${gap.number}, inside ${what}, is blank: remove it, or draw its holes`);
  const texts = own.map(({ text }) => text);
  const unlabelled = withoutMargins(texts);
  // Labels stand beside a picture of a few kinds of marks. A grid of many is something else, and is left whole.
  const marks = new Set(unlabelled.join("").replace(/[\s,;|]/g, ""));
  const rows = cellsOfAnySize(marks.size > 0 && marks.size <= 5 ? unlabelled : texts, what);
  if (sizes && !isSize(sizes, sizeOf(rows)))
    throw badInput(`line ${first?.number} gives the size ${sizes.join("x")}, but ${what} is ${sizeOf(rows).join("x")}`);
  return { rows, captions: captions.map(({ number }) => number) };
}

/** A first row of numbers may be a puzzle's own, so sizes and labels are left out only where the grid then fits. */
function gridOfSize(lines: Line[], size: Size, what: string): Grid {
  const first = firstDataLine(lines);
  const sizes = first && sizesOn(first.text);
  const readings = [lines, ...(sizes ? [lines.filter((line) => line !== first)] : [])].flatMap((own) => {
    const { body, captions } = apartFromCaptions(own, what);
    const texts = body.map(({ text }) => text).filter((text) => /[^ ]/.test(text));
    return [texts, withoutMargins(texts)].map((some) => ({
      rows: cellsOfSize(some, size, what),
      captions: captions.map(({ number }) => number),
      sizes: own === lines ? size : (sizes as Size),
    }));
  });
  const fitting = readings.find(({ rows }) => rows.length === size[0] && rows.every((row) => row.length === size[1]));
  if (fitting && isSize(fitting.sizes, size)) return fitting;
  if (fitting)
    throw badInput(`line ${first?.number} gives the size ${sizes?.join("x")}, but ${what} is ${size.join("x")}`);
  const { rows } = readings[sizes && size[1] > 2 ? 2 : 0];
  const width = sizeOf(rows)[1];
  const short = rows.findIndex(({ length }) => length < width);
  if (short >= 0)
    throw badInput(`row ${short + 1} of ${what} has ${rows[short].length} cells, but another has ${width}`);
  throw badInput(`${what} is ${sizeOf(rows).join("x")}, but the board is ${size.join("x")}`);
}

/** `what` names the grid in messages. */
export function readGrid(text: string, what: string, size?: Size): Grid {
  const numbered = linesOf(withoutExponents(text).replace(/[\u2502\u2503\u2551]/g, "|")).map((own, index) => ({
    text: own,
    number: index + 1,
  }));
  const lines = withoutRules(withoutBrackets(numbered, what)).map((line) => ({
    ...line,
    // Quotes around a cell say nothing, and nor does the .0 of a whole number between delimiters.
    text: line.text
      .replace(/["']/g, "")
      .replace(/(?<=^\s*-?\d+|[,;|\t]\s*-?\d+)\.0+(?=\s*(?:[,;|\t]|$))/g, (zeros) =>
        /[,;|\t]/.test(line.text) ? "" : zeros,
      ),
  }));
  return size ? gridOfSize(lines, size, what) : gridOfAnySize(lines, what);
}

/** The cells that `--holes` names: characters, or where cells are wider, such as -1, whole cells. */
export function holeMarks(rows: readonly string[][], holes: string): Set<string> {
  const isWide = rows.some((row) => row.some((cell) => [...cell].length > 1));
  const characters = [...holes].filter((mark) => !isWide || /[^\p{L}\p{N},-]/u.test(mark));
  return new Set([...characters, ...(isWide ? holes.split(/[\s,]+/).filter(Boolean) : [])].map((mark) => mark.trim()));
}
