// The planner's choice against the other layouts that it weighed, on problems of many kinds, so that a cliff shows.

import { leastBy, smallest } from "../src/base/lists.js";
import { partOf, rankLayouts } from "../src/engine/frontier/plan/planner.js";
import { withoutImages } from "../src/engine/frontier/plan/search.js";
import { countOf, formulaOf } from "../src/measure/formula.js";
import { withNodeHost } from "../src/node/host/host.js";
import { parseProblem } from "../src/problem/problem.js";
import { symmetriesForSpeed, termsFor, wholeOf } from "../src/problem/reductions.js";
import { duration } from "../src/render/figures.js";
import type { Plan } from "../src/run/plan.js";
import { everyShard } from "../src/run/plan.js";
import { runPlan } from "../src/run/run.js";
import { optionsIn, ratio, table, writePage } from "./measure.js";
import { planningOn } from "./planning.js";

const RIVALS = 3;

const PROBLEMS = [
  "7x8 --closed",
  "7x9 --open --from a1 --to i7",
  "6x14 --closed",
  "6x9 --open",
  "5x30 --open",
  "7x7 --open",
  "7x7 --open --from a1",
  "7x7 --open --from d4",
  "7x7 --open --from b2 --to g7",
  "7x7 --open --prefix c3,d5,f6",
  "6x9 --open --from c3",
  "7x8 --open --from a1 --to b1",
  "7x8 --closed --prefix a1,b3,c5",
  "8x8 --closed --prefix d4,e6,g5,f3,e1,d3,c5,e4",
  "9x9 --closed --piece king",
  "7x7 --open --piece king",
  "14x14 --closed --piece wazir",
  "11x11 --open --piece wazir",
  "9x10 --closed --piece giraffe",
  "8x8 --closed --piece fiveleaper",
  "4x4 --closed --piece queen",
  "5x5 --closed --topology torus",
  "4x6 --open --topology torus",
  "8x8 --closed --topology torus --piece wazir",
  "6x6 --closed --topology cylinder",
  "4x9 --closed --topology cylinder",
  "4x8 --open --topology cylinder",
  "2x4x4 --open",
  "2x4x4 --closed",
  "3x3x4 --closed",
  "3x4x4 --closed --piece wazir",
  "#......#/......../......../...##.../...##.../......../......../#......# --closed",
  "......./......./......./...#.../......./......./....... --open",
  "....###/....###/....###/......./......./......./......./....... --open",
];

/** Seconds, or undefined if it was stopped at `limit`. */
function timed(plan: Plan, totals: Set<string>, limit: number): Promise<number | undefined> {
  const signal = AbortSignal.timeout(Math.ceil(limit * 1000));
  return withNodeHost({ signal, threads: 1 }, async (host) => {
    const run = await runPlan({ plan, host }, everyShard(plan), {});
    if (totals.add(String(run.totals)).size > 1) throw new Error(`layouts disagree: ${[...totals]}`);
    return run.effort.seconds;
  }).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
}

async function raced(line: string): Promise<{ line: string; chosen: number; rival: number }> {
  const options = optionsIn(line);
  const problem = parseProblem(options);
  const [reduction] = termsFor(wholeOf(problem.graph, problem.demands, symmetriesForSpeed(problem.graph)));
  const [formula] = formulaOf({ count: countOf(reduction) });
  const [{ graph }, ranked] = await withNodeHost({}, (host) => rankLayouts(reduction, planningOn(host)));
  const plans = withoutImages(ranked)
    .slice(0, 1 + RIVALS)
    .map((candidate): Plan => {
      const parts = [partOf(graph, candidate)];
      return { problem: problem.fields, engine: "frontier", symmetry: true, measure: "total", parts, formula };
    });
  const totals = new Set<string>();
  const chosen = (await timed(plans[0], totals, 3600)) ?? Infinity;
  const rivals: number[] = [];
  for (const plan of plans.slice(1))
    rivals.push((await timed(plan, totals, smallest([chosen, ...rivals]))) ?? Infinity);
  return { line, chosen, rival: smallest(rivals) };
}

export async function planner(): Promise<void> {
  const races: Awaited<ReturnType<typeof raced>>[] = [];
  for (const line of PROBLEMS) races.push(await raced(line));
  const lossOf = ({ chosen, rival }: (typeof races)[number]): number => Math.max(1, chosen / rival);
  const worst = leastBy(races, (race) => -lossOf(race));
  const near = races.filter((race) => lossOf(race) <= 1.25).length;
  writePage("planner", "The planner's choices", [
    `A [layout](../docs/frontier.md#the-planner) is an order in which to sweep. Each problem is counted on one thread with the layout that the planner chose, and then with the ${RIVALS} rivals that it ranked next. Each is run once, and planning is not timed. A rival is stopped when it falls behind, and all that finish must agree.`,
    `The choice is within a quarter of the best on ${near} of ${races.length} problems. At worst it takes ${ratio(lossOf(worst))} as long.`,
    table(
      ["`tourcount count`", "the choice", "a faster rival", "ratio"],
      races.map((race) => [
        `\`${race.line}\``,
        duration(race.chosen),
        ...(race.rival < race.chosen ? [duration(race.rival), ratio(lossOf(race))] : ["none", ""]),
      ]),
    ),
  ]);
}
