// Finds shard results in what a cluster wrote: among banners, behind `srun -l` labels, indented, or in an array.

import { groupBy } from "../../base/lists.js";
import { LINE_BREAK } from "../../base/text.js";
import { parseObject } from "./record.js";

const LABEL = /^\s*(\d+): ?/;
const MARK = /"format"\s*:\s*"tourcount-shard"/g;
/** A string, a brace, or a string that its line leaves open. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}"]/g;

export interface FoundRecord {
  line: number;
  /** Undefined if it is cut short, or no longer JSON. */
  record: Record<string, unknown> | undefined;
}

/** Where the object that starts at `start` ends, if it does. */
function objectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(text); token && token[0] !== '"'; token = TOKEN.exec(text)) {
    depth += Number(token[0] === "{") - Number(token[0] === "}");
    if (depth === 0) return TOKEN.lastIndex;
  }
  return undefined;
}

/** The innermost object around a mark. Sorting the keys puts no object before the mark. */
function recordAround(text: string, mark: number): FoundRecord["record"] {
  const start = text.lastIndexOf("{", mark);
  const end = start < 0 ? undefined : objectEnd(text, start);
  return end === undefined || end < mark ? undefined : parseObject(text.slice(start, end));
}

export function shardRecordsIn(text: string): FoundRecord[] {
  const lines = text.split(LINE_BREAK).map((line, index) => ({ line, number: index + 1 }));
  // Tasks write at the same time, so the lines of their records may be mixed.
  const byTask = groupBy(lines, ({ line }) => LABEL.exec(line)?.[1]);
  const found = [...byTask.values()].flatMap((own) => {
    const bare = own.map(({ line }) => line.replace(LABEL, ""));
    const joined = bare.join("\n");
    let [index, lineEnd] = [0, bare[0].length];
    return [...joined.matchAll(MARK)].map((mark) => {
      while (mark.index > lineEnd) lineEnd += bare[++index].length + 1;
      return { line: own[index].number, record: recordAround(joined, mark.index) };
    });
  });
  return found.sort((a, b) => a.line - b.line);
}
