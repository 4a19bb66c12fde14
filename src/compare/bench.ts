// What each pruning rule, each thread and each engine is worth on one problem.

import { setImmediate } from "node:timers/promises";
import type { BoardOptions } from "../board/board.js";
import { requireAtMost } from "../board/graph.js";
import type { Kind } from "../board/route.js";
import { MOST_VERTICES } from "../count/backtrack/kernel.js";
import { DEFAULT_RULES, type Pruning, parsePruning, printPruning, RULES, type Rule } from "../count/backtrack/rules.js";
import { type Engine, makePlan, type Plan } from "../count/plan.js";
import { type ProblemFields, parseProblem } from "../count/problem.js";
import { mismatch, seconds, withinLimits } from "../errors.js";
import { range } from "../lists.js";
import { resourcesFor } from "../run/context.js";
import { type Timing, timePlan, timeStrategy } from "./timing.js";
import { Strategy, type Tree } from "./tree.js";

export interface BenchOptions extends BoardOptions {
  kind: Kind;
  /** Sets of rules to compare, in place of the ladder. */
  pruning?: readonly Pruning[];
  /** Default: true. */
  symmetry?: boolean;
  /** Numbers of threads to compare. */
  threads?: readonly number[];
  /** Seconds for one run of one row. Default: 2, or 30 for a row of the threads table. */
  timeLimit?: number;
  signal?: AbortSignal;
  onResult?(row: BenchRow): void;
}

export interface BenchRow extends ProblemFields, Timing, Partial<Tree> {
  group: "ladder" | "variations" | "pruning" | "threads" | "engines";
  label: string;
  engine: Engine;
  /** Null for the frontier engine. */
  pruning: string | null;
  symmetry: boolean;
  threads: number;
  nodesPerSecond?: number;
  /** Over the first row of its group; among the variations, over the default. */
  speedUp: number;
}

interface Entry {
  group: BenchRow["group"];
  label: string;
  rules: Rule[];
  symmetry: boolean;
}

const DEFAULT_TIME_LIMIT = 2;
const DEFAULT_THREADS_TIME_LIMIT = 30;

function entriesFor({ pruning, symmetry = true }: BenchOptions): Entry[] {
  if (pruning?.length) {
    return pruning
      .map((set) => parsePruning(set))
      .map((rules) => ({ group: "pruning", label: printPruning(rules), rules, symmetry }));
  }
  const ladder = range(DEFAULT_RULES.length + 1).map((length) => DEFAULT_RULES.slice(0, length));
  const toggled = (rule: Rule): Rule[] => RULES.filter((other) => DEFAULT_RULES.includes(other) !== (other === rule));
  const variation = (label: string, rules: readonly Rule[], withSymmetry = symmetry): Entry => ({
    group: "variations",
    label,
    rules: [...rules],
    symmetry: withSymmetry,
  });
  return [
    ...ladder.map(
      (rules): Entry => ({ group: "ladder", label: rules.length ? `+ ${rules.at(-1)}` : "none", rules, symmetry }),
    ),
    variation("default", DEFAULT_RULES),
    ...RULES.map((rule) => variation(`${DEFAULT_RULES.includes(rule) ? "without" : "with"} ${rule}`, toggled(rule))),
    ...(symmetry ? [variation("without symmetry", DEFAULT_RULES, false)] : []),
  ];
}

export async function benchmark(options: BenchOptions): Promise<BenchRow[]> {
  const { board, kind, piece, topology, holes, signal, symmetry = true } = options;
  const problem = parseProblem({ board, kind, piece, topology, holes });
  requireAtMost(problem.graph.board, MOST_VERTICES, "bench");
  const limit = seconds("--time-limit", options.timeLimit ?? DEFAULT_TIME_LIMIT);
  const threadCounts = (options.threads ?? []).map((threads) => resourcesFor({ threads }).threads);
  const entries = entriesFor(options);
  // A quick proof of zero would leave nothing to measure.
  const planOn = (engine: Engine, withSymmetry: boolean): Plan =>
    makePlan(problem, { engine, symmetry: withSymmetry }, { ignoreObstacles: true });

  const rows: BenchRow[] = [];
  function add(row: Omit<BenchRow, keyof ProblemFields | "speedUp">): void {
    const rival = rows.find(({ count }) => count !== null && row.count !== null && count !== row.count);
    if (rival)
      throw mismatch(`the counts disagree: ${rival.count} for "${rival.label}", but ${row.count} for "${row.label}"`);
    const first = rows.find(({ group }) => group === row.group) ?? row;
    rows.push({ ...problem.fields, ...row, speedUp: first.seconds / row.seconds });
    options.onResult?.(rows[rows.length - 1]);
  }

  const measured = new Map<string, Timing & Tree>();
  for (const { rules, ...entry } of entries) {
    await setImmediate();
    signal?.throwIfAborted();
    const key = `${rules} ${entry.symmetry}`;
    const result =
      measured.get(key) ??
      (await timeStrategy(
        new Strategy(planOn("backtrack", entry.symmetry), rules, problem.graph.cells.length),
        limit,
        signal,
      ));
    measured.set(key, result);
    add({
      ...entry,
      engine: "backtrack",
      pruning: printPruning(rules),
      threads: 1,
      ...result,
      nodesPerSecond: result.nodes / result.seconds,
    });
  }

  const pruning = printPruning(parsePruning(options.pruning?.at(-1)));
  for (const threads of threadCounts) {
    const timing = await timePlan(planOn("backtrack", symmetry), options.timeLimit ?? DEFAULT_THREADS_TIME_LIMIT, {
      threads,
      pruning,
      signal,
    });
    add({
      group: "threads",
      label: `${threads} thread${threads > 1 ? "s" : ""}`,
      engine: "backtrack",
      pruning,
      symmetry,
      threads,
      ...timing,
    });
  }

  const sweep = options.pruning?.length ? undefined : withinLimits(() => planOn("frontier", symmetry));
  const searched = rows.find(({ label }) => label === "default");
  if (sweep && searched) {
    const { speedUp: _, ...row } = searched;
    add({ ...row, group: "engines", label: "backtrack" });
    const timing = await timePlan(sweep, limit, { threads: 1, signal });
    add({ group: "engines", label: "frontier", engine: "frontier", pruning: null, symmetry, threads: 1, ...timing });
  }
  return rows;
}
