// An edge a line: two names, and then anything, such as a weight.

import { badInput, quote } from "../../base/errors.js";
import { largest, smallest } from "../../base/lists.js";
import { fieldsOf, refuseLookalikes, uncommentedLines, wordsOf } from "./fields.js";
import type { Line, NamedGraph } from "./named-graph.js";
import { faultAt, GraphBuilder, isWhole, numberedLines } from "./named-graph.js";

interface Row {
  line: Line;
  fields: string[];
  isArc: boolean;
}

const FROM = /^(?:source|src|from|start|origin|tail)(?:[ _]?(?:id|node|vertex))?$/i;
const TO = /^(?:target|dst|dest|destination|to|end|head)(?:[ _]?(?:id|node|vertex))?$/i;
const HEADING = /^(?:(?:node|vertex|point|city|id|name|v|n|var|column)[ _]?[12ab]?|[uvijxy])$/i;
const JOINER = /\s+(?:<?-+>?|→|↔|–)\s+|<->|->|--|→/;

/** A delimiter that every line has lets names hold blanks. A comma may also be the decimal point of a weight. */
function delimiterOf(lines: Line[]): string | undefined {
  const delimiter = ["\t", ";", ","].find((mark) =>
    lines.every(({ text }) => text.replace(/\([^()]*\)/g, "").includes(mark)),
  );
  const isSpaced = lines.slice(1).every(({ text }) => /^\d+ +\d+\b|^\S+ +\S+ +-?\d+,\d+$/.test(text));
  return lines.length > 1 && isSpaced ? undefined : delimiter;
}

function rowsOf(text: string): Row[] {
  const lines = uncommentedLines(text)
    .filter((line) => line.text && !/^(?:-1|EOF|[[\]])$/.test(line.text))
    // Attributes in braces, and brackets around the whole line, are how Python prints edges.
    .map((line) => ({ ...line, text: line.text.replace(/,?\s*\{.*\}/, "").replace(/^[[(]([^[\]()]*)[\])],?$/, "$1") }));
  const delimiter = delimiterOf(lines);
  return lines.map((line) => {
    const joiner = delimiter ? undefined : JOINER.exec(line.text)?.[0];
    const spaced = (joiner ? line.text.replace(joiner, " ") : line.text).replace(/^(\w+)-(\w+)$/, "$1 $2");
    const fields = delimiter ? fieldsOf(line.text, delimiter) : wordsOf(spaced);
    return { line, fields, isArc: /^\s*(?:-+>|→)/.test(joiner ?? "") };
  });
}

/** The columns of the two ends, if the first row names columns and not vertices. */
function headedColumns([first, ...rest]: Row[]): number[] | undefined {
  const [from, to] = [FROM, TO].map((pattern) => first.fields.findIndex((field) => pattern.test(field)));
  const start = Math.max(
    0,
    first.fields.findIndex((field) => field !== ""),
  );
  const columns = from >= 0 && to >= 0 ? [from, to] : [start, start + 1];
  const headings = columns.map((column) => first.fields[column] ?? "");
  const names = new Set(rest.flatMap(({ fields }) => columns.map((column) => fields[column])));
  if (rest.length === 0) return from >= 0 && to >= 0 ? columns : undefined;
  if (headings.some((heading) => names.has(heading) || isWhole(heading))) return undefined;
  const looksLikeHeader = (from >= 0 && to >= 0) || headings.every((heading) => HEADING.test(heading));
  return looksLikeHeader || [...names].every((name) => isWhole(name ?? "0")) ? columns : undefined;
}

/** A first line may give the number of vertices, and then perhaps of edges. Undefined if it is an edge. */
function declaredVertices([first, ...rest]: Row[]): GraphBuilder | undefined {
  const words = first.fields.filter((field) => field !== "");
  const names = rest.flatMap(({ fields }) => fields.slice(0, 2));
  if (words.length > 2 || rest.length === 0 || ![...words, ...names].every(isWhole)) return undefined;
  const [count, edges = rest.length] = words.map(Number);
  const origin = names.includes("0") ? 0 : 1;
  if (edges !== rest.length || largest(names.map(Number)) >= count + origin) return undefined;
  const mayBeEdge = words.length === 2 && count !== edges && edges <= count && rest[0].fields.length === 2;
  if (!mayBeEdge) return new GraphBuilder(count, origin);
  throw faultAt(
    first.line,
    `"${words.join(" ")}" may be an edge, or the numbers of vertices and edges: move it down, or remove it`,
  );
}

/** Extra columns are passed over, so a file of another kind must not be taken for one that has them. */
function refuseOtherKinds(rows: Row[]): void {
  const widths = rows.map(({ fields }) => fields.filter((field) => field !== "").length);
  if (!rows.every(({ fields }) => fields.every((field) => field === "" || isWhole(field.replace(/:$/, ""))))) return;
  const isMatrix =
    rows.length > 2 &&
    widths.every((width) => width === rows.length) &&
    rows.every(({ fields }) => fields.every((field) => /^[01]?$/.test(field)));
  if (isMatrix) throw badInput("the graph is an adjacency matrix, which tourcount does not read: list its edges");
  if ((largest(widths) > smallest(widths) + 1 && smallest(widths) > 1) || rows[0].fields[0]?.endsWith(":")) {
    throw badInput("the graph's lines look like lists of neighbours, not edges: use --graph adjacency");
  }
}

export function readEdgeList(text: string): NamedGraph {
  const all = rowsOf(text);
  if (all.length === 0) throw badInput("the graph has no edges: give two names a line");
  const headed = headedColumns(all);
  const declared = headed ? undefined : declaredVertices(all);
  const rows = all.slice(headed || declared ? 1 : 0);
  if (rows.length === 0) throw badInput("the graph has a header, but no edges");
  // A spreadsheet may have empty columns to the left.
  const start = smallest(
    rows.map(({ fields }) =>
      Math.max(
        0,
        fields.findIndex((field) => field !== ""),
      ),
    ),
  );
  refuseOtherKinds(rows);
  const [builder, arcs] = [declared ?? new GraphBuilder(), new GraphBuilder()];
  for (const { line, fields, isArc } of rows) {
    const [from, to] = (headed ?? [start, start + 1]).map((column) => fields[column]);
    if (!from || !to) throw faultAt(line, `an edge needs two names, not ${quote(line.text)}`);
    builder.addEdge(from, to);
    if (isArc || fields.slice(2).some((field) => /^directed$/i.test(field))) arcs.addEdge(from, to);
  }
  arcs.requireMutual();
  return refuseLookalikes(builder.build());
}

/** Whether a text that fails as a board's picture would make sense as a list of edges. */
export function looksLikeEdgeList(text: string): boolean {
  const rows = numberedLines(text)
    .filter((line) => /^[\p{L}\p{N}"]/u.test(line.text))
    .map((line) => wordsOf(line.text));
  const isEdge = (words: string[]): boolean => words.length === 2 || (words.length === 3 && /^[\d.]+$/.test(words[2]));
  return (
    rows.length >= 2 && rows.slice(1).every(isEdge) && new Set(rows.flatMap((words) => words.slice(0, 2))).size >= 3
  );
}
