// What edge lists and adjacency lists share: comments, and cutting a line into names.

import { badInput, quote } from "../../base/errors.js";
import { groupBy } from "../../base/lists.js";
import { UNDECODABLE } from "../../base/text.js";
import type { Line, NamedGraph } from "./named-graph.js";
import { faultAt, numberedLines } from "./named-graph.js";

const COMMENT = /^(?:#|%|\/\/)|^["']#/;
const DIRECTED = /^\W*(?:directed\b|digraph\b|asym\b)/i;
/** A name in quotes or brackets may hold what would otherwise part two names. */
const WRAPPED = /"(?:[^"]|"")*"|\([^()]*\)/.source;

/** The lines that are no comments, without those that trail them. Blank lines stay. */
export function uncommentedLines(text: string): Line[] {
  return numberedLines(text).flatMap((line) => {
    if (DIRECTED.test(line.text) && (COMMENT.test(line.text) || line.text.includes("{"))) {
      throw faultAt(line, "it says that the graph is directed, and tourcount takes undirected ones");
    }
    if (line.text.includes(UNDECODABLE) && !COMMENT.test(line.text))
      throw faultAt(line, "it has characters that are not UTF-8: save it as UTF-8");
    if (COMMENT.test(line.text) || /^sep=.$/.test(line.text)) return [];
    const bare = line.text.replace(/\s(?:#|%|\/\/)(?:\s.*)?$/, "").replace(/^[,;\s]*$/, "");
    return [{ ...line, text: bare }];
  });
}

function unwrapped(field: string): string {
  const text = field.trim();
  if (/^".*"$/.test(text)) return text.slice(1, -1).replaceAll('""', '"').trim();
  return /^'.*'$/.test(text) ? text.slice(1, -1) : text.replace(/^\(.*\)$/, (pair) => pair.replace(/\s/g, ""));
}

const WORD = new RegExp(`${WRAPPED}|[^\\s,;]+`, "g");

/** Names with blanks, commas or semicolons between. */
export const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map(unwrapped);

/** The fields between delimiters, which may be empty or hold blanks. */
export function fieldsOf(text: string, delimiter: string): string[] {
  const field = new RegExp(`(?:^|${delimiter})( *(?:${WRAPPED}) *(?=${delimiter}|$)|[^${delimiter}]*)`, "g");
  return [...text.replace(/^(?=[,;])/, " ").matchAll(field)].map(([, own]) => unwrapped(own));
}

/** "Bath" and "bath." are likelier a slip than two places, unless most names differ only so. */
export function refuseLookalikes(graph: NamedGraph): NamedGraph {
  const words = graph.names.filter((name) => /\p{L}{3}/u.test(name));
  const groups = [...groupBy(words, (name) => name.toLowerCase().replace(/\.$/, "")).values()];
  const alike = groups.filter(({ length }) => length > 1);
  if (alike.length === 0 || 2 * alike.flat().length > graph.names.length) return graph;
  const [one, other] = alike[0].map(quote);
  throw badInput(`the graph has both ${one} and ${other}: spell them alike if they are one vertex, and less so if not`);
}
