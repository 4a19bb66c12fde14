// Recomputes published counts, on each engine that reaches them, and compares.

import { isDeepStrictEqual } from "node:util";
import { badInput, isOverLimit, quote } from "../base/errors.js";
import { smallest } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { OptionsOf } from "../base/options.js";
import { checkedOptions, choice, isText, listener, listOf, option } from "../base/options.js";
import { PROGRESS_OPTIONS } from "../base/progress.js";
import { isRange, looksLikeSize, parseRange, parseSize } from "../board/size.js";
import { ENGINE_NAMES } from "../engine/engines.js";
import { RESOURCE_OPTIONS } from "../host/local-host.js";
import { resourcesFor } from "../node/host/resources.js";
import { NODE_RUNTIME } from "../node/runtime.js";
import { parseProblem } from "../problem/problem.js";
import type { Comparison } from "../render/rows.js";
import { countOn } from "../run/count.js";
import type { CountResult } from "../run/result.js";
import { namedGraph } from "./graphs.js";
import { LEVELS, type Level, optionsOf, type PublishedRow, publishedRows } from "./published.js";

const REPRODUCE_OPTIONS = {
  ...RESOURCE_OPTIONS,
  ...PROGRESS_OPTIONS,
  /** Boards ("8x8", "3x4..30") and sources ("A070030"). A row is taken if it matches any. */
  filters: option<readonly string[]>("a list of boards or sources", listOf(isText)),
  /** Default: "quick", or "standard" with filters. */
  level: choice(LEVELS),
  /** Called with each comparison as soon as it is made. */
  onResult: listener<Comparison>(),
};

export type ReproduceOptions = OptionsOf<typeof REPRODUCE_OPTIONS>;

const HEADLINES = ["5x5 --open", "3x10 --closed", "3x12 --closed", "5x6 --closed", "6x6 --closed"];

function matcherFor(filter: string, rows: PublishedRow[]): (row: PublishedRow) => boolean {
  const sizes = !looksLikeSize(filter) ? [] : isRange(filter) ? parseRange(filter).sizes : [parseSize(filter)];
  const boards = new Set(sizes.flatMap((sides) => [sides.join("x"), sides.toReversed().join("x")]));
  const matches = ({ board, source }: PublishedRow): boolean =>
    boards.size > 0
      ? boards.has(board)
      : `${source} ${namedGraph(board) ? board : ""}`.toLowerCase().includes(filter.toLowerCase());
  if (!rows.some(matches))
    throw badInput(
      `no published count matches ${quote(filter)}: give a board such as 8x8, or a source such as A070030`,
    );
  return matches;
}

/** The first level that counts a row, by its place. */
const depthOf = ({ levels }: PublishedRow): number =>
  smallest(Object.values(levels).map((level) => (level ? LEVELS.indexOf(level) : LEVELS.length)));

async function compare(row: PublishedRow, level: Level, options: ReproduceOptions): Promise<Comparison> {
  const { flags, source, published, publishedByWeight, levels } = row;
  const problem = optionsOf(row.board, flags);
  const base = {
    ...parseProblem(problem).fields,
    ...(problem.graph && { graphName: row.board }),
    flags,
    source,
    published,
    ...(publishedByWeight && { publishedByWeight }),
  };
  const skip = (skipped: string): Comparison => ({ ...base, count: null, ok: null, engines: [], seconds: 0, skipped });
  const engines = ENGINE_NAMES.filter((engine) =>
    LEVELS.slice(0, LEVELS.indexOf(level) + 1).includes(levels[engine] as Level),
  );
  if (engines.length === 0)
    return skip(LEVELS[depthOf(row)] ? `needs ${mention("level", LEVELS[depthOf(row)])}` : "out of reach");

  const start = performance.now();
  const results: CountResult[] = [];
  const agrees = ({ count, byWeight }: CountResult): boolean =>
    count === published && isDeepStrictEqual(byWeight, publishedByWeight);
  try {
    for (const engine of engines) results.push(await countOn(NODE_RUNTIME, { ...options, ...problem, engine }));
  } catch (error) {
    if (!isOverLimit(error)) throw error;
    if (results.every(agrees)) return skip(error.message);
  }
  const { count, byWeight } = results.find((own) => !agrees(own)) ?? results[0];
  const seconds = (performance.now() - start) / 1000;
  return { ...base, count, ...(byWeight && { byWeight }), ok: results.every(agrees), engines, seconds };
}

export async function reproduce(options: ReproduceOptions = {}): Promise<Comparison[]> {
  const { filters = [] } = checkedOptions("reproduce", REPRODUCE_OPTIONS, options);
  const level = options.level ?? (filters.length > 0 ? "standard" : "quick");
  resourcesFor(options);
  const all = publishedRows();
  const matchers = filters.map((filter) => matcherFor(filter, all));
  const rows = all.filter((row) => matchers.length === 0 || matchers.some((matches) => matches(row)));
  const headlines = HEADLINES.flatMap((name) => rows.find(({ board, flags }) => `${board} ${flags}` === name) ?? []);

  const comparisons: Comparison[] = [];
  for (const row of new Set([...headlines, ...rows.toSorted((a, b) => depthOf(a) - depthOf(b))])) {
    comparisons.push(await compare(row, level, options));
    options.onResult?.(comparisons[comparisons.length - 1]);
  }
  return comparisons;
}
