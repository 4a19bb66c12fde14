// The rows of one benchmark, as a table with bars, as Markdown or as CSV.

import { grouped } from "../base/grouped.js";
import { groupBy, largest } from "../base/lists.js";
import { boardInWords } from "../board/notation.js";
import { RULES } from "../engine/backtrack/rules.js";
import { tourNoun } from "../problem/words.js";
import { aligned, compact, csvLine, duration } from "./figures.js";
import type { BenchRow } from "./rows.js";

const GROUP_TITLES: Record<BenchRow["group"], string> = {
  ladder: "adding each rule",
  variations: "changing the default",
  pruning: "rules",
  multipath: "the multipath engine",
  threads: "threads",
  engines: "engines",
};

const BAR_WIDTH = 10;
const COLUMNS = ["count", "nodes", "time", "±", "nodes/s", "speed-up", "cuts"];
const FOOTNOTE = "~ is an estimate: the run would outlast the time limit.";

export const benchTitle = ([row]: readonly BenchRow[]): string =>
  row.graph
    ? `${tourNoun(row, row.kind)}s of ${boardInWords(row)}`
    : `${row.kind === "open" ? "Open" : "Closed"} tours of ${boardInWords(row)}${row.piece === "knight" ? "" : `, ${row.piece}`}`;

/** Each row's time from 0 to 1, on a log scale that starts a little below the fastest. */
export function logShares(rows: readonly BenchRow[]): (row: BenchRow) => number {
  const [least, most] = [
    -largest(rows.map(({ seconds }) => -seconds)) / 2,
    largest(rows.map(({ seconds }) => seconds)),
  ];
  return ({ seconds }) => Math.log(seconds / least) / Math.log(most / least);
}

function cellsOf(row: BenchRow, first: BenchRow): string[] {
  const about = row.estimated ? "~" : "";
  const speedUp = Number(row.speedUp.toPrecision(2));
  const cuts = RULES.filter((rule) => row.cuts?.[rule]).map(
    (rule) => `${rule} ${about}${compact(row.cuts?.[rule] ?? 0)}`,
  );
  return [
    row.count === null ? "estimate" : grouped(row.count),
    row.nodes === undefined ? "" : row.estimated ? `~${compact(row.nodes)}` : grouped(row.nodes),
    about + duration(row.seconds),
    row.margin === null ? "" : `${(100 * row.margin).toFixed(0)}%`,
    row.nodesPerSecond === undefined ? "" : compact(row.nodesPerSecond),
    `${(row.estimated || first.estimated) && row !== first ? "~" : ""}${row.speedUp >= 100 && row.speedUp < 1e9 ? grouped(speedUp) : compact(speedUp)}×`,
    cuts.join(", "),
  ];
}

/** Sets of rules that the user names have symmetry all together or not at all, which their labels do not show. */
export const symmetryNote = ({ group, symmetry }: BenchRow): string =>
  group === "pruning" ? `, ${symmetry ? "with" : "without"} symmetry` : "";

const titleOf = ([row]: BenchRow[]): string => GROUP_TITLES[row.group] + symmetryNote(row);

const groupsOf = (rows: readonly BenchRow[]): BenchRow[][] => [...groupBy(rows, ({ group }) => group).values()];

const footnotes = (rows: readonly BenchRow[]): string[] => (rows.some(({ estimated }) => estimated) ? [FOOTNOTE] : []);

export function benchTable(rows: readonly BenchRow[]): string {
  const shareOf = logShares(rows);
  const bar = (row: BenchRow): string =>
    (row.estimated ? "░" : "█").repeat(Math.max(1, Math.round(BAR_WIDTH * shareOf(row))));
  const sections = (cellsFor: (row: BenchRow, cells: string[]) => string[]): string[][] =>
    groupsOf(rows).flatMap((group) => [
      [titleOf(group)],
      ...group.map((row) => [`  ${row.label}`, ...cellsFor(row, cellsOf(row, group[0]))]),
    ]);
  const times = sections((row, [, nodes, time, margin, , speedUp]) => [nodes, time, margin, speedUp, bar(row)]);
  const searched = rows.filter(({ cuts, group }) => cuts && group !== "engines");
  const cuts = searched.map((row) => [
    `  ${row.label}`,
    compact(row.nodesPerSecond ?? 0),
    ...RULES.map((rule) => (row.cuts?.[rule] ? (row.estimated ? "~" : "") + compact(row.cuts[rule]) : "")),
  ]);
  const count = rows.find((row) => row.count !== null)?.count;
  return [
    `${benchTitle(rows)}${count === undefined || count === null ? "" : `: ${grouped(count)}, in every run that finished`}`,
    aligned([["", "nodes", "time", "±", "speed-up", "log time"], ...times], "lrrrrl"),
    ...(cuts.length > 0 ? [aligned([["cuts by each rule", "nodes/s", ...RULES], ...cuts], "lr", " ")] : []),
    ...footnotes(rows),
  ].join("\n");
}

export function benchMarkdown(rows: readonly BenchRow[]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("~", "\\~")).join(" | ")} |`;
  const lines = groupsOf(rows).flatMap((group) => [
    line([`**${titleOf(group)}**`, ...COLUMNS.map(() => "")]),
    ...group.map((row) => line([row.label, ...cellsOf(row, group[0])])),
  ]);
  const table = [line(["strategy", ...COLUMNS]), "|---|--:|--:|--:|--:|--:|--:|---|", ...lines].join("\n");
  return [`### ${benchTitle(rows)}`, table, ...footnotes(rows).map((note) => `\\${note}`)].join("\n\n");
}

const CSV_FIELDS = [
  "board",
  "kind",
  "piece",
  "topology",
  "group",
  "engine",
  "pruning",
  "symmetry",
  "threads",
  "count",
  "estimated",
  "nodes",
  "seconds",
  "margin",
  "nodesPerSecond",
  "speedUp",
] as const;

export const BENCH_CSV_HEADER = csvLine([...CSV_FIELDS, ...RULES.map((rule) => `${rule}Cuts`)]);

export const benchCsv = (rows: readonly BenchRow[]): string =>
  rows
    .map((row) => csvLine([...CSV_FIELDS.map((field) => row[field]), ...RULES.map((rule) => row.cuts?.[rule])]))
    .join("\n");
