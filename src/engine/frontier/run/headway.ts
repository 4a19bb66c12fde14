// How far the unfinished shards have come. A large count may go on for many minutes without ending one.

import { sum } from "../../../base/lists.js";
import { costOfShards } from "../../engine.js";
import type { FrontierShard } from "../plan/shards.js";

export class Headway {
  /** How much of each shard's work is done. */
  readonly #shares = new Map<FrontierShard, number>();

  /** `onCost` hears the estimated cost of all that work. */
  constructor(readonly onCost: (cost: number) => void) {}

  #report(): void {
    this.onCost(sum([...this.#shares].map(([{ cost }, share]) => cost * share)));
  }

  /** Follows a job of this estimated cost, which these shards share. A job may be done twice, so the cost is a guess. */
  listenerFor(shards: readonly FrontierShard[], cost: number): (fraction: number) => void {
    const share = cost / costOfShards(shards);
    let done = 0;
    return (fraction) => {
      for (const shard of shards)
        this.#shares.set(shard, Math.min(1, (this.#shares.get(shard) ?? 0) + share * (fraction - done)));
      done = fraction;
      this.#report();
    };
  }

  end(shard: FrontierShard): void {
    if (this.#shares.delete(shard)) this.#report();
  }
}
