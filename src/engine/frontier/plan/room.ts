// Trades a little work for room. The layout that takes the least work has one large table, its trunk, and a slanted
// order of the same halves cuts that into slices. How far to go depends on what the plan is for.

import { leastBy } from "../../../base/lists.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import { extended, retires } from "../model/hub-graph.js";
import { recipeOf } from "./anneal.js";
import type { Candidate, Candidates } from "./candidates.js";
import { withLanes } from "./load.js";
import { LEAST_PROBING, PROBING_SHARE } from "./sizes.js";
import { SLANT_JOB, type Slanted } from "./slant.js";

/** How many machines a plan for many is made for, and the numbers that make orders ever more slanted. */
const [USUAL_MACHINES, SLANTS] = [8, [2, 8, 64]];
/** A smaller trunk is not worth a search where it fits. Above the second, a tenth of the room is worth 15% more work. */
const [LEAST_BYTES_TO_SLANT, ROOMY_BYTES, ROOM_POWER] = [2 ** 29, 2 ** 27, 0.06];
/** A trunk fits if its forecast is within the first share of the memory. A slice can be cut again, and may take the second. */
const [TRUNK_SHARE, SLICE_SHARE] = [0.6, 0.9];
/** An order that needs no disk is worth this many times the work. */
const WORTH_THE_MEMORY = 2.2;
/** Slanted orders have measured dearer than their forecasts, by about this much. */
const HANDICAP = 1.12;

const MOST_VERTICES = 200;
const [BEAM_WIDTH, MOST_TURNS] = [4, 2];
/** A search takes as long as so many trials of annealing for each vertex. */
const TRIALS_A_VERTEX = 100;
/** It may take the first share of the count's cost, and overrun the budget by the second. */
const [SHARE_OF_COST, NEGLIGIBLE_SHARE] = [0.15, 0.01];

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
  const { host, budget, purpose, ceiling, lanes } = candidates.planning;
  const { term, symmetries } = candidates.reduction;
  const { cost, storeBytes } = best.model.workload;
  const growth = lanes > 1 ? withLanes({ states: 1, bytes: 1, work: 1, join: 1 }, lanes).bytes : 1;
  const isForMany = purpose === "many machines";
  const trunkBytes = growth * storeBytes;
  const isTight = !isForMany && trunkBytes > TRUNK_SHARE * host.workBytes;
  const slants = isForMany ? [USUAL_MACHINES] : isTight ? SLANTS : SLANTS.slice(0, 1);
  const turns = turnsOf(candidates, best).slice(0, MOST_TURNS);
  const work = slants.length * turns.length * TRIALS_A_VERTEX * term.order * candidates.trialCost;
  const isWanted = isForMany || isTight || trunkBytes > LEAST_BYTES_TO_SLANT;
  const allowance = Math.min(SHARE_OF_COST * cost * Math.sqrt(lanes), budget.left + NEGLIGIBLE_SHARE * cost);
  if (purpose === "drawing" || term.order > MOST_VERTICES || cost > ceiling || !isWanted || work > allowance)
    return best;

  budget.spend(work);
  const task = { term, symmetries, halves: best.model.layout.halves, width: BEAM_WIDTH };
  const found = await Promise.all(
    turns.flatMap((turn) => slants.map((machines) => host.run(SLANT_JOB, { ...task, turn, machines }, work))),
  );
  const plain = SLANT_JOB.perform({ ...task, turn: turns[0], machines: slants[0], width: 0 }, host);
  const scoreOf = (own: Slanted): number => {
    if (isForMany) return own.price;
    // The trunk has been probed, so it sets the scale.
    const bytes = (trunkBytes * own.sliceBytes) / plain.sliceBytes;
    const needsDisk = isTight && bytes > Math.min(SLICE_SHARE * host.workBytes, 0.9 * trunkBytes);
    return own.work * Math.max(1, bytes / ROOMY_BYTES) ** ROOM_POWER * (needsDisk ? WORTH_THE_MEMORY : 1);
  };
  const chosen = leastBy(found, scoreOf);
  if (HANDICAP * scoreOf(chosen) > scoreOf(plain)) return best;
  const slanted = await candidates.add({
    ...recipeOf(term.order, chosen.orders, chosen.turn),
    flips: best.recipe.flips,
  });
  if (!slanted || slanted.forecast === Infinity || !candidates.isFresh(slanted)) return best;
  const probing = Math.max(LEAST_PROBING, Math.min((cost * PROBING_SHARE) / 2, budget.left));
  budget.spend(probing);
  await slanted.model.measure(host, probing);
  return slanted;
}
