// Draws the links of one half, given its state at the seam. Going backwards, each step picks one of the states that
// lead there, in proportion to its count, so that every way to build the half is as likely as any other, or has a number of its own.

import { mismatch } from "../../../base/errors.js";
import { groupBy, lazy } from "../../../base/lists.js";
import { RandomStream } from "../../../base/random.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import type { Outcome } from "../kernel/job.js";
import { withKernel } from "../kernel/job.js";
import type { FrontierKernel } from "../kernel/kernel.js";
import type { KernelSettings } from "../kernel/request.js";
import { compareStates, degreeAt, matesOf, rankOf, type State } from "../kernel/state.js";
import type { HalfSweep } from "../model/half.js";
import { halfSweep, settlingEarly } from "../model/half.js";
import type { Move } from "../model/hub-graph.js";
import { hubGraphOf, linksByMove } from "../model/hub-graph.js";
import { Labelling } from "../model/labels.js";
import type { Choice, Step } from "../model/steps.js";
import { choicesFor, narrowed, profileOf } from "../model/steps.js";

/** Tables are all kept while that takes less than this. Past it, half the way is swept again for each one kept. */
const KEPT_BYTES = 2 ** 26;

/** A half's state at the seam, by vertices and counters, and the number of the tour that it is for. */
export interface SeamState {
  tour: number;
  degrees: Map<number, number>;
  mates: Map<number, number>;
  /** In a count by weight: its score and labels, and which of its ways is wanted. */
  weighed?: { score: bigint; labels: Map<number, number>; way: bigint };
}

export function seamStateOf({ profile, rank }: State, kept: number[], keptVertices: number, tour: number): SeamState {
  const degrees = new Map(kept.map((node, slot) => [node, degreeAt(profile, slot)]));
  const ends = kept.slice(0, keptVertices).filter((vertex) => degrees.get(vertex) === 1);
  return { tour, degrees, mates: matesOf(ends, rank) };
}

export interface TraceTask {
  term: Term;
  moves: Move[];
  seam: number[];
  states: SeamState[];
  /** Whether to sweep anew for each state, with its degrees fixed, which makes a shallow half's tables tiny. */
  isOneByOne: boolean;
  seed: number;
  side: number;
  settings: KernelSettings;
}

interface Trail extends Omit<State, "count"> {
  links: number[];
  pick(states: State[]): State;
}

/** Picks, step after step, the states of the way that has this number. */
function pickerOfWay(way: bigint): Trail["pick"] {
  let rest = way;
  return (states) =>
    states.sort(compareStates).find(({ count }) => {
      if (rest < count) return true;
      rest -= count;
      return false;
    }) as State;
}

function traceBack(
  kernel: FrontierKernel,
  steps: Step[],
  choicesAt: (round: number) => Choice[],
  trails: Trail[],
): void {
  const bottom = kernel.top;
  const addresses = steps.map((step) => kernel.pushStep(step));
  const start = kernel.top;
  kernel.pushEmptyState();
  const kept = [{ round: 0, table: start, end: kernel.top }];
  for (let reached = steps.length; reached > 0; ) {
    const { round, table, end } = kept[kept.length - 1];
    if (round < reached - 1) {
      const leap =
        (end - table) * (reached - round) < KEPT_BYTES && end - start < KEPT_BYTES ? 1 : (reached - round) >> 1;
      const copy = kernel.pushCopy(table, end);
      for (const address of addresses.slice(round, round + leap)) kernel.advance(copy, address);
      kept.push({ round: round + leap, table: copy, end: kernel.top });
      continue;
    }
    const choices = choicesAt(round);
    kernel.predecessors(table, end, addresses[round], trails).forEach((states, index) => {
      const trail = trails[index];
      const state = states.length > 0 && trail.pick(states);
      if (!state) throw mismatch("a tour that was counted cannot be traced back");
      const { profile, rank, tag } = state;
      const added = trail.profile - (profile & ~steps[round].retired);
      trail.links.push(...(choices.find((choice) => choice.added === added) as Choice).links);
      Object.assign(trail, { profile, rank, tag });
    });
    kept.pop();
    kernel.drop(table);
    reached--;
  }
  kernel.drop(bottom);
}

/** The links of each state's half. */
export const TRACE_JOB: Job<TraceTask, Outcome<number[][]>> = {
  name: "trace",
  perform({ term, moves, seam, states, isOneByOne, seed, side, settings }, { workspace }) {
    const graph = hubGraphOf(term);
    const labellingOf = (own: HalfSweep): Labelling | undefined =>
      term.weights && new Labelling(graph, own.moves, own.slots);
    const early = isOneByOne ? settlingEarly(graph, moves) : undefined;
    const half = early && labellingOf(early)?.fits !== false ? early : (halfSweep(graph, moves, seam) as HalfSweep);
    const labelling = labellingOf(half);
    const steps = labelling?.weighed(half.steps) ?? half.steps;
    const byMove = linksByMove(graph, half.moves);
    const choices = half.moves.map((move, round) =>
      lazy(() => choicesFor(graph, move, byMove[round], half.slots).flat()),
    );
    const degreesOf = ({ degrees }: SeamState): number[] => half.kept.map((node) => degrees.get(node) as number);
    const trails = states.map((state): Trail => {
      const ends = half.kept.filter((node) => state.mates.has(node));
      const { score = 0n, labels = [], way } = state.weighed ?? {};
      const random = new RandomStream(seed, state.tour, 2 + side);
      return {
        profile: profileOf(degreesOf(state)),
        rank: rankOf(ends, state.mates),
        tag: [...labels].reduce((tag, [vertex, label]) => tag + (labelling?.placed(vertex, label) ?? 0n), score),
        links: [],
        pick: way === undefined ? (own) => random.pickByCount(own) : pickerOfWay(way),
      };
    });
    return withKernel({ frame: { ...half.frame, scoring: labelling?.scoring }, settings }, workspace, (kernel) => {
      const choicesAt = (round: number): Choice[] => choices[round]();
      for (const [profile, own] of groupBy(trails, (trail) => (isOneByOne ? trail.profile : undefined))) {
        const degrees = profile === undefined ? [] : half.kept.map((_, slot) => degreeAt(profile, slot));
        traceBack(
          kernel,
          steps.map((step) => narrowed(step, degrees)),
          choicesAt,
          own,
        );
      }
      return trails.map(({ links }) => links);
    });
  },
};
