// Backtracking on a bitboard, with pruning rules and a memo.

import * as v from "valibot";
import { finish } from "../../base/events.js";
import { Pairs, shardsWith, Whole, Wholes } from "../../base/shapes.js";
import type { Build } from "../../host/wasm.js";
import { costOf, type Engine, runnerOfTasks } from "../engine.js";
import { estimateBacktrack } from "./estimate.js";
import { MOST_VERTICES } from "./kernel.js";
import { type BacktrackPart, draftBacktrack, splitByPrefix, startAlike } from "./plan.js";
import type { Rule } from "./rules.js";
import { BACKTRACK_JOB, isListed } from "./task.js";

export interface BacktrackSettings {
  rules: Rule[];
  build: Build;
}

/** In microseconds: what probes take, and cutting a search into cases by symmetry. */
const [COST_TO_PROBE, COST_OF_CASES] = [1000, 30_000];
/** A term that is no simple graph has its tours listed, which is so many times slower, and a last resort. */
const [LISTING_FACTOR, LAST_RESORT] = [100, 1e6];
/** Centuries. */
const HOPELESS_COST = 1e16;

export const BACKTRACK: Engine<BacktrackPart, BacktrackSettings> = {
  name: "backtrack",
  isSearch: true,
  mostVertices: MOST_VERTICES,
  jobs: [BACKTRACK_JOB],
  stored: () => ({
    steps: v.optional(v.object({ allowed: v.array(Wholes), sequence: Wholes })),
    searches: v.array(v.object({ without: Pairs, ends: Wholes, weight: Whole })),
    shards: shardsWith({ search: Whole, path: Wholes }),
  }),

  objectionTo: ({ numbering }) =>
    numbering?.isDirected || numbering?.forced.length
      ? "takes numbered squares only without `through` and `arcs`"
      : undefined,

  async *bid(reduction, { host, budget, unlike, isAlone, offer }) {
    const { term, symmetries } = reduction;
    const isSlow = term.order >= 3 && isListed(term);
    yield isSlow ? LAST_RESORT : COST_TO_PROBE;
    // Cutting a search into cases by symmetry takes longer than a bid should.
    const plain = { ...reduction, symmetries: symmetries.slice(0, 1) };
    const draft = await finish(draftBacktrack(plain, host.workspace, budget, unlike), host.yieldToEvents);
    const plainCost = costOf(draft) * (isSlow ? LISTING_FACTOR : 1);
    const gain = isAlone || plainCost > COST_OF_CASES ? Math.min(8, symmetries.length) : 1;
    const cost = plainCost / gain + (gain > 1 ? COST_OF_CASES : 0);
    async function part(): Promise<BacktrackPart> {
      const own =
        gain > 1 ? await finish(draftBacktrack(reduction, host.workspace, budget), host.yieldToEvents) : draft;
      return finish(splitByPrefix(own, host.workspace, budget), host.yieldToEvents);
    }
    if (cost < HOPELESS_COST || isAlone) offer({ cost, doubt: 2, part });
  },

  open(part, { host, settings: { rules, build } }) {
    const { term, steps, searches, shards } = part;
    const id = Math.random().toString(36);
    return runnerOfTasks(part, host, BACKTRACK_JOB, (shard) => {
      const { search, path } = shards[shard];
      return { searchId: `${id} ${search}`, term, steps, search: searches[search], path, rules, build };
    });
  },

  routes: { areAlike: startAlike, difference: "from other starts" },
  estimate: (part, { host, settings }, { deadline }) => estimateBacktrack(part, host, settings.rules, deadline),
};
