// Chooses the engine for one term. Each sizes it up for no longer than the best offer so far would take to count.

import type { Budget } from "../base/budget.js";
import { badInput, isOverLimit, overLimit } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { leastBy } from "../base/lists.js";
import { mention } from "../base/mentions.js";
import type { Offer, Part, Purpose } from "../engine/engine.js";
import type { AnyEngine } from "../engine/engines.js";
import type { Reduction } from "../graph/term.js";
import type { Host } from "../host/host.js";

export interface AuctionRules {
  host: Host;
  budget: Budget;
  purpose: Purpose;
  lanes?: number;
  /** Parts of another count of the same problem, whose routes are to be avoided. */
  unlike?: readonly Part[];
  /** In microseconds. A more expensive count is refused. */
  mostCost?: number;
}

/** Why an engine cannot count a term, if it cannot. */
export function refusalBy(engine: AnyEngine, { term, graph }: Reduction): Error | undefined {
  const { name, mostVertices = Infinity } = engine;
  const objection = term.weights && !engine.weighs ? "cannot be used with `weight`" : engine.objectionTo(term);
  if (objection) return badInput(`${mention("engine", name)} ${objection}`);
  if (term.order <= mostVertices) return undefined;
  const { whole, vertices } = graph.words;
  const size =
    graph.order > mostVertices
      ? `the ${whole} has ${graph.order}`
      : `\`through\` or \`arcs\` makes ${term.order} of these`;
  return overLimit(`${mention("engine", name)} takes ${grouped(mostVertices)} ${vertices} at most, and ${size}`);
}

/** Has `accept` take the winning offer. The bidders must all be able to count the term. */
export async function auction<T>(
  reduction: Reduction,
  bidders: readonly AnyEngine[],
  { host, budget, purpose, lanes = 1, unlike = [], mostCost = Infinity }: AuctionRules,
  accept: (offer: Offer, engine: AnyEngine) => Promise<T>,
): Promise<T> {
  const offers = new Map<AnyEngine, Offer>();
  const bids = bidders.map((engine) => ({
    threshold: -1,
    steps: engine.bid(reduction, {
      host,
      budget,
      purpose,
      lanes,
      mostCost,
      isAlone: bidders.length === 1,
      unlike: unlike.filter((part) => part.engine === engine.name),
      rivals: () => [...offers].flatMap(([other, offer]) => (other === engine ? [] : [offer])),
      offer: (offer) => offers.set(engine, offer),
    }),
  }));
  const leastCost = (): number => Math.min(...[...offers.values()].map(({ cost }) => cost));
  let refusal: Error | undefined;
  try {
    for (;;) {
      const bid = leastBy(bids, ({ threshold }) => threshold);
      if (!bid || bid.threshold >= leastCost()) break;
      await host.yieldToEvents();
      bid.threshold = Infinity;
      try {
        bid.threshold = (await bid.steps.next()).value ?? Infinity;
      } catch (error) {
        if (!isOverLimit(error)) throw error;
        refusal ??= error;
      }
    }
    const { whole } = reduction.graph.words;
    if (offers.size === 0)
      throw refusal ?? overLimit(`the ${whole} is out of reach: a search would take years; try approximate`);
    if (leastCost() > mostCost) throw overLimit("these tours would take too long to count");
    const [engine, offer] = leastBy([...offers], ([, { cost }]) => cost);
    return await accept(offer, engine);
  } finally {
    for (const { steps } of bids) await steps.return();
  }
}
