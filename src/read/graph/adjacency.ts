// A vertex a line, with its neighbours. The vertex is named first, or else it is the line's number.

import { badInput, quote } from "../../base/errors.js";
import { groupBy, largest } from "../../base/lists.js";
import type { Line } from "./lines.js";
import { faultAt, isWhole, uncommentedLines } from "./lines.js";
import { GraphBuilder } from "./named-graph.js";
import { refuseLookalikes, requireDecoded, wordsOf } from "./names.js";
import type { Reader, ReadingOptions } from "./settings.js";
import { refuseReadingOptions } from "./settings.js";

const LABEL = /^(.*?)\s*(:|->|→|=>)\s*(.*)$/;

interface List {
  line: Line;
  /** The vertex, and then its neighbours. */
  names: string[];
}

/** Brackets around a list are no part of its names, and those within a name are. */
const namesIn = (text: string): string[] =>
  wordsOf(
    text
      .replace(/^\s*[[{]+(?!\S*[\]}]\w)/, "")
      .replace(/^([^[{]*?|.*?[\]}][^[{]*?)[\]},;\s]*$/, "$1")
      .replaceAll("->", " "),
  ).filter((name) => name !== "set()");

function labelledLists(lines: Line[]): List[] {
  // A dictionary may have all its lists on one line.
  const entries = lines.flatMap((line) =>
    line.text.split(/(?<=[\]}]),\s*(?=[^\s[\]{}:,]+\s*:|["'(][^[\]{}:]*:)/).map((text) => ({ ...line, text })),
  );
  const lists: List[] = [];
  let isOpen = false;
  for (const line of entries) {
    const [, label, , rest] = LABEL.exec(line.text.replace(/^\{(?=[^}]*:)/, "")) ?? [];
    if (label === undefined && isOpen) lists[lists.length - 1].names.push(...namesIn(line.text));
    else if (label === undefined || wordsOf(label).length !== 1 || /:/.test(rest.replace(/"[^"]*"|'[^']*'/g, "")))
      throw faultAt(line, 'write a vertex and then its neighbours, as in "1: 2 5"');
    else lists.push({ line, names: [...wordsOf(label), ...namesIn(rest)] });
    if (label !== undefined) isOpen = /^[[{][^\]}]*$/.test(rest);
  }
  return lists;
}

function fill(builder: GraphBuilder, lists: List[]): GraphBuilder {
  for (const { line, names } of lists) {
    requireDecoded(line, names);
    builder.addVertex(names[0]);
    for (const other of names.slice(1)) builder.addEdge(names[0], other);
  }
  return builder;
}

/** The readings in which line i lists the neighbours of vertex i: all of them, or the later or the earlier ones. */
function numberedReadings(lines: Line[], isAsked: boolean): List[][] {
  const rows = lines.map((line) => ({ line, names: namesIn(line.text) }));
  const numbers = rows.flatMap(({ names }) => names);
  if (numbers.length === 0 || !numbers.every(isWhole)) return [];
  const most = largest(numbers.map(Number));
  return (numbers.includes("0") ? [0] : [1, 0]).flatMap((origin) => {
    const lists = rows.map(({ line, names }, index) => ({
      line,
      names: [index + origin, ...names.map(Number)].map(String),
    }));
    const areAll = (holds: (own: number, other: number) => boolean): boolean =>
      lists.every(({ names: [own, ...others] }) => others.every((other) => holds(Number(own), Number(other))));
    const vertices = rows.length + origin;
    // The last vertex has no later neighbour, so its empty line may be left out.
    const isHalf =
      most < vertices + Math.max(1, isAsked ? rows.length : 0) &&
      (areAll((own, other) => other > own) || areAll((own, other) => other < own));
    const isWholeGraph =
      most < vertices &&
      areAll((own, other) => own !== other) &&
      (isAsked || !fill(new GraphBuilder(), lists).examples().oneWay);
    return isHalf || isWholeGraph ? [lists] : [];
  });
}

function unlabelledLists(all: Line[], { labels }: ReadingOptions): List[] {
  const lines = all.filter((line) => line.text);
  const lists = lines.map((line) => ({ line, names: namesIn(line.text) }));
  if (labels) return lists;
  // A blank line inside may be a vertex with no neighbours, and a first line may give the sizes, as METIS has it.
  const withBlanks = all.slice(0, all.findLastIndex((line) => line.text) + 1);
  const hasSizes = lists[0]?.names.length <= 2 && Number(lists[0].names[0]) === lists.length - 1;
  const [numbered] = [withBlanks, lines, ...(hasSizes ? [lines.slice(1)] : [])].flatMap((own) =>
    numberedReadings(own, labels === false),
  );
  const repeat = [...groupBy(lists, ({ names }) => names[0]).values()].find(({ length }) => length > 1)?.[1];
  if (numbered && (repeat || labels === false)) return numbered;
  if (labels === false)
    throw badInput("`labels: false` needs line i to list the neighbours of vertex i, by their numbers");
  if (repeat)
    throw faultAt(
      repeat.line,
      `${quote(repeat.names[0])} starts a second line: add \`labels\` if each line starts with its own vertex, or else \`labels: false\``,
    );
  if (!numbered) return lists;
  throw badInput(
    "the graph is ambiguous: add `labels` if each line starts with its own vertex, or `labels: false` if line i lists the neighbours of vertex i",
  );
}

export const readAdjacency: Reader = (text, builder, options) => {
  refuseReadingOptions(options, "lists of neighbours", "arcs", "labels");
  const all = uncommentedLines(text).filter((line) => !/^[[\]{}],?$/.test(line.text));
  const lines = all.filter((line) => line.text);
  const isLabelled = lines.some((line) => LABEL.test(line.text));
  if (isLabelled && options.labels === false)
    throw badInput("`labels: false` does not fit lines that name their vertex");
  if (lines.some((line) => /->|→/.test(line.text))) builder.direction = "arcs";
  builder.listsBothWays = true;
  // A list of lists may be all on one line.
  const cut = all.flatMap((line) => line.text.split(/(?<=\]),\s*(?=\[)/).map((own) => ({ ...line, text: own })));
  refuseLookalikes(fill(builder, isLabelled ? labelledLists(lines) : unlabelledLists(cut, options)).names);
};
