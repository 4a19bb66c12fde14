// Counts many small graphs in one task. Planning one would take longer than its table of subsets.

import { TourcountError } from "../base/errors.js";
import { withoutPausing } from "../base/events.js";
import { bigSum, leastBy, range, sum } from "../base/lists.js";
import { obstacleTo } from "../board/obstacle.js";
import { backtrackKernel } from "../engine/backtrack/kernel.js";
import type { Rule } from "../engine/backtrack/rules.js";
import { cycleGraphOf } from "../engine/multipath/cycle-graph.js";
import { briefCount } from "../engine/multipath/cycles.js";
import { SUBSETS } from "../engine/subsets/engine.js";
import { countBySubsets, countOnAdjacency } from "../engine/subsets/kernel.js";
import { type Kind, noDemands } from "../graph/demands.js";
import { type Adjacency, edgesOf } from "../graph/graph.js";
import type { Term } from "../graph/term.js";
import type { Job } from "../host/host.js";
import type { Workspace } from "../host/workspace.js";
import { answerOf, formulaOf } from "../measure/formula.js";
import { answerFor } from "../measure/measure.js";
import { type Convention, type ProblemOptions, parseProblem } from "../problem/problem.js";
import { quickGraph6 } from "../read/graph/graph6.js";
import { fieldsOfGraph, labelledGraphOf, summaryOf } from "../read/graph/labelled.js";
import type { NamedGraph } from "../read/graph/named-graph.js";
import type { EngineUsed } from "./plan.js";
import { type CountResult, type Effort, resultOf } from "./result.js";

/** Up to here a table takes a tenth of a millisecond or so, and a larger graph is searched if its tree is as small. */
const MOST_TABLED_VERTICES = 13;
/** With no more edges than this beyond a cycle's own, backtracking is over before another search has begun. */
const MOST_SPARE_EDGES = 14;
const RULES_FOR_FEW_EDGES: Rule[] = ["degree", "forced"];
const MOST_NODES = 100_000;

type Question = Partial<ProblemOptions>;

/** A count that has no constraint. A whole result would take longer to pass between threads than to count. */
type PlainCount = [
  tours: bigint,
  engine: EngineUsed,
  seconds: number,
  vertices: number,
  edges: number,
  digest: string,
  reason?: string,
];

export interface SmallGraphs {
  /** By graph, and then by kind. One that is too hard, or is bad input, has none. */
  counts: (CountResult | PlainCount | undefined)[];
  notes: string[];
}

function countQuickly(term: Term, workspace: Workspace): [bigint, EngineUsed] | undefined {
  const byTable = (mostVertices: number): [bigint, EngineUsed] | undefined =>
    term.order <= mostVertices && !SUBSETS.objectionTo(term) ? [countBySubsets(term, workspace), "subsets"] : undefined;
  if (term.numbering || term.voltages) return undefined;
  const tabled = byTable(MOST_TABLED_VERTICES);
  if (tabled) return tabled;
  const count = withoutPausing(briefCount(cycleGraphOf(term), workspace, MOST_NODES));
  return count === undefined ? byTable(MOST_TABLED_VERTICES + 7) : [count, "multipath"];
}

const effortSince = (start: number): Effort => ({ threads: 1, seconds: (performance.now() - start) / 1000 });

function resultFor(options: ProblemOptions, workspace: Workspace): CountResult | undefined {
  const start = performance.now();
  const problem = parseProblem(options);
  const [formula, requests] = formulaOf(withoutPausing(answerFor(problem, { obstacles: true })));
  const counted = requests.map(({ reduction }) => countQuickly(reduction.term, workspace));
  if (!counted.every((own) => own !== undefined)) return undefined;
  const totals = counted.map(([count]) => count);
  return resultOf(problem.fields, answerOf(formula, totals), counted[0]?.[1] ?? "none", effortSince(start));
}

/** A cycle leaves its start by the earlier of its two neighbours. */
function searchedCycles(neighbours: Adjacency, workspace: Workspace): bigint {
  const kernel = backtrackKernel(workspace, "shipped");
  const start = leastBy(range(neighbours.length), (vertex) => neighbours[vertex].length);
  const ways = neighbours[start];
  return bigSum(
    ways.slice(0, -1).map((way, index) => {
      kernel.enter({ neighbours, ends: ways.slice(index + 1) });
      return kernel.count(RULES_FOR_FEW_EDGES, [start, way]) as bigint;
    }),
  );
}

function countPlainly(neighbours: Adjacency, kind: Kind, workspace: Workspace): [bigint, EngineUsed] | undefined {
  const order = neighbours.length;
  const ends = kind === "closed" ? [] : [range(order)];
  if (order <= MOST_TABLED_VERTICES) return [countOnAdjacency(neighbours, ends, workspace), "subsets"];
  if (kind === "closed" && sum(neighbours.map(({ length }) => length)) / 2 <= order + MOST_SPARE_EDGES)
    return [searchedCycles(neighbours, workspace), "backtrack"];
  return countQuickly({ order, edges: edgesOf(neighbours), ends }, workspace);
}

/** The commonest question of all. It counts as `resultFor` would, without making a problem. */
function plainCount(named: NamedGraph, kind: Kind, workspace: Workspace): PlainCount | undefined {
  const start = performance.now();
  const counted = countPlainly(named.neighbours, kind, workspace);
  if (!counted) return undefined;
  const [tours, engine] = counted;
  const { vertices, edges, digest } = summaryOf(named);
  const reason = tours === 0n ? obstacleTo(labelledGraphOf(named), noDemands(kind))?.text : undefined;
  return [tours, engine, effortSince(start).seconds, vertices, edges, digest, reason];
}

export function asResult(counted: CountResult | PlainCount, kind: Kind, { undirected }: Question): CountResult {
  if (!Array.isArray(counted)) return counted;
  const [tours, engine, seconds, vertices, edges, digest, reason] = counted;
  const convention: Convention = kind === "open" && !undirected ? "directed" : "undirected";
  const count = convention === "directed" ? 2n * tours : tours;
  const fields = Object.assign(fieldsOfGraph({ vertices, edges, digest }), { kind, convention, strict: false });
  return resultOf(fields, reason ? { count, reason } : { count }, engine, { threads: 1, seconds });
}

export const SMALL_GRAPHS_JOB: Job<{ texts: string[]; kinds: Kind[]; options: Question }, SmallGraphs> = {
  name: "small graphs",
  perform({ texts, kinds, options }, { workspace }) {
    const notes = new Set<string>();
    const onNote = (note: string): unknown => notes.add(note);
    const isPlain = Object.entries(options).every(
      ([key, value]) => value === undefined || key === "kind" || key === "undirected",
    );
    const attempt = (text: string, kind: Kind): CountResult | PlainCount | undefined => {
      const named = isPlain && quickGraph6(text);
      if (named && named.names.length >= 3) return plainCount(named, kind, workspace);
      try {
        return resultFor({ ...options, board: `${text}\n`, graph: "graph6", kind, onNote }, workspace);
      } catch (error) {
        // The usual route meets it again, in its turn.
        if (error instanceof TourcountError) return undefined;
        throw error;
      }
    };
    const counts: SmallGraphs["counts"] = [];
    for (const text of texts) for (const kind of kinds) counts.push(attempt(text, kind));
    return { counts, notes: [...notes] };
  },
};
