// Chooses how far a trunk is swept. It usually goes on until a seam vertex settles, since slices that are cut sooner
// repeat each other's steps. A shorter one is worth that where only a few slices are wanted, or where room is short.

import { leastBy, range, sum } from "../../../base/lists.js";
import type { Host } from "../../../host/host.js";
import type { CostModel, Workload } from "../plan/cost.js";
import { STORE_SURCHARGE } from "../plan/prices.js";
import { bufferBytesOf, DISK_MARGIN, HOPELESS_REPEATS, mostTemporaryBytes, roomFor } from "./memory.js";

const MOST_ROUNDS_SHORT = 16;
/** The usual trunk serves if it leaves so many times its forecast free, or if the count costs less than the second. */
const [AMPLE_ROOM, LEAST_COST_TO_SHORTEN] = [4, 3e5];
/** A disk holds the last table until the next is whole. */
const SHARE_OF_DISK = 0.55;
/** Most of the work is in slices that are so many times larger than the typical one. */
const SLICE_SKEW = 2;

export class TrunkChoice {
  private constructor(
    readonly model: CostModel,
    readonly usual: Workload,
    readonly host: Host,
    readonly wantedShare: number,
    /** The most that a trunk may take on disk. Undefined if there is nothing to choose. */
    readonly diskBytes: number | undefined,
  ) {}

  /** For shards of this depth, of which a share is wanted. */
  static async for(model: CostModel, depth: number, host: Host, share: number): Promise<TrunkChoice> {
    const usual = model.workloadAt(depth);
    // Others will want the rest of a folder's trunk.
    const wantedShare = host.sharesTables ? 1 : share;
    const isAmple = wantedShare === 1 && AMPLE_ROOM * usual.storeBytes < bufferBytesOf(host);
    const diskBytes =
      isAmple || usual.cost < LEAST_COST_TO_SHORTEN
        ? undefined
        : SHARE_OF_DISK * (await host.freeDiskBytes()) || mostTemporaryBytes(host);
    return new TrunkChoice(model, usual, host, wantedShare, diskBytes);
  }

  /** The best of the trunks that fit and have more than `rounds`, if tables are `scale` times their forecast. */
  best(isOnDisk: boolean, scale = 1, rounds = 0): Workload | undefined {
    const { model, usual, host, wantedShare, diskBytes } = this;
    if (diskBytes === undefined) return usual;
    const buffer = bufferBytesOf(host);
    const workloads = range(usual.trunkRounds + 1)
      .slice(Math.max(rounds + 1, usual.trunkRounds - MOST_ROUNDS_SHORT))
      .map((own) => model.trunkOf(own))
      .filter(({ storeBytes }) => scale * storeBytes < (isOnDisk ? diskBytes : buffer / DISK_MARGIN))
      .map((trunk): Workload => {
        const kept = isOnDisk ? 0 : sum(model.trunkLoads(trunk.trunkRounds).map((own) => own.at(-1)?.bytes ?? 0));
        const room = roomFor(host, () => scale * SLICE_SKEW, buffer - scale * kept, 1);
        const { cost } = model.courseOf([0, trunk.trunkRounds], usual.depth, room, wantedShare);
        return { ...trunk, depth: usual.depth, cost: trunk.trunkCost + cost / wantedShare };
      });
    const isWorthTrying = (own: Workload): boolean =>
      own.trunkRounds === usual.trunkRounds || own.cost < HOPELESS_REPEATS * usual.cost;
    return leastBy(workloads.filter(isWorthTrying), (own) => this.priceOf(own));
  }

  /** Of the trunk and the wanted shards. */
  priceOf({ cost, trunkCost }: Workload): number {
    return STORE_SURCHARGE * trunkCost + this.wantedShare * (cost - trunkCost);
  }

  /** The best trunk for the buffer, unless one on disk would be cheaper. */
  get first(): Workload {
    const [inMemory, onDisk = this.usual] = [this.best(false), this.best(true)];
    return inMemory && this.priceOf(inMemory) <= DISK_MARGIN * this.priceOf(onDisk) ? inMemory : onDisk;
  }
}
