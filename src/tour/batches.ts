// Tours in lexicographic order, a batch at a time. Backtracking on a bitboard finds them in that order. The other
// searches do not, so the tours that go on from one prefix are gathered and sorted, and if they are too many, the
// prefix is made longer.

import { withoutPausing } from "../base/events.js";
import { lazy, range } from "../base/lists.js";
import type { LabelledGraph } from "../board/labelled-graph.js";
import { obstacleTo } from "../board/obstacle.js";
import { completionBatches, onwardMoves } from "../engine/backtrack/completions.js";
import { MOST_VERTICES } from "../engine/backtrack/kernel.js";
import { Solver } from "../engine/clues/solver.js";
import { cycleGraphOf, forMultipath } from "../engine/multipath/cycle-graph.js";
import { briefCount, everyCycle } from "../engine/multipath/cycles.js";
import type { Demands } from "../graph/demands.js";
import { areAboutEnds, areAboutSteps, fixesDirection, noDemands } from "../graph/demands.js";
import type { Edge } from "../graph/graph.js";
import { Lift } from "../graph/lift.js";
import type { Reduction } from "../graph/term.js";
import type { Workspace } from "../host/workspace.js";
import { termsFor, wholeOf } from "../problem/reductions.js";
import { endsFor } from "./find/restarts.js";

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
  readonly #whole: Reduction;
  #room = LEAST_BATCH;

  constructor(
    readonly graph: LabelledGraph,
    readonly workspace: Workspace,
  ) {
    this.#whole = wholeOf(graph, noDemands("open"));
  }

  /** Undefined if they are too many. The prefix must fix their direction. */
  #gathered(demands: Demands): Batch | undefined {
    const { order } = this.graph;
    const tours = new Uint16Array(Math.max(this.#room, 16 * order));
    let [length, pauses] = [0, 0];
    const isLong = (): boolean => ++pauses > MOST_IDLE_PAUSES + length / order && demands.prefix.length < order;
    for (const reduction of termsFor({ ...this.#whole, demands })) {
      if (reduction.term.numbering) {
        for (const path of new Solver(reduction.term).paths()) {
          if (path && length + order > tours.length) return undefined;
          if (path) tours.set(path, length);
          length += path?.length ?? 0;
        }
        continue;
      }
      const cycleGraph = cycleGraphOf(forMultipath(reduction).term);
      const lift = lazy(() => new Lift(reduction));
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

  *batches(given: Demands): Generator<Batch> {
    const { graph, workspace } = this;
    const { neighbours, successors = neighbours } = graph;
    const isBitboard = graph.order <= MOST_VERTICES && !graph.successors && areAboutEnds(given);
    for (const pending = [given.prefix]; pending.length > 0; ) {
      const prefix = pending.pop() as number[];
      const demands = { ...given, prefix };
      if (obstacleTo(graph, demands)) continue;
      if (isBitboard) {
        yield* completionBatches(workspace, { neighbours, ends: endsFor(graph, demands, prefix[0]) }, prefix);
        continue;
      }
      const goesBothWays = given.kind === "closed" && !fixesDirection(demands) && !graph.successors;
      const batch = goesBothWays ? undefined : this.#gathered(demands);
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
  graph: LabelledGraph,
  demands: Demands,
  oneWay: boolean,
  workspace: Workspace,
): Generator<Batch> {
  const { order, neighbours } = graph;
  const { kind, prefix } = demands;
  const lister = new Lister(graph, workspace);
  if (obstacleTo(graph, demands)) return;
  const starts =
    prefix.length > 0
      ? [prefix]
      : range(kind === "closed" && !areAboutSteps(demands) ? 1 : order).map((start) => [start]);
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
      kind === "closed" && oneWay && order > MOST_VERTICES && !demands.symmetry
        ? neighbours[own[0]].filter((next) => next < first)
        : [];
    const barred = [...demands.barred, ...earlier.map((next): Edge => [own[0], next])];
    for (const batch of lister.batches({ ...demands, prefix: own, barred }))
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
