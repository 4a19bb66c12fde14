// Numbers and tables for people.

import { largest, range } from "../base/lists.js";

const threeDigits = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

const TIME_UNITS: [name: string, seconds: number, upTo: number][] = [
  ["µs", 1e-6, 1e-3],
  ["ms", 1e-3, 1],
  ["s", 1, 120],
  ["min", 60, 7200],
  ["h", 3600, 172_800],
  ["days", 86_400, 6.3e7],
  ["years", 3.156e7, Infinity],
];

export function duration(seconds: number): string {
  const [name, unit] = TIME_UNITS.find(([, , upTo]) => seconds < upTo) ?? TIME_UNITS[0];
  return `${compact(Number((seconds / unit).toPrecision(2 + Number(seconds / unit >= 100))))} ${name}`;
}

/** 1234567 is "1.23 M". */
export function compact(value: number): string {
  if (value < 10_000) return String(Number(threeDigits(value)));
  const power = Math.floor(Math.log10(value) / 3);
  return power > 4
    ? value.toExponential(1).replace("+", "")
    : `${threeDigits(value / 1000 ** power)} ${" kMGT"[power]}`;
}

/** `alignments` has an "l" or an "r" for each column. The last one serves for the rest. */
export function aligned(rows: readonly (readonly string[])[], alignments: string, gap = "  "): string {
  const columns = range(largest(rows.map((row) => row.length)));
  const widths = columns.map((column) => largest(rows.map((row) => row[column]?.length ?? 0)));
  const padded = (cell: string, column: number): string =>
    (alignments[column] ?? alignments.at(-1)) === "l" ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(padded).join(gap).trimEnd()).join("\n");
}

export function csvLine(cells: readonly unknown[]): string {
  const field = (cell: unknown): string => {
    // A spreadsheet would run text that starts like a formula.
    const text = typeof cell === "string" ? cell.replace(/^[=+\-@]/, "'$&") : String(cell ?? "");
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return cells.map(field).join();
}

export const jsonLine = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? String(item) : item));
