// Trades a little work for room. The layout that takes the least work has one large table, its trunk, and a slanted
// order of the same halves cuts that into slices. How far to go depends on what the plan is for.

import { leastBy, range } from "../../../base/lists.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import { extended, retires } from "../model/hub-graph.js";
import { recipeOf } from "./anneal.js";
import type { Candidate, Candidates } from "./candidates.js";
import { withLanes } from "./load.js";
import { LEAST_PROBING, PROBING_SHARE } from "./sizes.js";
import { type Aims, SLANT_JOB, type Slanted } from "./slant.js";

/** A slice that is smaller than this is not worth any work. Above it, a tenth of the room is worth 15% more. */
const ROOMY: Aims = { roomBytes: 2 ** 27, excessPower: 0.06, machines: 1 };
const MANY_MACHINES: Aims = { roomBytes: 2 ** 27, excessPower: 0.3, machines: 8 };
/** Where the trunk would not fit: the share of the memory that the largest slice should take. */
const [TIGHT_SHARE, TIGHT_POWER] = [0.1, 1];
/** Where memory is ample, a search is not worth its time unless the trunk could be this many times smaller. */
const LEAST_GAIN = 4;
/** A trunk fits if its forecast is within this share of the memory. */
const FITTING_SHARE = 0.55;
/** Slanted orders have measured dearer than their forecasts, by about this much. */
const HANDICAP = Math.log(1.12);

const MOST_VERTICES = 200;
/** Of the count's cost, and of what is left of the budget. */
const [SHARE_OF_COST, SHARE_OF_BUDGET] = [0.05, 0.6];
const [CHAINS, LEAST_TRIALS, MOST_TRIALS] = [2, 3000, 40_000];

function aimsFor({ planning: { purpose, host, lanes } }: Candidates, { model }: Candidate): Aims {
  const growth = lanes > 1 ? withLanes({ states: 1, bytes: 1, work: 1, join: 1 }, lanes).bytes : 1;
  const isTight = purpose === "one machine" && growth * model.workload.storeBytes > FITTING_SHARE * host.workBytes;
  const tight = { roomBytes: TIGHT_SHARE * host.workBytes, excessPower: TIGHT_POWER, machines: 1 };
  const aims = isTight ? tight : purpose === "one machine" ? ROOMY : MANY_MACHINES;
  return { ...aims, roomBytes: aims.roomBytes / growth };
}

/** Its own turn, and the others that take one half to the other. */
function turnsOf({ reduction, graph }: Candidates, { recipe, model }: Candidate): (Permutation | undefined)[] {
  const [lower, upper] = model.layout.halves.map((moves) => moves.filter(retires));
  const others = reduction.symmetries.filter(
    (image) =>
      image !== recipe.turn &&
      isInvolution(extended(graph, image)) &&
      lower.every((vertex) => upper.includes(image[vertex])),
  );
  return recipe.turn ? [recipe.turn, ...others] : [undefined];
}

/** The same halves in a better order for the plan's purpose, or the candidate itself. */
export async function withRoom(candidates: Candidates, best: Candidate): Promise<Candidate> {
  const { host, budget, purpose, ceiling, lanes, unlike } = candidates.planning;
  const { term, symmetries } = candidates.reduction;
  const { cost, storeBytes } = best.model.workload;
  const aims = aimsFor(candidates, best);
  const isPressing = aims.excessPower > ROOMY.excessPower;
  const allowance = Math.min(
    cost * Math.sqrt(lanes) * SHARE_OF_COST * (isPressing ? 2 : 1),
    budget.left * SHARE_OF_BUDGET,
  );
  const trials = Math.floor(Math.min(MOST_TRIALS, allowance / CHAINS / candidates.trialCost));
  const isSmall = storeBytes < aims.roomBytes * (isPressing ? 1 : LEAST_GAIN) && aims.machines === 1;
  if (purpose === "drawing" || term.order > MOST_VERTICES || cost > ceiling || isSmall || trials < LEAST_TRIALS)
    return best;

  const work = CHAINS * trials * candidates.trialCost;
  budget.spend(work);
  const turns = turnsOf(candidates, best);
  const task = { ...aims, term, symmetries, halves: best.model.layout.halves, turn: turns[0], trials: 0, seed: 0 };
  const chains = await Promise.all(
    range(CHAINS).map(async (chain): Promise<Slanted & { turn?: Permutation }> => {
      const turn = turns[chain % turns.length];
      return {
        ...(await host.run(SLANT_JOB, { ...task, turn, trials, seed: 1 + chain + CHAINS * unlike.length }, work)),
        turn,
      };
    }),
  );
  const { orders, score, turn } = leastBy(chains, (chain) => chain.score);
  if (score + HANDICAP > SLANT_JOB.perform(task, host).score) return best;
  const slanted = await candidates.add({ ...recipeOf(term.order, orders, turn), flips: best.recipe.flips });
  if (!slanted || slanted.forecast === Infinity || !candidates.isFresh(slanted)) return best;
  const probing = Math.max(LEAST_PROBING, Math.min((cost * PROBING_SHARE) / 2, budget.left));
  budget.spend(probing);
  await slanted.model.measure(host, probing);
  return slanted;
}
