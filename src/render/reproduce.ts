// Comparisons with published counts. Lines are printed as they come, so their columns have fixed widths.

import { grouped } from "../base/grouped.js";
import { groupBy } from "../base/lists.js";
import { duration } from "./figures.js";
import type { Comparison } from "./rows.js";

const WIDTH = 80;
/** Negative for a column that is aligned to the right. */
const WIDTHS = [9, -21, -21, -7, 8, 9];

const line = (cells: string[]): string =>
  cells
    .map((cell, column) => (WIDTHS[column] < 0 ? cell.padStart(-WIDTHS[column]) : cell.padEnd(WIDTHS[column])))
    .join(" ")
    .trimEnd();

const nameOf = ({ board, holes, graphName }: Comparison): string =>
  graphName ?? (holes.length > 0 ? `${board}-${holes.length}` : board);

export const COMPARISON_HEADER = line(["board", "published", "computed", "time", "verdict", "engines"]);

/** Breaks at blanks and commas. */
const wrapped = (text: string, indent: string): string[] =>
  (text.match(new RegExp(`\\S.{0,${WIDTH - indent.length - 2}}(?:[ ,]|$)`, "g")) ?? []).map(
    (own, index) => (index > 0 ? indent : indent.slice(2)) + own.trimEnd(),
  );

/** A heading comes first if the flags or the source are not those of the line before. Long counts go under their line. */
export function comparisonLines(comparison: Comparison, before: Comparison | undefined): string {
  const { flags, published, count, seconds, ok, engines, source } = comparison;
  const counts = [published, count ?? 0n].map(grouped);
  const isLong = counts.some(({ length }) => length > -WIDTHS[1]);
  const name = nameOf(comparison);
  const isNamedAbove = name.length > WIDTHS[0];
  const verdict = [
    duration(seconds),
    ok ? "ok" : "MISMATCH",
    engines.length > 1 ? `${engines.length} engines` : engines[0],
  ];
  return [
    ...(before?.flags === flags && before.source === source ? [] : wrapped(`${flags} (${source})`, "  ")),
    ...(isNamedAbove ? [name] : []),
    line([isNamedAbove ? "" : name, ...(isLong ? ["below", ok ? "the same" : "below that"] : counts), ...verdict]),
    ...(isLong ? counts.slice(0, ok ? 1 : 2).flatMap((own) => wrapped(own, "      ")) : []),
    ...[comparison.publishedByWeight, !ok && comparison.byWeight].flatMap((rows) =>
      rows ? wrapped(rows.map((row) => `weight ${row.weight}: ${grouped(row.count)}`).join("; "), "      ") : [],
    ),
  ].join("\n");
}

export function comparisonSummary(comparisons: readonly Comparison[]): string {
  const skipped = comparisons.filter((comparison) => comparison.skipped);
  const skips = [...groupBy(skipped, ({ skipped }) => skipped)].flatMap(([why, rows]) => [
    `\nskipped (${why}):`,
    ...[...groupBy(rows, ({ flags, source }) => `${source} ${flags}`)].flatMap(([series, own]) =>
      wrapped(`${series}: ${own.map(nameOf).join(" ")}`, "    "),
    ),
  ]);
  const [agree, differ] = [true, false].map((verdict) => comparisons.filter(({ ok }) => ok === verdict).length);
  const legend = comparisons.some(({ holes }) => holes.length > 0) ? " A board such as 6x4-2 has 2 holes." : "";
  return [...skips, `\n${agree} agree, ${differ} disagree, ${skipped.length} skipped.${legend}`].join("\n");
}
