// Looks for one tour in two ways by turns. Warnsdorff's rule with rotations is quickest where tours are many,
// and the multi-path search where they are few or none.

import type { Pausable } from "../base/events.js";
import { leastBy, range } from "../base/lists.js";
import type { Arena } from "../board/arena.js";
import { obstacleTo } from "../board/obstacle.js";
import { puzzleOf, withoutPlainClues } from "../count/puzzle.js";
import { wholeOf } from "../count/summands.js";
import { termsFor } from "../count/terms.js";
import { someSolution } from "../engine/clues/part.js";
import type { CycleGraph } from "../engine/multipath/cycle-graph.js";
import { cycleGraphOf, forMultipath } from "../engine/multipath/cycle-graph.js";
import { someCycle } from "../engine/multipath/cycles.js";
import { MOST_MULTIPATH_VERTICES } from "../engine/multipath/kernel.js";
import type { Workspace } from "../engine/workspace.js";
import type { Constraints } from "../graph/constraints.js";
import { breachOf, isAboutEnds, unconstrained } from "../graph/constraints.js";
import { adjacencyOf, keyOfMove, movesAlong } from "../graph/graph.js";
import type { Instance } from "../graph/term.js";
import { hasParallelEdges } from "../graph/term.js";
import { Lift } from "./lift.js";
import { solve } from "./solve.js";

type Search = Pausable<number[] | undefined>;

/** In steps of the first search, before any other begins. Most tours are found by then. */
const HEAD_START = 12;
const TURN_MS = 10;

/** The first answer of any search, each of which is complete. */
function* firstOf(searches: Search[]): Search {
  const spent = searches.map(() => 0);
  try {
    for (let step = 0; ; step++) {
      const turn =
        step < HEAD_START ? 0 : leastBy(range(searches.length), (index) => Math.floor(spent[index] / TURN_MS));
      const start = performance.now();
      const { done, value } = searches[turn].next();
      if (done) return value;
      spent[turn] += performance.now() - start;
      yield;
    }
  } finally {
    for (const search of searches) search.return(undefined);
  }
}

/** Warnsdorff's rule on a term's own cycle graph, which must be simple. */
function* walkedCycle({ order, edges }: CycleGraph): Search {
  const neighbours = adjacencyOf(order, edges);
  const cycle = yield* solve({ order, neighbours }, unconstrained("closed"));
  const numbers = new Map(edges.map((edge, index) => [keyOfMove(edge), index]));
  return cycle && movesAlong([...cycle, cycle[0]]).map((move) => numbers.get(keyOfMove(move)) as number);
}

function* tourOfTerms(
  { graph }: Arena,
  whole: Instance,
  constraints: Constraints,
  workspace: Workspace,
  mayWalk: boolean,
): Search {
  function* tourOf(instance: Instance): Search {
    const cycleGraph = cycleGraphOf(forMultipath(instance).term);
    const isSimple = !instance.term.twisted && !hasParallelEdges(instance.term);
    const fits = cycleGraph.order <= MOST_MULTIPATH_VERTICES;
    function* grown(): Search {
      const links = yield* someCycle(cycleGraph, workspace);
      return links && Array.from(links);
    }
    const walks = isSimple && (mayWalk || !fits) ? [walkedCycle(cycleGraph)] : [];
    const links = yield* firstOf(fits || !isSimple ? [grown(), ...walks] : walks);
    return links && new Lift(graph, constraints, instance).pathOf(links);
  }
  yield;
  return yield* anyOf(termsFor(graph, whole, constraints).map(tourOf));
}

/** The first tour of any search, each of which covers some of the tours. */
function* anyOf(searches: Search[]): Search {
  for (const open = [...searches]; open.length > 0; ) {
    const search = open.shift() as Search;
    const { done, value } = search.next();
    if (done && value) return value;
    if (!done) open.push(search);
    yield;
  }
  return undefined;
}

/** A term knows of --strict only if an end is fixed, so each start is tried. */
function* strictTour(
  arena: Arena,
  whole: Instance,
  constraints: Constraints,
  workspace: Workspace,
  mayWalk: boolean,
): Search {
  const { graph } = arena;
  const path = yield* tourOfTerms(arena, whole, constraints, workspace, mayWalk);
  if (!path || !breachOf(graph, constraints, path)) return path;
  for (const start of new Set([path[0], ...range(graph.order)])) {
    const own = { ...constraints, prefix: [start] };
    const tour = !obstacleTo(arena, own) && (yield* tourOfTerms(arena, whole, own, workspace, mayWalk));
    if (tour) return tour;
  }
  return undefined;
}

/** A tour, or undefined once every possibility is exhausted. `draft` is a tour with the wrong end. */
export function* seek(arena: Arena, given: Constraints, workspace: Workspace, draft?: readonly number[]): Search {
  const { graph } = arena;
  const constraints = withoutPlainClues(graph, given);
  if (constraints.clues.length > 0) {
    const { puzzle, clues } = puzzleOf(graph, constraints);
    return yield* someSolution(puzzle, clues);
  }
  const isPlain = isAboutEnds(constraints) && !graph.successors;
  function* byTerms(): Search {
    return yield* strictTour(arena, wholeOf(arena, false), constraints, workspace, !isPlain);
  }
  if (!isPlain) return yield* byTerms();
  const walk = solve(graph, constraints, draft);
  return yield* graph.order + 3 > MOST_MULTIPATH_VERTICES ? walk : firstOf([walk, byTerms()]);
}
