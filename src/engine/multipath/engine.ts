// The multi-path search, which grows many paths at once and remembers positions. It suits sparse graphs of any size.

import * as v from "valibot";
import { finish } from "../../base/events.js";
import { Digits, shardsWith, Whole, Wholes } from "../../base/shapes.js";
import { Lift } from "../../graph/lift.js";
import { ceilingOf, type Engine, objectionToConditions, runnerOfTasks } from "../engine.js";
import { pickerOfTasks } from "../one-by-one.js";
import { forMultipath } from "./cycle-graph.js";
import { openDrawer } from "./draw.js";
import { estimateMultipath } from "./estimate.js";
import { MOST_MULTIPATH_VERTICES, type MultipathSwitches } from "./kernel.js";
import { type MultipathPart, multipathPartOf } from "./plan.js";
import { Race } from "./race.js";
import { MULTIPATH_JOB, tasksOf } from "./task.js";

/** In microseconds: what a race takes, and what a count that is surely this cheap would not gain by one. */
const [COST_TO_RACE, SURE_COST_TO_RACE] = [10_000, 10e6];
/** Engines that can size a term up for less than this do so before the race goes on. */
const COST_TO_CHALLENGE = 25_000;
/** A search that looks this cheap is run to its end, which is the only way to be sure of it. */
const CHEAP_COST = 150_000;
/** Otherwise it may go on for this share of the best rival's cost, up to a most, if its forecast is within its doubt of that. */
const [TRIAL_SHARE, MOST_TRIAL_COST, DOUBT] = [0.25, 400_000, 30];
/** Years. */
const HOPELESS_COST = 1e14;

export const MULTIPATH: Engine<MultipathPart, MultipathSwitches> = {
  name: "multipath",
  isSearch: true,
  weighs: true,
  // A path is a cycle with three more.
  mostVertices: MOST_MULTIPATH_VERTICES - 3,
  jobs: [MULTIPATH_JOB],
  stored: () => ({
    order: Wholes,
    rivals: Whole,
    dead: Wholes,
    shards: shardsWith({ edges: Wholes, weight: Whole }),
    finished: v.optional(v.object({ count: Digits, nodes: Whole })),
  }),

  objectionTo: objectionToConditions,

  async *bid(reduction, auction) {
    const { host, budget, unlike } = auction;
    yield COST_TO_RACE;
    if (auction.rivals().some(({ doubt }) => !doubt)) yield SURE_COST_TO_RACE;
    const race = new Race(
      forMultipath(reduction),
      host.workspace,
      budget,
      unlike.map(({ order }) => order),
    );
    const offer = (): void => {
      const cost = race.hasCounted ? 0 : race.cost;
      if (cost < HOPELESS_COST)
        auction.offer({ cost, doubt: DOUBT, part: () => finish(multipathPartOf(race), host.yieldToEvents) });
    };
    try {
      await finish(race.heats(), host.yieldToEvents);
      if (race.cost < CHEAP_COST) await finish(race.runTo(CHEAP_COST), host.yieldToEvents);
      offer();
      yield COST_TO_CHALLENGE;
      const ceiling = ceilingOf(auction);
      const allowance = Math.min(MOST_TRIAL_COST, TRIAL_SHARE * ceiling);
      if (allowance > CHEAP_COST / 2) await finish(race.challenge(), host.yieldToEvents);
      if (race.cost < DOUBT * Math.min(ceiling, MOST_TRIAL_COST))
        await finish(race.runTo(allowance), host.yieldToEvents);
      offer();
      // The winner's part is made with the race's kernels.
      yield Infinity;
    } finally {
      race.release();
    }
  },

  open(part, { host, settings: { memoBytes, takesForced } }) {
    const { finished } = part;
    if (finished && (memoBytes ?? takesForced) === undefined) {
      return {
        async countEach(wanted, onCounts) {
          host.usage.nodes += finished.nodes;
          for (const shard of wanted) onCounts(shard, [BigInt(finished.count)]);
        },
      };
    }
    return runnerOfTasks(part, host, MULTIPATH_JOB, tasksOf(part, host, { memoBytes, takesForced }));
  },

  estimate: (part, { host }, { deadline }) => estimateMultipath(part, host, deadline),
  routes: { areAlike: (one, other) => String(one.order) === String(other.order), difference: "in another order" },
  drawing: { open: openDrawer },
  picking: {
    open(part, reduction, { host }) {
      const lift = new Lift(reduction);
      return pickerOfTasks(part, host, MULTIPATH_JOB, tasksOf(part, host), (links) => lift.pathOf(links));
    },
  },
};
