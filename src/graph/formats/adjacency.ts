// A vertex a line, with its neighbours. The vertex is named first, or else it is the line's number.

import { badInput, quote } from "../../base/errors.js";
import { refuseLookalikes, uncommentedLines, wordsOf } from "./fields.js";
import type { NamedGraph } from "./named-graph.js";
import { faultAt, GraphBuilder, isWhole } from "./named-graph.js";

const LABEL = /^(.*?)\s*(:|->|→|=>)\s*(.*)$/;

const namesIn = (text: string): string[] => wordsOf(text.replace(/[[\]{}]|->/g, " "));

function labelledGraph(rows: string[][]): GraphBuilder {
  const builder = new GraphBuilder();
  for (const [vertex, ...others] of rows) {
    builder.addVertex(vertex);
    for (const other of others) builder.addEdge(vertex, other);
  }
  return builder;
}

/** Undefined unless line i lists the neighbours of vertex i, each edge from both its ends. */
function numberedGraph(rows: string[][]): GraphBuilder | undefined {
  const names = rows.flat();
  const origin = names.includes("0") ? 0 : 1;
  if (names.length === 0 || !names.every((name) => isWhole(name) && Number(name) < rows.length + origin))
    return undefined;
  const builder = labelledGraph(rows.map((others, index) => [index + origin, ...others.map(Number)].map(String)));
  const hasLoop = rows.some((others, index) => others.includes(String(index + origin)));
  return hasLoop || builder.findEdge(false) ? undefined : builder;
}

/** Each edge is listed from both ends, or each from one. A mixture is a directed graph. */
function undirected(builder: GraphBuilder, hasArrows: boolean): NamedGraph {
  if (hasArrows || builder.findEdge(true)) builder.requireMutual();
  return refuseLookalikes(builder.build());
}

export function readAdjacency(text: string): NamedGraph {
  const all = uncommentedLines(text).filter((line) => !/^[[\]{}],?$/.test(line.text));
  const lines = all.filter((line) => line.text);
  if (lines.some((line) => LABEL.test(line.text))) {
    const rows = lines.map((line) => {
      const [, label = "", , rest] = LABEL.exec(line.text) ?? [];
      if (namesIn(label).length !== 1) throw faultAt(line, 'write a vertex and then its neighbours, as in "1: 2 5"');
      return [...namesIn(label), ...namesIn(rest)];
    });
    return undirected(
      labelledGraph(rows),
      lines.some((line) => line.text.includes(">")),
    );
  }

  const rows = lines.map((line) => namesIn(line.text));
  // A blank line inside may be a vertex with no neighbours, and a first line may give the sizes, as METIS has it.
  const withBlanks = all.slice(0, all.findLastIndex((line) => line.text) + 1).map((line) => namesIn(line.text));
  const hasSizes = rows[0]?.length <= 2 && Number(rows[0][0]) === rows.length - 1;
  const numbered =
    numberedGraph(rows) ?? numberedGraph(withBlanks) ?? (hasSizes ? numberedGraph(rows.slice(1)) : undefined);
  const firstRows = new Map(rows.map(([vertex], index) => [vertex, index] as const).reverse());
  const repeat = rows.findIndex(([vertex], index) => firstRows.get(vertex) !== index);
  if (numbered && repeat >= 0) return numbered.build();
  if (repeat >= 0) {
    throw faultAt(
      lines[repeat],
      `${quote(rows[repeat][0])} starts a second line, and by line numbers some edge would go only one way`,
    );
  }
  const labelled = undirected(labelledGraph(rows), false);
  if (!numbered || JSON.stringify(numbered.build()) === JSON.stringify(labelled)) return labelled;
  throw badInput('the graph is ambiguous: its lines may start with their own vertex or not; write them as "1: 2 5"');
}
