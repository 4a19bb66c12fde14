// How far the unfinished shards have come. A large count may go on for many minutes without ending one.

import { sum } from "../../../base/lists.js";
import { costOfShards } from "../../engine.js";
import type { CostModel } from "../plan/cost.js";
import type { FrontierShard } from "../plan/shards.js";
import type { Node } from "./outlook.js";
import { progressBy, type Sweep } from "./sweep.js";

export class Headway {
  /** How much of each shard's work is done. */
  readonly #shares = new Map<FrontierShard, number>();

  /** `onCost` hears the estimated cost of all that work. */
  constructor(readonly onCost: (cost: number) => void) {}

  #report(): void {
    this.onCost(sum([...this.#shares].map(([{ cost }, share]) => cost * share)));
  }

  /** Follows a job that does this share of what is left of a slice. A job may be done twice, so that is a guess. */
  listenerFor({ shards, cost, stem }: Node, shareOfRest: number): (fraction: number) => void {
    const share = (cost * stem.shareLeft * shareOfRest) / costOfShards(shards);
    let done = 0;
    return (fraction) => {
      for (const shard of shards)
        this.#shares.set(shard, Math.min(1, (this.#shares.get(shard) ?? 0) + share * (fraction - done)));
      done = fraction;
      this.#report();
    };
  }

  /** The same for a job that sweeps each half of a slice up to a round, or one half if that serves for both. */
  listenersOfSweeps(
    node: Node,
    share: number,
    model: CostModel,
    rounds: number,
    isOwnImage: boolean,
  ): Sweep["onProgress"][] {
    const onFraction = this.listenerFor(node, share);
    const weights = model.halfBytes(rounds - 1, node.degrees).slice(0, isOwnImage ? 1 : 2);
    return weights.map((weight, side) =>
      progressBy(
        model.halves[side].slice(0, rounds),
        (fraction) => onFraction((sum(weights.slice(0, side)) + fraction * weight) / sum(weights)),
        node.stem.sources[side].round,
      ),
    );
  }

  end(shard: FrontierShard): void {
    if (this.#shares.delete(shard)) this.#report();
  }
}
