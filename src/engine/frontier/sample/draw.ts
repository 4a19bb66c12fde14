// Draws tours of a part, each as likely as any other. A first pass counts the shards. Each tour then gets a random mark
// below the total, and a second pass stops at the join that passes it, where a pair of states is picked by their counts.
// trace.ts finds the halves behind them.

import { bigSum, groupBy } from "../../../base/lists.js";
import { RandomStream } from "../../../base/random.js";
import { kernelJob } from "../kernel/job.js";
import type { State } from "../kernel/state.js";
import { hubGraphOf } from "../model/hub-graph.js";
import { keptNodes } from "../model/slots.js";
import { type MeetTask, meetHalves } from "../run/tasks.js";
import type { CountedPart } from "./counted-part.js";
import { type SeamState, seamStateOf } from "./trace.js";

interface DrawTask {
  kept: number[];
  keptVertices: number;
  /** Ascending, with the tour that each is for. */
  marks: { mark: bigint; tour: number }[];
  seed: number;
}

function makeOneCycle([lower, upper]: SeamState[]): boolean {
  const [start] = lower.mates.keys();
  let [end, passed] = [start, 0];
  do {
    end = upper.mates.get(lower.mates.get(end) as number) as number;
    passed += 2;
  } while (end !== start);
  return passed === lower.mates.size;
}

/** The lower and the upper state of each mark's tour. */
export const DRAW_JOB = kernelJob("draw", (kernel, task: MeetTask & DrawTask, tools) => {
  const drawn: SeamState[][] = [];
  const address = kernel.pushMark();
  const pickPair = (blocks: State[][], index: number): void => {
    const { tour } = task.marks[index];
    const random = new RandomStream(task.seed, tour, 1);
    for (const states of blocks) states.sort((a, b) => Number(a.rank - b.rank));
    // Pairs are drawn by their counts until one makes a cycle, which leaves those that do in proportion.
    do
      drawn[index] = blocks.map((states) =>
        seamStateOf(random.pickByCount(states), task.kept, task.keptVertices, tour),
      );
    while (!makeOneCycle(drawn[index]));
  };
  return meetHalves(kernel, task, tools, drawn, (...tables) => {
    kernel.meetMarking(
      ...tables,
      address,
      task.marks.map(({ mark }) => mark),
      pickPair,
    );
    return drawn;
  });
});

export const totalOf = ({ slices }: CountedPart): bigint => bigSum(slices.map(({ count }) => count));

/** The links of each of the numbered tours. They depend on the seed and the number alone, unless memory is tight. */
export async function drawLinks(
  counted: CountedPart,
  tours: number[],
  seed: number,
  onProgress: (fraction: number) => void,
): Promise<number[][]> {
  const { part, memory } = counted.runner;
  const [kept, total] = [keptNodes(hubGraphOf(part.term), part), totalOf(counted)];
  const bySlice = groupBy(
    tours.map((tour) => {
      const random = new RandomStream(seed, tour, 0);
      const own = random.pickByCount(counted.slices, total);
      return { slice: own.slice, tour, mark: random.below(own.count) };
    }),
    ({ slice }) => slice,
  );
  const pairs: SeamState[][] = [];
  await memory.host.forEach([...bySlice], async ([slice, own]) => {
    const marks = own.map(({ mark, tour }) => ({ mark, tour })).sort((a, b) => Number(a.mark - b.mark));
    const drawn = await counted.meetAgain(DRAW_JOB, slice, { kept, keptVertices: part.seam.length, marks, seed });
    for (const pair of drawn) pairs.push(pair);
    onProgress(pairs.length / tours.length / 2);
  });
  const links = await counted.linksOf(pairs, seed, (fraction) => onProgress((1 + fraction) / 2));
  const byTour = new Map(pairs.map(([{ tour }], index) => [tour, links[index]]));
  return tours.map((tour) => byTour.get(tour) as number[]);
}
