// Counts and estimates as text.

import { formatBytes } from "../base/bytes.js";
import { grouped } from "../base/grouped.js";
import { bigSum, largest } from "../base/lists.js";
import { plainDecimal } from "../base/text.js";
import { boardOf, CORNERS, nameOf } from "../board/notation.js";
import { type ConstraintOptions, constraintsIn } from "../problem/constraints/list.js";
import { amountInWords, weightInWords } from "../problem/weighing.js";
import { problemInWords } from "../problem/words.js";
import type { Preparation } from "../run/count.js";
import type { Estimate } from "../run/estimate.js";
import type { CountResult } from "../run/result.js";
import type { StreamResult } from "../run/stream.js";
import { valuesText } from "./board.js";
import { aligned, csvLine, duration } from "./figures.js";

export const plural = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function countsText(title: string, counts: Record<string, bigint>): string {
  const rows = Object.entries(counts).map(([name, count]) => [`  ${spaced(name)}`, grouped(count)]);
  return `${title}:\n${aligned(rows, "lr")}`;
}

const shareText = (part: bigint, whole: bigint): string =>
  whole > 0n ? `${(Number((part * 10_000n) / whole) / 100).toFixed(1)}%` : "";

/** To four places more than any weight has. */
function meanText(rows: NonNullable<CountResult["byWeight"]>, count: bigint): string {
  const decimals = largest(rows.map(({ weight }) => plainDecimal(weight).split(".")[1]?.length ?? 0));
  const total = bigSum(
    rows.map((row) => BigInt(Math.round(Number(`${plainDecimal(row.weight)}e${decimals}`))) * row.count),
  );
  return (Number((total * 10n ** 12n) / count) / 10 ** (12 + decimals)).toFixed(decimals + 4);
}

function weightsText({ byWeight = [], weight = "", count, least, most }: CountResult): string {
  if (byWeight.length === 0) return "";
  if (least || most) return `  ${count === 1n ? "it" : "each"} ${amountInWords(weight, byWeight[0].weight)}`;
  const rows = byWeight.map((row) => [plainDecimal(row.weight), grouped(row.count), shareText(row.count, count)]);
  return `${aligned([[`  ${weightInWords(weight)}`, "tours", "share"], ...rows], "r")}\n  mean: ${meanText(byWeight, count)}`;
}

