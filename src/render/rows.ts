// The rows that `bench` and `reproduce` make, and that this folder prints.

import type { Rule } from "../engine/backtrack/rules.js";
import type { EngineName } from "../engine/engines.js";
import type { WeightCount } from "../measure/formula.js";
import type { ProblemFields } from "../problem/problem.js";

export interface Tree {
  nodes: number;
  /** Indexed by the number of moves made. */
  nodesByDepth: number[];
  /** The branches that each rule closed. */
  cuts: Record<Rule, number>;
}

export interface Timing {
  /** Null in an estimate. */
  count: bigint | null;
  /** The median. */
  seconds: number;
  /** The relative margin of error, at 95%; null if there was one run or none. */
  margin: number | null;
  /** Whether the run would outlast the time limit, so that its time and its tree are estimates. */
  estimated: boolean;
}

export interface BenchRow extends ProblemFields, Timing, Partial<Tree> {
  group: "ladder" | "variations" | "pruning" | "multipath" | "threads" | "engines";
  label: string;
  engine: EngineName;
  /** Null but for backtracking. */
  pruning: string | null;
  symmetry: boolean;
  threads: number;
  nodesPerSecond?: number;
  /** Over the first row of its group; among the variations, over the default. */
  speedUp: number;
}

export interface Comparison extends ProblemFields {
  /** Of a row that is about a graph. */
  graphName?: string;
  /** The flags that make `tourcount count` count this. */
  flags: string;
  source: string;
  published: bigint;
  /** Null if the row was skipped. */
  count: bigint | null;
  /** Of a count by weight. */
  publishedByWeight?: WeightCount[];
  byWeight?: WeightCount[];
  ok: boolean | null;
  engines: EngineName[];
  seconds: number;
  /** Why the row was skipped. */
  skipped?: string;
}
