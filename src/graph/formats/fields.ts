// What edge lists and adjacency lists share: comments, and cutting a line into names.

import { UNDECODABLE } from "../../base/text.js";
import type { Line } from "./named-graph.js";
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
