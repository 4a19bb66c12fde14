// Counts many small graphs in one task. Planning one would take longer than its table of subsets.

import { TourcountError } from "../base/errors.js";
import { withoutPausing } from "../base/events.js";
import { bigSum, leastBy, range, sum } from "../base/lists.js";
import { obstacleTo } from "../board/obstacle.js";
import { backtrackKernel } from "../engine/backtrack/kernel.js";
import { DEFAULT_RULES } from "../engine/backtrack/rules.js";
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
import { labelledGraphOf } from "../read/graph/labelled.js";
import type { NamedGraph } from "../read/graph/named-graph.js";
import type { EngineUsed } from "./plan.js";
import { type CountResult, type Effort, resultOf } from "./result.js";

/** Up to here a table takes a tenth of a millisecond or so, and a larger graph is searched if its tree is as small. */
const MOST_TABLED_VERTICES = 13;
/** With no more edges than this beyond a cycle's own, backtracking is over before another search has begun. */
const MOST_SPARE_EDGES = 14;
const MOST_NODES = 100_000;

export interface SmallGraphs {
  /** By graph and kind. One that is too hard, or is bad input, has none. */
  results: (CountResult | undefined)[][];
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
      return kernel.count(DEFAULT_RULES, [start, way]) as bigint;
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

/** The commonest question of all, which has no constraint. It counts as `resultFor` would, without making a problem. */
function plainResult(
  named: NamedGraph,
  kind: Kind,
  convention: Convention,
  workspace: Workspace,
): CountResult | undefined {
  const start = performance.now();
  const [tours, engine] = countPlainly(named.neighbours, kind, workspace) ?? [];
  if (tours === undefined || !engine) return undefined;
  const labelled = labelledGraphOf(named);
  const count = convention === "directed" ? 2n * tours : tours;
  const { board, piece, topology, holes, graph } = labelled.fields;
  const reason = count === 0n && obstacleTo(labelled, noDemands(kind))?.text;
  const fields = { board, piece, topology, holes, graph, kind, convention, strict: false };
  return resultOf(fields, reason ? { count, reason } : { count }, engine, effortSince(start));
}

export const SMALL_GRAPHS_JOB: Job<{ texts: string[]; kinds: Kind[]; options: Partial<ProblemOptions> }, SmallGraphs> =
  {
    name: "small graphs",
    perform({ texts, kinds, options }, { workspace }) {
      const notes = new Set<string>();
      const onNote = (note: string): unknown => notes.add(note);
      const isPlain = Object.entries(options).every(
        ([key, value]) => value === undefined || key === "kind" || key === "undirected",
      );
      const attempt = (text: string, kind: Kind): CountResult | undefined => {
        const named = isPlain && quickGraph6(text);
        const convention = kind === "open" && !options.undirected ? "directed" : "undirected";
        if (named && named.names.length >= 3) return plainResult(named, kind, convention, workspace);
        try {
          return resultFor({ ...options, board: `${text}\n`, graph: "graph6", kind, onNote }, workspace);
        } catch (error) {
          // The usual route meets it again, in its turn.
          if (error instanceof TourcountError) return undefined;
          throw error;
        }
      };
      return { results: texts.map((text) => kinds.map((kind) => attempt(text, kind))), notes: [...notes] };
    },
  };
