// Counts a seeded random 2% of the shards of closed 10x10 again, on another order, and compares them with the journal.

import { range } from "../src/base/lists.js";
import { seededRandom, shuffled } from "../src/base/random.js";
import { type Move, retires } from "../src/engine/frontier/model/hub-graph.js";
import type { FrontierPart } from "../src/engine/frontier/plan/planner.js";
import { withNodeHost } from "../src/node/host/host.js";
import { NODE_RUNTIME } from "../src/node/runtime.js";
import { parseProblem } from "../src/problem/problem.js";
import { runPlan, type ShardLog } from "../src/run/run.js";
import { optionsIn, pathOf } from "./measure.js";

const SHARE = 0.02;

/** The same halves and seam, and so the same shards, but the retirements of each two neighbouring rounds trade places. */
export function reordered(part: FrontierPart): FrontierPart {
  const rounds = range(part.halves[0].length);
  const retiresInBoth = (round: number): boolean => part.halves.every((moves) => retires(moves[round]));
  for (let round = 1; round < rounds.length; round++) {
    const isFree = rounds[round - 1] === round - 1 && retiresInBoth(round - 1) && retiresInBoth(round);
    if (isFree) rounds.splice(round - 1, 2, round, round - 1);
  }
  const inOrder = (moves: Move[]): Move[] => rounds.map((round) => moves[round]);
  return { ...part, halves: [inOrder(part.halves[0]), inOrder(part.halves[1])] };
}

/** A log that knows no shard, so that each is counted anew. */
const comparingWith = (journal: ShardLog | undefined): ShardLog => ({
  counts: new Map(),
  append(shard, counts) {
    const saved = journal?.counts.get(shard);
    if (String(saved) !== String(counts)) throw new Error(`Shard ${shard} has ${counts}, but ${saved} in the journal.`);
    console.log(`Shard ${shard} agrees: ${counts}.`);
  },
});

export function closed10x10(): Promise<void> {
  const { SEED = "2", SHARDS, MEMORY = "12G" } = process.env;
  const checkpoint = pathOf("results/journals/closed-10x10.journal");
  return NODE_RUNTIME.withRun(parseProblem(optionsIn("10x10 --closed")), { checkpoint }, async ({ plan, journal }) => {
    const part = reordered(plan.parts[0] as FrontierPart);
    const all = range(part.shards.length);
    const drawn = shuffled(all, seededRandom(Number(SEED))).slice(0, Math.ceil(SHARE * all.length));
    const sample = SHARDS?.split(",").map(Number) ?? drawn;
    // A host with no checkpoint cannot take up a table that the count has saved.
    const { totals } = await withNodeHost({ memory: MEMORY }, (host) =>
      runPlan(
        { plan: { ...plan, parts: [part] }, host, journal: comparingWith(journal) },
        sample.sort((a, b) => a - b),
        {},
      ),
    );
    const { user, system } = process.cpuUsage();
    console.log(
      `Shards that agree: ${sample.length}. Their tours: ${totals}. Minutes of CPU time: ${Math.round((user + system) / 6e7)}.`,
    );
  });
}