export function countText(result: CountResult & Partial<StreamResult>): string {
  const { count, description, reason, byStart, fixedBy, checkedBy } = result;
  return [
    `${result.index ? `graph ${result.index}, ${result.graph6}: ` : ""}${grouped(count)} ${description}`,
    reason && `  because: ${reason}`,
    byStart && valuesText(result, byStart, grouped),
    result.byEdge &&
      aligned(
        result.byEdge.map((edge) => [edge.from, edge.to, grouped(edge.count), shareText(edge.count, count)]),
        "llr",
      ),
    weightsText(result),
    result.symmetries && `  under ${grouped(result.symmetries)} ${result.symmetries === 1 ? "symmetry" : "symmetries"}`,
    !reason &&
      fixedBy &&
      countsText("That is the mean number of undirected tours that each symmetry leaves unchanged", fixedBy),
    result.bySymmetry && countsText("The distinct tours, by the symmetry that each has", result.bySymmetry),
    checkedBy && `  confirmed by ${checkedBy}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const effortText = ({ engine, threads, nodes, seconds }: CountResult): string =>
  `  ${engine === "none" ? "no" : engine} engine, ${plural(threads, "thread")}, ${nodes ? `${plural(nodes, "node")}, ` : ""}${duration(seconds)}`;

/** A corner has another name on each board, so a constraint that has one stays as it was `given`. */
export function rangeHeading(result: CountResult, boards: string, given: ConstraintOptions): string {
  const asGiven = constraintsIn(given).flatMap(([key]): [string, unknown][] => {
    const hasCorner = CORNERS.some((corner) => String(given[key]).toLowerCase().includes(corner));
    if (hasCorner && Array.isArray(result[key])) return [[key, [given[key]].flat()]];
    return hasCorner && typeof result[key] === "string" ? [[key, given[key]]] : [];
  });
  return problemInWords({ ...result, ...Object.fromEntries(asGiven), board: boards });
}

export const rangeLine = ({ board, count, reason, checkedBy }: CountResult): string =>
  `${board.padEnd(6)} ${grouped(count)}${reason ? `  (${reason.replace(/: .*/, "")})` : ""}${checkedBy ? "  confirmed" : ""}`;

const CSV_FIELDS = ["board", "kind", "convention", "piece", "topology", "count"] as const;

/** Columns for what only some counts have come last, so that the first six never move. */
function furtherCells({
  strict,
  from,
  to,
  prefix,
  through,
  without,
  clues,
  invariant,
  weight,
  least,
  most,
  holes,
  index,
  graph6,
}: CountResult & Partial<StreamResult>): [string, unknown][] {
  const cells = Object.entries({
    strict: strict || undefined,
    from,
    to,
    prefix: prefix?.join(" "),
    holes: holes.join(" ") || undefined,
    index,
    graph6,
    through: through?.map((run) => run.join(" ")).join("; "),
    without: without?.map((move) => move.join(" ")).join("; "),
    clues:
      clues &&
      Object.entries(clues)
        .map((clue) => clue.join("="))
        .join(" "),
    invariant,
    weight,
    least,
    most,
  });
  return cells.filter(([, cell]) => cell !== undefined);
}

export const countCsvHeader = (result: CountResult): string =>
  csvLine([
    ...CSV_FIELDS,
    ...furtherCells(result).map(([name]) => name),
    ...(result.byStart ? ["start"] : result.byEdge ? ["edgeFrom", "edgeTo"] : result.byWeight ? ["tourWeight"] : []),
  ]);

/** By start, by edge or by weight, the total comes first, and then a row for each. */
export function countCsv(result: CountResult): string {
  const row = (count: bigint, ...start: (string | number)[]): string =>
    csvLine([
      ...CSV_FIELDS.map((field) => (field === "count" ? count : result[field])),
      ...furtherCells(result).map(([, cell]) => cell),
      ...start,
    ]);
  if (result.byWeight)
    return [row(result.count, ""), ...result.byWeight.map(({ weight, count }) => row(count, weight))].join("\n");
  if (result.byEdge)
    return [row(result.count, "", ""), ...result.byEdge.map(({ from, to, count }) => row(count, from, to))].join("\n");
  if (!result.byStart) return row(result.count);
  const board = result.graph ? undefined : boardOf(result);
  const starts = result.byStart.flat().flatMap((count, cell) => {
    if (board?.holes.has(cell)) return [];
    return [row(count, board ? nameOf(board, cell) : (result.graph?.names?.[cell] ?? ""))];
  });
  return [row(result.count, ""), ...starts].join("\n");
}

const LEAST_DISK_TO_SHOW = 2 ** 20;

export function estimateText(estimate: Estimate): string {
  const time = `${duration(estimate.seconds)} on ${plural(estimate.threads, "thread")}`;
  const rows = [
    ["  engine", estimate.engine],
    ["  shards", grouped(estimate.shards)],
    [
      "  time",
      `about ${time}${estimate.secondsRange ? `, and probably from ${estimate.secondsRange.map(duration).join(" to ")}` : ""}`,
    ],
    ["  memory", `about ${formatBytes(estimate.memoryBytes)}`],
    ...(estimate.diskBytes > LEAST_DISK_TO_SHOW
      ? [["  disk", `about ${formatBytes(estimate.diskBytes)}, with \`tables\``]]
      : []),
  ];
  return `To count the ${estimate.description}:\n${aligned(rows, "l")}${estimate.refusal ? `\nIt will not run here: ${estimate.refusal}.` : ""}`;
}

export const preparationText = ({ description, shards, tableBytes }: Preparation): string =>
  `Prepared ${formatBytes(tableBytes)} of tables for ${plural(shards, "shard")} of the ${description}`;
