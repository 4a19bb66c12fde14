// Edges as programs and people write them outside a table: [(0, 1), (1, 2)], or a -- b, or 0-1, 1-2.

import { quote } from "../../base/errors.js";
import { groupBy } from "../../base/lists.js";
import type { Line } from "./lines.js";
import { faultAt } from "./lines.js";
import type { GraphBuilder } from "./named-graph.js";
import { spacedNames, tidyName, wordsOf } from "./names.js";
import type { Row } from "./table.js";

interface Literal {
  number: number;
  /** A name, or what stands between a pair of brackets. */
  value: string | Literal[];
  isDictionary?: boolean;
}

const TOKEN = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[[\](){}:]|[^\s,:[\](){}]+/g;

function atomOf(token: string): string {
  if (!/^["'].*["']$/.test(token)) return token;
  try {
    return tidyName(token[0] === '"' ? JSON.parse(token) : token.slice(1, -1));
  } catch {
    return token.slice(1, -1);
  }
}

function literalsIn(lines: Line[]): Literal[] | undefined {
  const stack: Literal[] = [{ number: 0, value: [] }];
  for (const { text, number } of lines) {
    for (const token of text.match(TOKEN) ?? []) {
      const top = stack[stack.length - 1];
      if (token === ":") top.isDictionary = true;
      else if ("])}".includes(token)) stack.pop();
      else {
        const literal = { number, value: "[({".includes(token) ? [] : atomOf(token) };
        (top.value as Literal[]).push(literal);
        if (typeof literal.value !== "string") stack.push(literal);
      }
      if (stack.length === 0 || stack.length > 8) return undefined;
    }
  }
  if (stack.length > 1) throw faultAt(stack[1], "its bracket is never closed: is the file whole?");
  return stack[0].value as Literal[];
}

const cellOf = ({ value, isDictionary }: Literal): string => {
  if (typeof value === "string") return value;
  return isDictionary || value.length === 0 ? `{${value.map(cellOf)}}` : `(${value.map(cellOf)})`;
};

/** One list of pairs, or pairs in brackets. Two brackets on every line are two names, such as (0,0) (1,2). */
export function bracketedRows(lines: Line[]): Row[] | undefined {
  const opening = /^(?:\w+\s*=\s*|EdgeView(?=\()|EdgeDataView(?=\())?(?=[[({])/.exec(lines[0]?.text ?? "");
  const literals = opening && literalsIn(lines.with(0, { ...lines[0], text: lines[0].text.slice(opening[0].length) }));
  const areLists = (list: Literal[]): boolean =>
    list.length > 0 && list.every(({ value }) => typeof value !== "string");
  if (!literals || !areLists(literals)) return undefined;
  if (
    [
      ...groupBy(
        literals.filter((literal) => !cellOf(literal).startsWith("{")),
        ({ number }) => number,
      ).values(),
    ].every(({ length }) => length === 2) &&
    !cellOf(literals[0]).startsWith("{")
  )
    return undefined;
  let edges = literals;
  while (edges.length === 1 && areLists(edges[0].value as Literal[])) edges = edges[0].value as Literal[];
  const dictionary = edges.find(({ isDictionary }) => isDictionary);
  if (dictionary)
    throw faultAt(dictionary, 'a dictionary is no pair of names: for lists of neighbours, use `graph: "adjacency"`');
  return edges.map(({ number, value }) => ({ number, cells: (value as Literal[]).map(cellOf) }));
}

const JOINED = /^(.+?)(?:\s*(<->|↔|--+(?!>)|(-+>|→))\s*|\s+[-–—]\s+)(.+)$/;
const HYPHENED = /^(\w+)[-–](\w+)$/;

/** Undefined unless every item joins two names. A hyphen may be within a name too, and then the same item comes again. */
export function joinedRows(lines: Line[], builder: GraphBuilder): Row[] | undefined {
  const itemsOf = ({ text }: Line): string[] =>
    text
      .replace(/^\{|\}$/g, "")
      .split(/\s*[,;]\s*(?![^(){}]*[)}])/)
      .filter(Boolean);
  if (!/[-–—→↔]/.test(lines[0]?.text ?? "")) return undefined;
  const items = lines.flatMap((line) => itemsOf(line).map((text) => ({ ...line, text })));
  const words = items.flatMap((item) => item.text.split(/\s+/).map((text) => ({ ...item, text })));
  const areNames =
    lines.every((line) => wordsOf(line.text).length === 2) &&
    new Set(words.map(({ text }) => text)).size < words.length;
  if (words.every(({ text }) => HYPHENED.test(text)) && !areNames)
    return words.map(({ text, number }) => ({ number, cells: text.split(/[-–]/) }));
  const matches = items.map(({ text }) => JOINED.exec(text));
  if (!matches[0] || 2 * matches.filter(Boolean).length <= matches.length) return undefined;
  const haveBlanks = matches.some((match) => spacedNames(match?.[1] ?? "").length > 1);
  const rows = items.map((item, index): Row => {
    const [, from, , arrow, to] = matches[index] ?? [];
    if (from === undefined || JOINED.test(to))
      throw faultAt(item, `${quote(item.text)} does not join two names, as the others do`);
    if (Boolean(arrow) !== Boolean(matches[0]?.[3]))
      throw faultAt(item, "arrows are mixed with two-way edges: write each of those as two arrows");
    // Where the first name has blanks, so may the second. Otherwise what follows it is a weight.
    const [tail, head] = [from, to].map(spacedNames);
    return { number: item.number, cells: haveBlanks ? [tail.join(" "), head.join(" ")] : [...tail, ...head] };
  });
  builder.direction = matches[0][3] ? "arcs" : "edges";
  return rows;
}
