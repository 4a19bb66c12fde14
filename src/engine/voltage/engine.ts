// Counts the cycles that a symmetry turns, where its period is no power of two, so that no parity can tell them.
// Their quotient has a third of the vertices at most, so a plain sweep is enough.

import { finish } from "../../base/events.js";
import { leastBy } from "../../base/lists.js";
import { shardsWith, Wholes } from "../../base/shapes.js";
import { adjacencyOf } from "../../graph/graph.js";
import { greedyOrder, narrowOrder, widthOf } from "../../graph/order.js";
import type { Term, Voltages } from "../../graph/term.js";
import type { Job } from "../../host/host.js";
import { type Engine, type Part, runnerOfTasks } from "../engine.js";
import { countClimbs } from "./sweep.js";

export interface VoltagePart extends Part {
  engine: "voltage";
  order: number[];
}

/** In microseconds. */
const STATE_COST = 2;
const BRIEF_STATES = 20_000;
const MOST_WIDTH = 40;

const VOLTAGE_JOB: Job<{ term: Term; order: number[] }, { count: bigint }> = {
  name: "voltage",
  perform: ({ term, order }) => ({ count: countClimbs(term, order) as bigint }),
  attempt({ term, order }) {
    const count = countClimbs(term, order, BRIEF_STATES);
    return count === undefined ? undefined : { count };
  },
};

export const VOLTAGE: Engine<VoltagePart> = {
  name: "voltage",
  jobs: [VOLTAGE_JOB],
  stored: () => ({ order: Wholes, shards: shardsWith({}) }),
  objectionTo: (term) => (term.voltages ? undefined : "counts only the symmetric cycles that `distinct` needs"),

  async *bid({ term, scans }, { host, unlike, offer }) {
    yield 0;
    const neighbours = adjacencyOf(term.order, term.edges);
    const searched = await finish(narrowOrder(neighbours, 1, MOST_WIDTH), host.yieldToEvents);
    const best = leastBy([searched ?? greedyOrder(neighbours, 0), ...scans], (own) => widthOf(neighbours, own));
    // A sweep holds a vertex from its first edge to its last, which is the frontier of the opposite order.
    const order = unlike.length > 0 ? best : best.toReversed();
    const statesASlot = 2 * (term.voltages as Voltages).period ** 0.25;
    const cost = Math.ceil(
      STATE_COST * term.edges.length * statesASlot ** Math.min(MOST_WIDTH, widthOf(neighbours, best)),
    );
    offer({ cost, part: () => ({ engine: "voltage", term, order, shards: [{ cost }] }) });
  },

  open: (part, { host }) => runnerOfTasks(part, host, VOLTAGE_JOB, () => part),
  routes: { areAlike: (one, other) => String(one.order) === String(other.order), difference: "in the opposite order" },
};
