// Counts many small graphs in one task. Planning one would take longer than its table of subsets.

import { VERSION } from "#embedded/version";
import { TourcountError } from "../base/errors.js";
import { withoutPausing } from "../base/events.js";
import { range } from "../base/lists.js";
import { arenaOfGraph } from "../board/graph-arena.js";
import { obstacleTo } from "../board/obstacle.js";
import { countBySubsets, countOnAdjacency, subsetsPartOf } from "../engine/backtrack/subsets.js";
import type { Job } from "../engine/host.js";
import { cycleGraphOf } from "../engine/multipath/cycle-graph.js";
import { briefCount } from "../engine/multipath/cycles.js";
import type { Workspace } from "../engine/workspace.js";
import type { Kind } from "../graph/constraints.js";
import { unconstrained } from "../graph/constraints.js";
import { quickGraph6 } from "../graph/formats/graph6.js";
import type { NamedGraph } from "../graph/formats/named-graph.js";
import type { Term } from "../graph/term.js";
import type { Convention } from "./problem.js";
import { type ProblemOptions, parseProblem, problemInWords } from "./problem.js";
import type { Outline } from "./result.js";
import { type CountResult, resultOf } from "./result.js";
import { sumFor } from "./summands.js";

/** Up to here a table takes a tenth of a millisecond or so, and a larger graph is searched if its tree is as small. */
const MOST_TABLED_VERTICES = 13;
const MOST_PLAIN_LENGTH = 2 + Math.ceil((MOST_TABLED_VERTICES * (MOST_TABLED_VERTICES - 1)) / 12);
const MOST_NODES = 100_000;

export interface SmallGraphs {
  /** By graph and kind. One that is too hard, or is bad input, has none. */
  results: (CountResult | undefined)[][];
  notes: string[];
}

function countQuickly(term: Term, workspace: Workspace): bigint | undefined {
  if (term.order <= MOST_TABLED_VERTICES && subsetsPartOf(term)) return countBySubsets(term, workspace);
  const count = withoutPausing(briefCount(cycleGraphOf(term), workspace, MOST_NODES));
  return (
    count ??
    (term.order <= MOST_TABLED_VERTICES + 7 && subsetsPartOf(term) ? countBySubsets(term, workspace) : undefined)
  );
}

function resultFor(options: ProblemOptions, workspace: Workspace): CountResult | undefined {
  const start = performance.now();
  const problem = parseProblem(options);
  const { summands, puzzles = [], ...rest } = sumFor(problem, { symmetry: false, obstacles: true });
  if (puzzles.length > 0) return undefined;
  const totals = summands.map(({ term }) => countQuickly(term, workspace));
  if (!totals.every((total) => total !== undefined)) return undefined;
  const engine = problem.arena.graph.order <= MOST_TABLED_VERTICES ? "backtrack" : "multipath";
  const startGrid = problem.byStart ? problem.arena.grid : undefined;
  const outline: Outline = { problem: problem.fields, engine, parts: summands, ...rest, startGrid };
  return resultOf(outline, totals, { threads: 1, seconds: (performance.now() - start) / 1000 });
}

/** The commonest question of all, with no constraint, on a graph that has a table. It gives what `resultFor` would. */
function plainResult(named: NamedGraph, kind: Kind, convention: Convention, workspace: Workspace): CountResult {
  const start = performance.now();
  const arena = arenaOfGraph(named);
  const tours = countOnAdjacency(named.neighbours, kind === "closed" ? [] : [range(named.names.length)], workspace);
  const count = convention === "directed" ? 2n * tours : tours;
  const { board, piece, topology, holes, graph } = arena.fields;
  const result: CountResult = {
    board,
    piece,
    topology,
    holes,
    graph,
    kind,
    convention,
    strict: false,
    count,
    description: "",
    engine: "backtrack",
    threads: 1,
    seconds: 0,
    version: VERSION,
  };
  const reason = count === 0n && obstacleTo(arena, unconstrained(kind))?.text;
  if (reason) result.reason = reason;
  result.description = problemInWords(result, count);
  result.seconds = (performance.now() - start) / 1000;
  return result;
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
        const named = isPlain && text.length < MOST_PLAIN_LENGTH && quickGraph6(text);
        if (named && named.names.length >= 3)
          return plainResult(
            named,
            kind,
            kind === "open" && !options.undirected ? "directed" : "undirected",
            workspace,
          );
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
