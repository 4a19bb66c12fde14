// Two charts for each benchmark: time by strategy, and nodes by depth. Both are on log scales.

import { largest, range, uniqueBy } from "../base/lists.js";
import { benchTitle, logShares, symmetryNote } from "./bench-table.js";
import { compact, duration } from "./figures.js";
import type { BenchRow } from "./rows.js";
import { COLOURS, element, label, picture, polyline } from "./svg.js";

const WIDTH = 1000;
const TOP = 72;
const ROW = 21;
const BARS = { left: 196, width: 210 };
const LINES = { left: 560, width: 410, leastHeight: 250 };
/** Okabe and Ito's palette, which colour-blind readers can tell apart. */
const SERIES = ["#555555", "#e69f00", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#0072b2"];
const FAINT = { fill: COLOURS.faint };

/** Strategies that differ in their tree, each with its colour. */
const linesOf = (rows: readonly BenchRow[]): BenchRow[] =>
  uniqueBy(
    rows.filter(({ group }) => group === "ladder" || group === "pruning"),
    ({ label }) => label,
  ).slice(0, SERIES.length);

function bars(rows: readonly BenchRow[]): { parts: string[]; height: number } {
  const shareOf = logShares(rows);
  let y = TOP - ROW;
  const parts = rows.flatMap((row, index) => {
    y += index > 0 && rows[index - 1].group !== row.group ? 1.5 * ROW : ROW;
    const colour = SERIES[linesOf(rows).indexOf(row)] ?? COLOURS.accent;
    const width = BARS.width * shareOf(row);
    const paint = row.estimated ? { "fill-opacity": 0.2, stroke: colour, "stroke-dasharray": "4 3" } : undefined;
    return [
      label(BARS.left - 8, y + 12, row.label, { "text-anchor": "end", "font-size": row.label.length > 27 ? 9 : 12 }),
      element("rect", { x: BARS.left, y, width, height: ROW - 6, rx: 2, fill: colour, ...paint }),
      label(BARS.left + width + 6, y + 12, (row.estimated ? "~" : "") + duration(row.seconds), FAINT),
    ];
  });
  return { parts: [label(BARS.left, TOP - 14, "Time, on a log scale", FAINT), ...parts], height: y + ROW - TOP };
}

function depthLines(rows: readonly BenchRow[], height: number): string[] {
  const series = linesOf(rows).map(({ nodesByDepth = [], estimated }) => ({ nodesByDepth, estimated }));
  if (series.length === 0) return [];
  const depths = Math.max(2, series[0].nodesByDepth.length);
  const decades = Math.max(
    1,
    Math.ceil(Math.log10(largest([1, ...series.flatMap(({ nodesByDepth }) => nodesByDepth)]))),
  );
  const x = (depth: number): number => LINES.left + (LINES.width * depth) / (depths - 1);
  const y = (nodes: number): number => TOP + height * (1 - Math.log10(nodes) / decades);
  const grid = range(decades + 1)
    .filter((decade) => decade % Math.ceil(decades / 8) === 0)
    .flatMap((decade) => [
      polyline(
        [0, depths - 1].map((depth) => [x(depth), y(10 ** decade)]),
        { stroke: COLOURS.rule },
      ),
      label(LINES.left - 6, y(10 ** decade) + 4, compact(10 ** decade).replace(/\.0+/, ""), {
        ...FAINT,
        "text-anchor": "end",
      }),
    ]);
  const ticks = range(depths)
    .filter((depth) => depth % 5 === 0)
    .map((depth) => label(x(depth), TOP + height + 16, String(depth), { ...FAINT, "text-anchor": "middle" }));
  const lines = series.map(({ nodesByDepth, estimated }, index) =>
    polyline(
      nodesByDepth.flatMap((nodes, depth) => (nodes > 0 ? [[x(depth), y(nodes)]] : [])),
      { stroke: SERIES[index], "stroke-width": 2, "stroke-dasharray": estimated ? "5 4" : "none" },
    ),
  );
  const axis = label(x((depths - 1) / 2), TOP + height + 34, "moves made", { ...FAINT, "text-anchor": "middle" });
  return [
    label(LINES.left, TOP - 14, "Nodes by depth, in the colours of the bars", FAINT),
    ...grid,
    ...ticks,
    axis,
    ...lines,
  ];
}

export function benchChart(benchmarks: readonly (readonly BenchRow[])[]): string {
  let top = 0;
  const panels = benchmarks.map((rows) => {
    const { parts, height: barsHeight } = bars(rows);
    const height = Math.max(LINES.leastHeight, barsHeight);
    const title = label(24, 30, benchTitle(rows) + symmetryNote(rows[0]), { "font-size": 16, "font-weight": 600 });
    const note = rows.some(({ estimated }) => estimated)
      ? [label(24, TOP + height + 34, "Dashed: estimated, not run to the end", FAINT)]
      : [];
    const panel = element(
      "g",
      { transform: `translate(0 ${top})` },
      title,
      ...parts,
      ...depthLines(rows, height),
      ...note,
    );
    top += Math.ceil(TOP + height + 52);
    return panel;
  });
  return picture("Time by pruning strategy, and nodes by depth", WIDTH, top, panels);
}
