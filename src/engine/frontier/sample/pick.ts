// Gives the tours of the best weight by their numbers. A first pass finds that weight, and how many tours each slice has.
// A second stops at the joins that hold the wanted numbers, and takes their pairs of states in order.

import { bigSum, uniqueBy } from "../../../base/lists.js";
import { sumOfCounts } from "../../../graph/distribution.js";
import { Lift } from "../../../graph/lift.js";
import type { Reduction } from "../../../graph/term.js";
import { type Drawing, numbersWithin, type Picker } from "../../engine.js";
import { kernelJob } from "../kernel/job.js";
import type { JoinListener } from "../kernel/kernel.js";
import { compareStates, type State, statesOf } from "../kernel/state.js";
import { hubGraphOf } from "../model/hub-graph.js";
import { labellingsOf } from "../model/program.js";
import { keptNodes } from "../model/slots.js";
import type { FrontierPart } from "../plan/planner.js";
import { type MeetTask, meetHalves } from "../run/tasks.js";
import { CountedPart } from "./counted-part.js";
import { asLinkOf } from "./drawer.js";
import { type SeamState, seamStateOf } from "./trace.js";

interface PickTask {
  score: number;
  /** Ascending, from the slice's first. */
  numbers: bigint[];
}

/** A state of each half, with the number of one of its ways. */
type Picked = (State & { way: bigint })[];

/** For numbers that count from the first of a join's `count`, in which symmetry has each tour count several times. */
function pickAmong(given: State[][], count: bigint, numbers: bigint[]): Picked[] {
  const pairs = uniqueBy(given, (pair) => String(pair.map(({ rank, tag }) => [rank, tag]))).sort(
    (one, other) => compareStates(one[0], other[0]) || compareStates(one[1], other[1]),
  );
  const sizes = pairs.map(([lower, upper]) => lower.count * upper.count);
  const times = count / bigSum(sizes);
  return numbersWithin(
    sizes,
    numbers.map((number) => number / times),
  ).flatMap((own, index) => {
    const [lower, upper] = pairs[index];
    return own.map((way) => [
      { ...lower, way: way / upper.count },
      { ...upper, way: way % upper.count },
    ]);
  });
}

export const PICK_JOB = kernelJob("pick", (kernel, task: MeetTask & PickTask, tools) => {
  const joins: Parameters<typeof pickAmong>[] = [];
  let [passed, next] = [0n, 0];
  const onJoin: JoinListener = (count, entries) => {
    const numbers: bigint[] = [];
    while (task.numbers[next] < passed + count) numbers.push(task.numbers[next++] - passed);
    passed += count;
    if (numbers.length === 0) return undefined;
    const [lowers, uppers] = entries().map(statesOf);
    const pairs: State[][] = [];
    joins.push([pairs, count, numbers]);
    return (lower, upper) => pairs.push([lowers[lower], uppers[upper]]);
  };
  return meetHalves(kernel, task, tools, [], (...tables) => {
    kernel.meetReporting(...tables, task.score, onJoin);
    return joins.flatMap((join) => pickAmong(...join));
  });
});

export async function openPicker(
  part: FrontierPart,
  reduction: Reduction,
  { host, onProgress }: Omit<Drawing, "seed">,
): Promise<Picker> {
  const counted = await CountedPart.open(part, host, onProgress);
  const counts = sumOfCounts(
    part.term,
    counted.slices.map(({ byWeight = [] }) => byWeight),
  );
  const slices = counted.slices.filter(({ byWeight }) => byWeight && byWeight[1] === counts[1]);
  // A hash class has only some of a state's ways, and cannot say which.
  if (slices.some(({ slice }) => slice.hashClasses.some(([, modulus]) => modulus > 1))) throw counted.tooLarge();
  const [labellings, lift] = [labellingsOf(part), new Lift(reduction)];
  const { offset, unit, scoreBits } = labellings[0].scoring;
  const kept = keptNodes(hubGraphOf(part.term), part);
  const atSeam = (state: Picked[number], side: number, tour: number): SeamState => {
    const own = seamStateOf(state, kept, part.seam.length, tour);
    const labels = new Map([...own.mates.keys()].map((end) => [end, labellings[side].labelOf(end, state.tag)]));
    return { ...own, weighed: { score: BigInt.asUintN(scoreBits, state.tag), labels, way: state.way } };
  };
  return {
    counts,
    numbers: counts[0],
    async toursAt(numbers) {
      const score = (Number(counts[1]) - offset) / unit;
      const bySlice = numbersWithin(
        slices.map(({ count }) => count),
        numbers,
      );
      const picked: Picked[][] = [];
      await host.forEach([...slices.keys()], async (index) => {
        const task = { score, numbers: bySlice[index] };
        if (task.numbers.length > 0) picked[index] = await counted.meetAgain(PICK_JOB, slices[index].slice, task);
      });
      const pairs = picked.flat().map((pair, tour) => pair.map((state, side) => atSeam(state, side, tour)));
      const tours = await counted.linksOf(pairs, 0, () => {});
      return tours.map((links) => lift.pathOf(links.map((link) => asLinkOf(reduction.term, part.term, link))));
    },
    release: () => counted.runner.release(),
  };
}
