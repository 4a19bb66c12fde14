// Trades a little work for room. The layout that takes the least work has one large table, its trunk, and a slanted
// order of the same halves cuts that into slices. How far to go depends on what the plan is for.

import { leastBy, range } from "../../../base/lists.js";
import { isInvolution, type Permutation } from "../../../graph/symmetry.js";
import type { Host } from "../../../host/host.js";
import { extended, retires } from "../model/hub-graph.js";
import { fitsBuffer, HOPELESS_REPEATS } from "./allotment.js";
import { recipeOf } from "./anneal.js";
import type { Candidate, Candidates } from "./candidates.js";
import { CostModel } from "./cost.js";
import { withLanes } from "./load.js";
import { LEAST_PROBING, PROBING_SHARE } from "./sizes.js";
import { SLANT_JOB, type Slanted } from "./slant.js";
import { TrunkChoice } from "./trunk.js";

/** How many machines a plan for many is made for, and the numbers that make orders ever more slanted. */
const [USUAL_MACHINES, SLANTS] = [8, [2, 8, 64]];
/** A smaller trunk is not worth a search where it fits. Above the second, a tenth of the room is worth 15% more work. */
const [LEAST_BYTES_TO_SLANT, ROOMY_BYTES, ROOM_POWER] = [2 ** 29, 2 ** 27, 0.06];
/** A trunk fits if its forecast is within this share of the memory. */
const TRUNK_SHARE = 0.6;
/** An order that needs no disk is worth this many times the work. */
const WORTH_THE_MEMORY = 2.2;
/** Slanted orders have measured more expensive than their forecasts, by about this much. */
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

/** Probes of rival orders differ more by chance than the orders do, so rivals are compared by their bare forecasts. */
const bareModelOf = ({ model }: Candidate): CostModel => new CostModel(model.forecaster, model.layout);

/** The candidate that takes the least work in the host's memory. The first has a trunk of so many bytes. */
async function bestInRoom(rivals: Candidate[], trunkBytes: number, host: Host): Promise<Candidate> {
  const models = rivals.map(bareModelOf);
  const scale = trunkBytes / models[0].workload.storeBytes;
  const priceOf = async (model: CostModel): Promise<number> => {
    const workload = (await TrunkChoice.for(model, model.workload.depth, host, 1)).best(false, scale);
    if (!workload || workload.cost > HOPELESS_REPEATS * model.workload.cost) return Infinity;
    return workload.cost * (fitsBuffer(scale * workload.storeBytes, host) ? 1 : WORTH_THE_MEMORY);
  };
  const prices = await Promise.all(models.map(priceOf));
  return rivals[leastBy(range(rivals.length), (index) => prices[index] * (index > 0 ? HANDICAP : 1))];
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
  const candidatesOf = async (some: Slanted[]): Promise<Candidate[]> => {
    const recipes = some.map(({ orders, turn }) => ({
      ...recipeOf(term.order, orders, turn),
      flips: best.recipe.flips,
    }));
    const added = await Promise.all(recipes.map((recipe) => candidates.add(recipe)));
    return added.filter((own): own is Candidate => !!own && own.forecast < Infinity && candidates.isFresh(own));
  };
  const worthTaking = (): Slanted[] => {
    const plain = SLANT_JOB.perform({ ...task, turn: turns[0], machines: slants[0], width: 0 }, host);
    // The trunk has been probed, so it sets the scale.
    const bytesOf = (own: Slanted): number => (trunkBytes * own.sliceBytes) / plain.sliceBytes;
    const scoreOf = (own: Slanted): number =>
      isForMany ? own.price : own.work * Math.max(1, bytesOf(own) / ROOMY_BYTES) ** ROOM_POWER;
    return [leastBy(found, scoreOf)].filter((own) => HANDICAP * scoreOf(own) <= scoreOf(plain));
  };
  const [slanted = best] = isTight
    ? [await bestInRoom([best, ...(await candidatesOf(found))], trunkBytes, host)]
    : await candidatesOf(worthTaking());
  if (slanted === best) return best;
  const probing = Math.max(LEAST_PROBING, Math.min((cost * PROBING_SHARE) / 2, budget.left));
  budget.spend(probing);
  await slanted.model.measure(host, probing);
  return slanted;
}
