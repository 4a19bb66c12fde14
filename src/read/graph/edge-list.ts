// An edge a row. Each row and column is an end, a weight, a title, a header or sizes, or else an error.

import { badInput, quote } from "../../base/errors.js";
import { largest } from "../../base/lists.js";
import { plainText } from "../../base/text.js";
import type { Columns } from "./columns.js";
import { columnsOf, filled, weightColumnOf } from "./columns.js";
import { faultAt, isNumeric, isWhole, uncommentedLines } from "./lines.js";
import { bracketedRows, joinedRows } from "./literals.js";
import { type GraphBuilder, numberedVertex, requirePromised } from "./named-graph.js";
import { ENDING, refuseLookalikes, requireDecoded } from "./names.js";
import type { Reader, ReadingOptions } from "./settings.js";
import { refuseReadingOptions } from "./settings.js";
import type { Row } from "./table.js";
import { tableOf } from "./table.js";
import { onLineOf } from "./weights.js";

const SAYS_DIRECTED = /^\s*(?:#|%|\/\/)\W*(?:directed\b|digraph\b|asym\b)/im;
/** As SNAP's files have it. */
const SAYS_NODES = /^# *Nodes: *(\d+)\s+Edges: *\d+/m;

/** A title has one cell and an empty line after it, or stands over a header, or has words where the rest has numbers. */
function withoutTitle(rows: Row[], builder: GraphBuilder): Row[] {
  const numbersFrom = rows.findLastIndex((row) => !filled(row).every(isNumeric)) + 1;
  const isProse = (row: Row): boolean =>
    filled(row).length !== filled(rows[rows.length - 1]).length && !filled(row).some(isNumeric);
  const start = rows.findIndex(
    (row, index) =>
      !(
        (filled(row).length === 1 && !isNumeric(filled(row)[0])) ||
        (index < numbersFrom && 2 * numbersFrom < rows.length && isProse(row))
      ),
  );
  if (start <= 0) return rows;
  const isApart =
    rows[start].number > rows[start - 1].number + 1 ||
    numbersFrom <= start + 1 ||
    /\s/.test(filled(rows[start - 1])[0]);
  if (!isApart && !/^(?:source|from)/i.test(filled(rows[start])[0])) return rows;
  builder.drop("a title");
  return rows.slice(start);
}

/** A first row may give the number of vertices, and then perhaps of edges. Returns the rows after it, if it does. */
function afterSizes([first, ...rest]: Row[], builder: GraphBuilder, { header }: ReadingOptions): Row[] | undefined {
  const words = filled(first);
  const names = rest.flatMap(({ cells }) => cells.slice(0, 2));
  if (header === false || words.length > 2 || rest.length === 0 || ![...words, ...names].every(isWhole))
    return undefined;
  const [count, edges = rest.length] = words.map(Number);
  const [origin, most] = [names.includes("0") ? 0 : 1, largest(names.map(Number))];
  if (most >= count + origin && words.length === 2) return undefined;
  const isExact = edges === rest.length;
  const mayBeEdge = words.length === 2 && rest[0].cells.length === 2 && count !== edges && (!isExact || edges <= count);
  if (mayBeEdge && !header) {
    if (!isExact && (edges <= count + 1 || most + 1 - origin < count - 1)) return undefined;
    throw faultAt(
      first,
      `"${words.join(" ")}" may be an edge, or the numbers of vertices and edges: say which with \`header: false\` or \`header\``,
    );
  }
  if (!isExact && !header && count === edges) return undefined;
  requirePromised(first, edges, rest.length, "edges");
  for (const row of rest) for (const cell of row.cells.slice(0, 2)) numberedVertex(cell, count, row, origin);
  builder.declare(count, origin);
  return rest;
}

function requireEven({ rows, header }: Columns): void {
  const width = (header ?? rows[0]).cells.length;
  const odd = rows.find(({ cells }) => cells.length > width || (!header && cells.length < width && cells.length > 1));
  if (!odd) return;
  throw faultAt(
    odd,
    `it has ${odd.cells.length} columns, but line ${(header ?? rows[0]).number} has ${width}: for lists of neighbours use \`graph: "adjacency"\` or metis, or else give \`columns\``,
  );
}

/** An ending that every name in one column has, and not every name in the other, belongs to the line. */
function dropEndings({ rows, ends }: Columns, builder: GraphBuilder): void {
  const [one, other] = ends.map((column) => {
    const ending = ENDING.exec(rows[0].cells[column] ?? "")?.[0];
    return ending && rows.every(({ cells }) => cells[column]?.endsWith(ending)) ? ending : undefined;
  });
  for (const [side, ending] of one === other ? [] : [one, other].entries()) {
    if (!ending) continue;
    for (const { cells } of rows) cells[ends[side]] = cells[ends[side]].slice(0, -ending.length);
    builder.drop(`the ${quote(ending)} after each ${side === 0 ? "first" : "second"} name`);
  }
}

/** NetworkX puts a dictionary after each edge, and NumPy wraps the numbers in it. */
const weightIn = (cell = ""): string | undefined =>
  cell.startsWith("{") ? /[{,] *['"]?weight['"]? *[:,] *(?:np\.\w+,?\()?([^,})]+)/.exec(cell)?.[1] : cell || undefined;

function addEdges(columns: Columns, builder: GraphBuilder): void {
  const { rows, ends, header } = columns;
  const types = new Set(
    header ? rows.map(({ cells }) => cells.find((cell) => /^(?:un)?directed$/i.test(cell))?.toLowerCase()) : [],
  );
  if (types.has("directed")) builder.direction = "arcs";
  const weightColumn = builder.keepsWeights ? weightColumnOf(columns) : undefined;
  const read = [...ends, weightColumn];
  for (const row of rows) {
    const { cells } = row;
    const [from, to] = [cells[ends[0]], cells[ends[1]]];
    if (!from || !to) throw faultAt(row, `an edge needs two names, not ${quote(cells.join(" "))}`);
    requireDecoded(row, [from, to]);
    const weight = weightColumn === undefined ? undefined : onLineOf(row, weightIn(cells[weightColumn]));
    builder.addEdge(from, to, weight);
    if (types.has("directed") && cells.some((cell) => /^undirected$/i.test(cell))) builder.addEdge(to, from, weight);
    if (cells.length > 2 && cells.some((cell, column) => cell && cell !== "{}" && !read.includes(column)))
      builder.drop(weight ? "other columns" : "weights or other columns");
  }
}

export const readEdgeList: Reader = (given, builder, options) => {
  refuseReadingOptions(options, "a list of edges", "arcs", "header", "columns", "separator");
  const text = plainText(given);
  if (SAYS_DIRECTED.test(text)) builder.direction = "arcs";
  const mayBeLiteral =
    options.separator === undefined && /^(?!\s*(?:#|%|\/\/)).*[[({\-–—→↔]/m.test(text.slice(0, 2 ** 16));
  const lines = mayBeLiteral ? uncommentedLines(text).filter((line) => line.text) : [];
  const literal = joinedRows(lines, builder) ?? bracketedRows(lines);
  const all = literal ?? withoutTitle(tableOf(text, options), builder);
  if (all.length === 0) throw badInput("the graph has no edges: give two names a line");
  const sized = literal ? undefined : afterSizes(all, builder, options);
  const header = sized ? false : (options.header ?? (literal && false));
  const columns = columnsOf(sized ?? all, { ...options, header }, builder.keepsWeights);
  if (columns.rows.length === 0) throw badInput("the graph has a header, but no edges");
  if (options.columns === undefined) requireEven(columns);
  dropEndings(columns, builder);
  addEdges(columns, builder);
  const { names } = builder;
  const nodes = SAYS_NODES.exec(text);
  if (nodes)
    requirePromised({ number: text.slice(0, nodes.index).split("\n").length }, Number(nodes[1]), names.length, "nodes");
  refuseLookalikes(names);
};
