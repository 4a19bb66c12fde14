import { chunks, range } from "../base/lists.js";
import type { Cause } from "../graph/obstacle.js";
import type { CensusEntry } from "../tour/find/census.js";
import { aligned } from "./figures.js";

/** The mark for each kind of proof, and what it means. */
const MARKS: Record<Cause | "unknown", [string, string]> = {
  colours: ["c", "no, unequal colours: every move changes colour"],
  "four-lines": ["f", "no, the two colourings of four rows or columns"],
  unreachable: ["u", "no, a square cannot be reached"],
  "dead-ends": ["d", "no, too many squares have only one way in or out"],
  "too-small": ["s", "no, a cycle needs three squares"],
  ends: ["e", "no, the ends do not fit"],
  constraints: ["r", "no, the requirements conflict"],
  exhausted: ["x", "no, an exhausted search"],
  unknown: ["?", "unknown, the search gave up"],
};

export function censusText(entries: readonly CensusEntry[]): string {
  const cols = Number(entries[entries.length - 1].board.split("x")[1]);
  const [open, closed] = (["open", "closed"] as const).map((kind) =>
    entries.map((entry) => (entry[kind] ? "yes" : MARKS[entry[`${kind}Cause`] ?? "unknown"][0])),
  );
  const table = (title: string, marks: string[]): string => {
    const rows = chunks(marks, cols).map((row, index) => [String(index + 1), ...row.map((mark) => mark.padStart(3))]);
    return `${title}, by rows and columns:\n${aligned([["", ...range(cols).map((col) => String(col + 1))], ...rows], "r", " ")}\n`;
  };
  const used = new Set([...open, ...closed]);
  const legend = Object.values(MARKS)
    .filter(([mark]) => used.has(mark))
    .map((entry) => entry.join("  "));
  return [table("Open tours", open), table("Closed tours", closed), ...legend].join("\n");
}
