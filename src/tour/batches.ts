// Tours in lexicographic order, a batch at a time. Backtracking on a bitboard finds them in that order. The other
// searches do not, so the tours that go on from one prefix are gathered and sorted, and if they are too many, the
// prefix is made longer.

import { withoutPausing } from "../base/events.js";
import { lazy, range } from "../base/lists.js";
import type { Arena } from "../board/arena.js";
import { obstacleTo } from "../board/obstacle.js";
import { puzzleOf } from "../count/puzzle.js";
import { wholeOf } from "../count/summands.js";
import { isAnchored, termsFor } from "../count/terms.js";
import { completionBatches, onwardMoves } from "../engine/backtrack/completions.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import { Solver } from "../engine/clues/solver.js";
import { cycleGraphOf, forMultipath } from "../engine/multipath/cycle-graph.js";
import { briefCount, everyCycle } from "../engine/multipath/cycles.js";
import type { Workspace } from "../engine/workspace.js";
import type { Constraints } from "../graph/constraints.js";
import { isAboutEnds } from "../graph/constraints.js";
import type { Edge } from "../graph/graph.js";
import type { Instance } from "../graph/term.js";
import { Lift } from "./lift.js";
import { endsFor } from "./solve.js";

/** Tours end to end, each as its vertices. */
export type Batch = Uint16Array;

/** In vertices. A batch is small at first, so that the first tour comes soon. */
const [LEAST_BATCH, MOST_BATCH] = [2 ** 12, 2 ** 23];
/** A search that pauses this often, and for each tour once more, without ending is not worth its wait. */
const MOST_IDLE_PAUSES = 32;

const NODES_TO_COUNT = 50_000;

function sorted(tours: Batch, order: number): Batch {
  const starts = Int32Array.from(range(tours.length / order), (index) => index * order).sort((a, b) => {
    let step = 0;
    while (step < order - 1 && tours[a + step] === tours[b + step]) step++;
    return tours[a + step] - tours[b + step];
  });
  const batch = new Uint16Array(tours.length);
  for (const [index, start] of starts.entries()) batch.set(tours.subarray(start, start + order), index * order);
  return batch;
}

class Lister {
  readonly #whole: Instance;
  #room = LEAST_BATCH;

  constructor(
    readonly arena: Arena,
    readonly workspace: Workspace,
  ) {
    this.#whole = wholeOf(arena, false);
  }

  /** Undefined if they are too many. The prefix must fix their direction. */
  #gathered(constraints: Constraints): Batch | undefined {
    const { graph } = this.arena;
    const { order } = graph;
    const tours = new Uint16Array(Math.max(this.#room, 16 * order));
    let [length, pauses] = [0, 0];
    const isLong = (): boolean => ++pauses > MOST_IDLE_PAUSES + length / order && constraints.prefix.length < order;
    if (constraints.clues.length > 0) {
      const { puzzle, clues } = puzzleOf(graph, constraints);
      for (const path of new Solver(puzzle).paths(clues)) {
        if (path && length + order > tours.length) return undefined;
        if (path) tours.set(path, length);
        length += path?.length ?? 0;
      }
    }
    for (const instance of constraints.clues.length > 0 ? [] : termsFor(graph, this.#whole, constraints)) {
      const cycleGraph = cycleGraphOf(forMultipath(instance).term);
      const lift = lazy(() => new Lift(graph, constraints, instance));
      // A count is far quicker than a long list that is then given up.
      const count =
        this.#room > LEAST_BATCH ? withoutPausing(briefCount(cycleGraph, this.workspace, NODES_TO_COUNT)) : undefined;
      if (count === 0n) continue;
      if (Number(count) * order > tours.length - length) return undefined;
      for (const cycles of everyCycle(cycleGraph, this.workspace)) {
        if (length + (cycles.length / cycleGraph.order) * order > tours.length || isLong()) return undefined;
        for (let at = 0; at < cycles.length; at += cycleGraph.order, length += order)
          lift().write(cycles.subarray(at, at + cycleGraph.order), tours.subarray(length));
      }
    }
    return sorted(tours.subarray(0, length), order);
  }

  *batches(given: Constraints): Generator<Batch> {
    const { arena, workspace } = this;
    const { graph } = arena;
    const { neighbours, successors = neighbours } = graph;
    const isBitboard = graph.order <= MOST_VERTICES && !graph.successors && isAboutEnds(given);
    for (const pending = [given.prefix]; pending.length > 0; ) {
      const prefix = pending.pop() as number[];
      const constraints = { ...given, prefix };
      if (obstacleTo(arena, constraints)) continue;
      if (isBitboard) {
        yield* completionBatches(workspace, { neighbours, ends: endsFor(graph, constraints, prefix[0]) }, prefix);
        continue;
      }
      const isAimless =
        given.kind === "closed" && !isAnchored(constraints) && !graph.successors && given.clues.length === 0;
      const batch = isAimless ? undefined : this.#gathered(constraints);
      if (!batch)
        pending.push(
          ...onwardMoves(successors, prefix)
            .map((next) => [...prefix, next])
            .reverse(),
        );
      this.#room = Math.min(MOST_BATCH, this.#room + 2 * (batch?.length ?? 0));
      yield batch ?? new Uint16Array();
    }
  }
}

/** With `oneWay`, a tour is listed only in the direction that comes first. Some batches are empty. */
export function* batchesOf(
  arena: Arena,
  constraints: Constraints,
  oneWay: boolean,
  workspace: Workspace,
): Generator<Batch> {
  const { order, neighbours } = arena.graph;
  const { kind, prefix, clues } = constraints;
  const lister = new Lister(arena, workspace);
  if (obstacleTo(arena, constraints)) return;
  const starts =
    prefix.length > 0 ? [prefix] : range(kind === "closed" && clues.length === 0 ? 1 : order).map((start) => [start]);
  // A cycle that leaves by its last neighbour comes back by an earlier one.
  const prefixes =
    kind === "closed" && oneWay
      ? onwardMoves(neighbours, starts[0])
          .slice(0, -1)
          .map((next) => [...starts[0], next])
      : starts;
  for (const own of prefixes) {
    const first = own[own.length - 1];
    // So that a cycle is not even searched the other way round, where a term can be told so.
    const earlier =
      kind === "closed" && oneWay && order > MOST_VERTICES && !constraints.invariant
        ? neighbours[own[0]].filter((next) => next < first)
        : [];
    const without = [...constraints.without, ...earlier.map((next): Edge => [own[0], next])];
    for (const batch of lister.batches({ ...constraints, prefix: own, without }))
      yield oneWay ? toursWhere(batch, order, (tour) => tour[order - 1] >= first) : batch;
  }
}

/** In place. */
export function toursWhere(batch: Batch, order: number, isWanted: (tour: Batch) => boolean): Batch {
  let length = 0;
  for (let at = 0; at < batch.length; at += order) {
    if (!isWanted(batch.subarray(at, at + order))) continue;
    batch.copyWithin(length, at, at + order);
    length += order;
  }
  return batch.subarray(0, length);
}
