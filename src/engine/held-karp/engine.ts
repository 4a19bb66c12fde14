// Held and Karp's table over subsets of vertices, for the tours of the least or the most weight. It suits small dense graphs.

import { binomial } from "../../base/binomial.js";
import { shardsWith } from "../../base/shapes.js";
import { keyOfMove, movesAlong } from "../../graph/graph.js";
import { Lift } from "../../graph/lift.js";
import { arcsOfSplit, withArcsJoined } from "../../graph/reduce.js";
import { isSimple, type Term, type Weights } from "../../graph/term.js";
import { type Host, type Job, needsMemory } from "../../host/host.js";
import { type Counts, costOf, type Engine, estimateByCost, type Part, runnerOfTasks } from "../engine.js";
import { BYTES_A_CELL } from "./layers.js";
import { isTwoWay, Middle, pathOrderOf } from "./paths.js";

export interface HeldKarpPart extends Part {
  engine: "held-karp";
}

const MOST_PATH_VERTICES = 25;
/** In microseconds, for each step that is tried. */
const STEP_COST = 0.004;

const signOf = ({ weights }: Term): number => (weights?.extreme === "most" ? -1 : 1);

const COUNT_JOB: Job<Term, { count: Counts }> = {
  name: "held-karp",
  perform(term) {
    const [least, paths] = new Middle(term).lightest();
    const count = paths / (isTwoWay(term) ? 2n : 1n);
    return { count: count ? [count, BigInt((term.weights as Weights).base + signOf(term) * least), count] : [0n] };
  },
};

const PICK_JOB: Job<{ term: Term; least: number; numbers: bigint[] }, number[][]> = {
  name: "held-karp paths",
  perform: ({ term, least, numbers }) => new Middle(term).pathsAt(least, numbers),
};

function bytesOf(term: Term): number {
  const order = pathOrderOf(term);
  const size = Math.ceil(order / 2);
  // A layer that has been passed is not freed at once.
  return (isTwoWay(term) ? 3 : 4) * BYTES_A_CELL * size * binomial(order, size);
}

function requireRoom({ term }: Part, host: Host): void {
  const shortfall = bytesOf(term) - host.workBytes;
  if (shortfall > 0) throw needsMemory("the table of subsets", host.memory + 1.1 * shortfall, host);
}

export const HELD_KARP: Engine<HeldKarpPart> = {
  name: "held-karp",
  isKindOf: "subsets",
  weighs: true,
  jobs: [COUNT_JOB, PICK_JOB],
  stored: () => ({ shards: shardsWith({}) }),
  objectionTo(term) {
    const { weights, edges } = term;
    if (!weights?.extreme || weights.wedges.length > 0) return "is for `least` or `most`, and weighs no angles";
    if (!isSimple(term) || weights.links.length > edges.length)
      return "takes no condition on a tour's steps or symmetry";
    const order = pathOrderOf({ ...term, order: term.order / (arcsOfSplit(term) ? 3 : 1) });
    return order < 2 || order > MOST_PATH_VERTICES ? `takes paths of 2 to ${MOST_PATH_VERTICES} vertices` : undefined;
  },

  async *bid(reduction, { offer }) {
    yield 0;
    const [{ term }] = withArcsJoined(reduction) ?? [reduction];
    const order = pathOrderOf(term);
    const cost = Math.ceil(STEP_COST * 2 ** (order - 3) * order ** 2 * (isTwoWay(term) ? 1 : 2));
    offer({ cost, part: () => ({ engine: "held-karp", term, shards: [{ cost }] }) });
  },

  open(part, { host }) {
    requireRoom(part, host);
    return runnerOfTasks(part, host, COUNT_JOB, () => part.term);
  },

  estimate: async (part, { host }) => estimateByCost(part, host, 2, bytesOf(part.term)),

  picking: {
    async open(part, reduction, { host }) {
      requireRoom(part, host);
      const { term } = part;
      const { count: counts } = await host.run(COUNT_JOB, term, costOf(part));
      const lift = new Lift((withArcsJoined(reduction) ?? [reduction])[0]);
      const linkOf = new Map(term.edges.map((edge, link) => [keyOfMove(edge, term.isDirected), link]));
      const cut = term.ends.length === 0 ? [term.order - 1] : [];
      const linksOf = (path: number[]): number[] =>
        movesAlong([...cut, ...path, ...cut]).map((move) => linkOf.get(keyOfMove(move, term.isDirected)) as number);
      return {
        counts,
        numbers: counts[0] * (isTwoWay(term) ? 2n : 1n),
        async toursAt(numbers) {
          const least = signOf(term) * (Number(counts[1]) - (term.weights as Weights).base);
          const paths = await host.run(PICK_JOB, { term, least, numbers }, costOf(part));
          return paths.map((path) => lift.pathOf(linksOf(path)));
        },
      };
    },
  },
};
