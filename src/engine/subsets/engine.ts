// A table with a count for each subset of vertices, which suits small dense graphs.

import { shardsWith } from "../../base/shapes.js";
import { isSimple, type Term } from "../../graph/term.js";
import { type Job, needsMemory } from "../../host/host.js";
import { type Engine, estimateByCost, type Part, runnerOfTasks } from "../engine.js";
import { countBySubsets, MOST_PATH_VERTICES, pathOrderOf, subsetsBytes, subsetsCost } from "./kernel.js";

export interface SubsetsPart extends Part {
  engine: "subsets";
}

const SUBSETS_JOB: Job<Term, { count: bigint }> = {
  name: "subsets",
  perform: (term, { workspace }) => ({ count: countBySubsets(term, workspace) }),
};

export const SUBSETS: Engine<SubsetsPart> = {
  name: "subsets",
  mostVertices: MOST_PATH_VERTICES + 1,
  jobs: [SUBSETS_JOB],
  stored: () => ({ shards: shardsWith({}) }),
  objectionTo(term) {
    if (!isSimple(term)) return "takes no condition on a tour's steps or symmetry";
    const isLong = term.order === MOST_PATH_VERTICES + 1 && term.ends.length > 0;
    return pathOrderOf(term) < 2 || isLong ? `takes paths of 2 to ${MOST_PATH_VERTICES} vertices` : undefined;
  },

  async *bid({ term }, { offer }) {
    yield 0;
    const cost = subsetsCost(term);
    offer({ cost, part: () => ({ engine: "subsets", term, shards: [{ cost }] }) });
  },

  open(part, { host }) {
    const shortfall = subsetsBytes(part.term) - host.workBytes;
    if (shortfall > 0) throw needsMemory("the table of subsets", host.memory + 1.1 * shortfall, host);
    return runnerOfTasks(part, host, SUBSETS_JOB, () => part.term);
  },

  estimate: async (part, { host }) => estimateByCost(part, host, 2, subsetsBytes(part.term)),
};
