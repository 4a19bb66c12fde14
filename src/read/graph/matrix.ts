// Adjacency matrices: as rows of 0 and 1, and in Matrix Market's exchange format.

import { badInput, quote } from "../../base/errors.js";
import { withoutExponents } from "../../base/text.js";
import type { Line } from "./lines.js";
import { faultAt, numberedLines, numbersOn, uncommentedLines } from "./lines.js";
import { numberedVertex, requirePromised } from "./named-graph.js";
import { requireDecoded, wordsOf } from "./names.js";
import type { Reader } from "./settings.js";

export const MARKET_HEADER = /^\s*%%?MatrixMarket\b/i;

interface MatrixRow {
  line: Line;
  cells: string[];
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

/** A first row may give the size, or the names, which may then start the rows too. Otherwise vertices count from 1. */
export const readMatrix: Reader = (text, builder) => {
  const all = matrixRows(text);
  if (all.length === 0) throw badInput("the matrix has no rows");
  const { length: matrices } = all.length > all[all.length - 1].cells.length ? matrixStarts(text) : [1];
  if (matrices > 1) throw badInput(`the text holds ${matrices} matrices, where one is needed`);
  const [first, size] = [all[0].cells, all.length - 1];
  const isSize = first.length <= 2 && first.every((cell) => cell === String(size)) && size > 1;
  const isHeading =
    [size, size + 1].includes(first.length) &&
    first.some((cell) => !/^[01]$/.test(cell)) &&
    new Set(first).size === first.length;
  const rows = all.slice(Number(isSize || isHeading));
  const names = isHeading && !isSize ? first.slice(-size) : rows.map((_, index) => String(index + 1));
  requireDecoded(all[0].line, names);
  for (const name of names) builder.addVertex(name);
  builder.direction = "arcs";
  builder.listsBothWays = true;
  rows.forEach(({ line, cells }, row) => {
    const entries = isHeading && cells.length === size + 1 && cells[0] === names[row] ? cells.slice(1) : cells;
    if (entries.length !== rows.length)
      throw faultAt(line, `it has ${entries.length} entries, but the matrix has ${rows.length} rows`);
    entries.forEach((entry, column) => {
      if (entry === "1") builder.addEdge(names[row], names[column]);
      else if (entry !== "0") throw faultAt(line, `an entry must be 0 or 1, not ${quote(entry)}`);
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
    const weight = Number(words[2] ?? 1);
    if (weight !== 0) builder.addEdge(from, to);
    if (weight !== 0 && weight !== 1) builder.drop("weights");
  }
};
