import { chunks, range } from "../lists.js";
import type { CensusEntry } from "../tour/census.js";
import { aligned } from "./figures.js";

/** A mark, the reasons that it stands for, and what it means. */
const MARKS: [string, RegExp, string][] = [
  ["c", /^unequal colours/, "unequal colours: every move changes colour"],
  ["f", /^the two colourings/, "the two colourings of four rows or columns"],
  ["u", /cannot be reached/, "a square cannot be reached"],
  ["d", /one way in/, "too many squares have only one way in or out"],
  ["s", /^a cycle needs/, "a cycle needs three squares"],
  ["x", /^an exhausted search/, "an exhausted search"],
  ["?", /./, "the search gave up"],
];

const markOf = (reason: string | null): string =>
  reason === null ? "yes" : (MARKS.find(([, pattern]) => pattern.test(reason))?.[0] ?? "?");

export function censusText(entries: readonly CensusEntry[]): string {
  const cols = Number(entries[entries.length - 1].board.split("x")[1]);
  const [open, closed] = (["openReason", "closedReason"] as const).map((field) =>
    entries.map((entry) => markOf(entry[field])),
  );
  const table = (title: string, marks: string[]): string => {
    const rows = chunks(marks, cols).map((row, index) => [String(index + 1), ...row.map((mark) => mark.padStart(3))]);
    return `${title}, by rows and columns:\n${aligned([["", ...range(cols).map((col) => String(col + 1))], ...rows], "r", " ")}\n`;
  };
  const used = new Set([...open, ...closed]);
  const legend = MARKS.filter(([mark]) => used.has(mark)).map(
    ([mark, , meaning]) => `${mark}  ${mark === "?" ? "unknown" : "no"}, ${meaning}`,
  );
  return [table("Open tours", open), table("Closed tours", closed), ...legend].join("\n");
}
