// Adjacency matrices: as rows of 0 and 1 or of weights, and in Matrix Market's exchange format.

import { badInput, quote } from "../../base/errors.js";
import { plainText, withoutExponents } from "../../base/text.js";
import type { Line } from "./lines.js";
import { faultAt, isNumeric, numberedLines, numbersOn, uncommentedLines } from "./lines.js";
import { type GraphBuilder, numberedVertex, requirePromised } from "./named-graph.js";
import { requireDecoded, wordsOf } from "./names.js";
import type { Reader } from "./settings.js";
import { delimitedRows } from "./table.js";
import { type GivenWeight, onLineOf } from "./weights.js";

export const MARKET_HEADER = /^\s*%%?MatrixMarket\b/i;

interface MatrixRow {
  line: Line;
  cells: string[];
}

/** As a spreadsheet saves a square of cells, which may be empty, or hold blanks and decimal commas. */
function sheetRows(text: string): MatrixRow[] | undefined {
  const lines = uncommentedLines(text).filter((line) => !/^(?:sep=.?)?$/.test(line.text));
  const numbers = new Set(lines.map(({ number }) => number));
  for (const delimiter of /[[{(]/.test(text) ? [] : ["\t", ";", ","].filter((own) => text.includes(own))) {
    const rows = delimitedRows(plainText(text), delimiter).filter(({ number }) => numbers.has(number));
    if (rows.length < 3 || rows.some(({ cells }) => cells.length !== rows.length)) continue;
    if (rows.every(({ cells }) => !cells.at(-1))) continue;
    // Names may have nothing in their corner.
    if (
      !rows[0].cells[0] &&
      rows.slice(1).every(({ cells }, row) => cells[0] === rows[0].cells[row + 1] && !isNumeric(cells[0]))
    )
      rows[0].cells.shift();
    return rows.map(({ cells }, row) => ({ line: lines[row], cells }));
  }
  return undefined;
}

/** A cell a character, or with anything between them. Brackets may put several rows on a line. */
function matrixRows(text: string): MatrixRow[] {
  const lines = uncommentedLines(withoutExponents(text)).flatMap((line) =>
    line.text.split(/(?<=[\])}]),?\s*(?=[[({])/).map((own) => ({ ...line, text: own })),
  );
  const rows = lines
    .map((line) => ({
      line,
      cells: wordsOf(line.text.replace(/[[\](){}]/g, " "))
        .map((cell) => cell.replace(/^([01])\.0*$/, "$1"))
        .filter(Boolean),
    }))
    .filter(({ cells }) => cells.length > 0);
  return rows.map(({ line, cells }) => ({
    line,
    cells: cells.length === 1 && /^[01]+$/.test(cells[0]) ? [...cells[0]] : cells,
  }));
}

export function looksLikeMatrix(text: string): boolean {
  const rows = /^[01\s,;[\]]*$/.test(text) ? matrixRows(text) : [];
  const size = rows[0]?.cells.length;
  const isFirstOfMany = rows[size]?.line.number > rows[size - 1]?.line.number + 1;
  return (
    size > 2 &&
    (rows.length === size || isFirstOfMany) &&
    rows.slice(0, size).every(({ cells }) => cells.length === size)
  );
}

/** The first line of each matrix, where several have blank lines between them. */
export function matrixStarts(text: string): number[] {
  const rows = matrixRows(text);
  const starts = [0];
  rows.forEach(({ line, cells }, index) => {
    const height = index + 1 - starts[starts.length - 1];
    const isSquare =
      height >= cells.filter((cell) => /^[01]$/.test(cell)).length && /^[01]$/.test(cells[cells.length - 1]);
    if (isSquare && rows[index + 1]?.line.number > line.number + 1) starts.push(index + 1);
  });
  // A matrix that has a blank line after every row is one.
  const isOne = rows.length <= 1 + (rows.at(-1)?.cells.length ?? 0) && starts.length <= 2 && starts[1] === 1;
  return isOne ? [1] : starts.map((start, index) => (index === 0 ? 1 : rows[start].line.number));
}

/** A matrix of ones and zeros has no weights to drop. */
const weightIn = (line: Line, entry: string | undefined, { keepsWeights }: GraphBuilder): GivenWeight =>
  onLineOf(line, keepsWeights || Number(entry) !== 1 ? entry : undefined);

const isBit = (cell: string): boolean => /^[01]$/.test(cell);
const NO_EDGE = /^(?:inf(?:inity)?|∞|nan|[-–—])$/i;

/** A first row may give the size, or the names, which may then start the rows too. Otherwise vertices count from 1. */
export const readMatrix: Reader = (text, builder) => {
  const words = matrixRows(text);
  const isSquare =
    words.slice(1).every(({ cells }) => cells.length === words.length) && words[0]?.cells.length <= words.length;
  const all = (!isSquare && sheetRows(text)) || words;
  if (all.length === 0) throw badInput("the matrix has no rows");
  const { length: matrices } = all.length > all[all.length - 1].cells.length ? matrixStarts(text) : [1];
  if (matrices > 1) throw badInput(`the text holds ${matrices} matrices, where one is needed`);
  const [first, size] = [all[0].cells, all.length - 1];
  const isSize = first.length <= 2 && first.every((cell) => cell === String(size)) && size > 1;
  // A square of numbers has weights in its first row and column, unless all the rest are ones and zeros.
  const isSquareOfWeights =
    first.length === size + 1 &&
    first.every((cell) => !cell || isNumeric(cell) || NO_EDGE.test(cell)) &&
    (builder.keepsWeights ||
      !all.slice(1).every(({ cells }, row) => cells.slice(1).every(isBit) && cells[0] === first[row + 1]));
  const isHeading =
    [size, size + 1].includes(first.length) &&
    !isSquareOfWeights &&
    !first.every(isBit) &&
    new Set(first).size === first.length;
  const rows = all.slice(Number(isSize || isHeading));
  const names = isHeading && !isSize ? first.slice(-size) : rows.map((_, index) => String(index + 1));
  requireDecoded(all[0].line, names);
  for (const name of names) builder.addVertex(name);
  builder.direction = "arcs";
  const table = rows.map(({ cells }, row) =>
    isHeading && cells.length === size + 1 && cells[0] === names[row] ? cells.slice(1) : cells,
  );
  const someEntry = (test: (entry: string, row: number, column: number) => boolean): boolean =>
    table.some((entries, row) => entries.some((entry, column) => column !== row && test(entry, row, column)));
  // Where missing edges have a sign of their own, 0 is a weight like any other.
  const hasZeros = someEntry((entry) => NO_EDGE.test(entry));
  const hasBlanks = someEntry((entry) => !entry);
  // A table of distances often fills in only one triangle.
  if (
    hasBlanks &&
    [-1, 1].some((side) => !someEntry((entry, row, column) => Math.sign(row - column) === side && entry !== ""))
  )
    builder.direction = "only edges";
  builder.listsBothWays = builder.direction === "arcs";
  rows.forEach(({ line }, row) => {
    const entries = table[row];
    if (isHeading && entries.length === size + 1 && !isNumeric(entries[0]))
      throw faultAt(line, `the row is named ${quote(entries[0])}, but its column ${quote(names[row])}`);
    if (entries.length !== rows.length)
      throw faultAt(line, `it has ${entries.length} entries, but the matrix has ${rows.length} rows`);
    entries.forEach((entry, column) => {
      if (!entry || NO_EDGE.test(entry)) return;
      if (!isNumeric(entry)) throw faultAt(line, `an entry must be 0, 1 or a weight, not ${quote(entry)}`);
      const isZero = Number(entry.replace(",", ".")) === 0;
      if (isZero && row !== column && hasBlanks && builder.direction === "arcs")
        throw faultAt(line, "beside empty cells, 0 may be a weight or no edge: write inf for each missing edge");
      if (!isZero || (hasZeros && row !== column))
        builder.addEdge(names[row], names[column], weightIn(line, entry, builder));
    });
  });
};

export const readMarket: Reader = (text, builder) => {
  const [banner, ...rest] = numberedLines(text).filter((line) => line.text);
  const [, layout, field, symmetry] =
    /^%%?MatrixMarket\s+matrix\s+(coordinate|array)\s+(pattern|real|double|(?:unsigned-)?integer)\s+(general|symmetric)$/i
      .exec(banner?.text ?? "")
      ?.map((word) => word.toLowerCase()) ?? [];
  if (!layout)
    throw faultAt(
      banner ?? { number: 1 },
      'a line such as "%%MatrixMarket matrix coordinate pattern symmetric" must come first, of a general or symmetric matrix that is not complex',
    );
  const [header, ...lines] = rest.filter((line) => !line.text.startsWith("%"));
  const isArray = layout === "array";
  const [count, columns, entries = symmetry === "general" ? count ** 2 : (count * (count + 1)) / 2] = numbersOn(
    header ?? banner,
    isArray ? 2 : 3,
    "the matrix's sizes",
  ).map(Number);
  if (count !== columns) throw faultAt(header, `a graph's matrix is square, not ${count} by ${columns}`);
  requirePromised(header, entries, lines.length, "entries");
  builder.declare(count, 1);
  builder.direction = symmetry === "general" ? "arcs" : "only edges";
  builder.listsBothWays = symmetry === "general";
  // An array goes down each column, and if it is symmetric starts at the diagonal.
  let [row, column] = [0, 1];
  for (const line of lines) {
    if (++row > count) [row, column] = [symmetry === "general" ? 1 : column + 1, column + 1];
    const words = [...(isArray ? [row, column].map(String) : []), ...numbersOn(line, isArray ? 0 : 2, "an entry")];
    if (words.length !== (field === "pattern" ? 2 : 3))
      throw faultAt(line, `${quote(line.text)} is not an entry of a ${field} matrix`);
    const [from, to] = [0, 1].map((index) => numberedVertex(words[index], count, line));
    // A sparse matrix lists a 0 only where that is a weight.
    const isEdge = Number(words[2]) !== 0 || (builder.keepsWeights && !isArray);
    if (isEdge) builder.addEdge(from, to, weightIn(line, words[2], builder));
  }
};
