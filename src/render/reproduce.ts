// Comparisons with published counts. Lines are printed as they come, so their columns have fixed widths.

import { groupBy } from "../base/lists.js";
import { duration, grouped } from "./figures.js";
import type { Comparison } from "./rows.js";

const WIDTHS = [7, 35, -21, -21, -7, 8, 9];

const line = (cells: string[]): string =>
  cells
    .map((cell, column) => (WIDTHS[column] < 0 ? cell.padStart(-WIDTHS[column]) : cell.padEnd(WIDTHS[column] ?? 0)))
    .join("  ");

const nameOf = ({ board, holes }: Comparison): string => (holes.length > 0 ? `${board}-${holes.length}` : board);

export const COMPARISON_HEADER = line([
  "board",
  "flags",
  "published",
  "computed",
  "time",
  "verdict",
  "engines",
  "source",
]);

export function comparisonLine(comparison: Comparison): string {
  const { flags, published, count, seconds, ok, engines, source } = comparison;
  const counts = [published, count ?? 0n].map(grouped);
  return line([
    nameOf(comparison),
    flags,
    ...counts,
    duration(seconds),
    ok ? "ok" : "MISMATCH",
    engines.length > 1 ? "both" : engines[0],
    source,
  ]);
}

export function comparisonSummary(comparisons: readonly Comparison[]): string {
  const skipped = comparisons.filter((comparison) => comparison.skipped);
  const skips = [...groupBy(skipped, ({ skipped }) => skipped)].flatMap(([why, rows]) => [
    `\nskipped (${why}):`,
    ...[...groupBy(rows, ({ flags, source }) => `${source} ${flags}`)].map(
      ([series, own]) => `  ${series}: ${own.map(nameOf).join(" ")}`,
    ),
  ]);
  const [agree, differ] = [true, false].map((verdict) => comparisons.filter(({ ok }) => ok === verdict).length);
  const legend = comparisons.some(({ holes }) => holes.length > 0) ? " A board such as 6x4-2 has 2 holes." : "";
  return [...skips, `\n${agree} agree, ${differ} disagree, ${skipped.length} skipped.${legend}`].join("\n");
}
