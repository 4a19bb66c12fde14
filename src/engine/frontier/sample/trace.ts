// Draws the links of one half, given its state at the seam. Going backwards, each step picks one of the states that
// lead there, in proportion to its count, so that every way to build the half is as likely as any other.

import { mismatch } from "../../../base/errors.js";
import { lazy } from "../../../base/lists.js";
import { RandomStream } from "../../../base/random.js";
import type { Term } from "../../../graph/term.js";
import type { Job } from "../../../host/host.js";
import type { Outcome } from "../kernel/job.js";
import { withKernel } from "../kernel/job.js";
import type { FrontierKernel, KernelSettings } from "../kernel/kernel.js";
import { rankOf } from "../kernel/state.js";
import type { HalfSweep } from "../model/half.js";
import { halfSweep, settlingEarly } from "../model/half.js";
import type { Move } from "../model/hub-graph.js";
import { hubGraphOf, linksByMove } from "../model/hub-graph.js";
import type { Choice, Step } from "../model/steps.js";
import { choicesFor, narrowed, profileOf } from "../model/steps.js";

/** Tables are all kept while that takes less than this. Past it, half the way is swept again for each one kept. */
const KEPT_BYTES = 2 ** 26;

/** A half's state at the seam, by vertices and counters, and the number of the tour that it is for. */
export interface SeamState {
  tour: number;
  degrees: Map<number, number>;
  mates: Map<number, number>;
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

interface Trail {
  profile: bigint;
  rank: bigint;
  links: number[];
  random: RandomStream;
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
      if (states.length === 0) throw mismatch("a tour that was counted cannot be traced back");
      const { profile, rank } = trail.random.pickByCount(states);
      const added = trail.profile - (profile & ~steps[round].retired);
      trail.links.push(...(choices.find((choice) => choice.added === added) as Choice).links);
      Object.assign(trail, { profile, rank });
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
    const early = isOneByOne ? settlingEarly(graph, moves) : undefined;
    const half = early ?? (halfSweep(graph, moves, seam) as HalfSweep);
    const byMove = linksByMove(graph, half.moves);
    const choices = half.moves.map((move, round) =>
      lazy(() => choicesFor(graph, move, byMove[round], half.slots).flat()),
    );
    const degreesOf = ({ degrees }: SeamState): number[] => half.kept.map((node) => degrees.get(node) as number);
    const trails = states.map((state): Trail => {
      const ends = half.kept.filter((node) => state.mates.has(node));
      return {
        profile: profileOf(degreesOf(state)),
        rank: rankOf(ends, state.mates),
        links: [],
        random: new RandomStream(seed, state.tour, 2 + side),
      };
    });
    return withKernel({ frame: half.frame, settings }, workspace, (kernel) => {
      const choicesAt = (round: number): Choice[] => choices[round]();
      if (!isOneByOne) traceBack(kernel, half.steps, choicesAt, trails);
      for (const [index, state] of isOneByOne ? states.entries() : []) {
        const degrees = degreesOf(state);
        traceBack(
          kernel,
          half.steps.map((step) => narrowed(step, degrees)),
          choicesAt,
          [trails[index]],
        );
      }
      return trails.map(({ links }) => links);
    });
  },
};
