// Chooses how far a trunk is swept. It usually goes on until a seam vertex settles, since slices that are cut sooner
// repeat each other's steps. A shorter one is worth that where only a few slices are wanted, or where room is short.

import { leastBy, range, sum } from "../../../base/lists.js";
import type { Host } from "../../../host/host.js";
import {
  bufferBytesOf,
  fitsBuffer,
  HOPELESS_REPEATS,
  mostTemporaryBytes,
  roomFor,
  usefulKernelBytes,
  WORTH_THE_DISK,
} from "./allotment.js";
import type { CostModel } from "./cost.js";
import { STORE_SURCHARGE } from "./prices.js";
import type { Workload } from "./workload.js";

const MOST_ROUNDS_SHORT = 16;
/** The usual trunk serves if it leaves so many times its forecast free, or if the count costs less than the second. */
const [AMPLE_ROOM, LEAST_COST_TO_SHORTEN] = [4, 3e5];
/** A disk holds the last table until the next is whole. */
const SHARE_OF_DISK = 0.45;
/** Someone who names a folder has no better room to offer, and may wait for so many times the work. */
const MOST_REPEATS = 200;
/** The logarithm of how far a forecast may be too large is the error of its probes, up to this. */
const MOST_DOUBT = 1.2;
/** The first steps of a few slices have measured at about twice their share of the estimated cost of all. */
const SHARE_SURCHARGE = 2;

/** A workload whose tables are taken to be `scale` times their forecast. */
export interface ScaledWorkload extends Workload {
  scale: number;
}

export class TrunkChoice {
  private constructor(
    readonly model: CostModel,
    readonly usual: Workload,
    readonly host: Host,
    readonly wantedShare: number,
    /** The most that a trunk may take on disk. Undefined if there is nothing to choose. */
    readonly diskBytes: number | undefined,
    /** Whether that is in a folder that the user has named. */
    readonly isNamed: boolean,
  ) {}

  /** For shards of this depth, of which a share is wanted. */
  static async for(model: CostModel, depth: number, host: Host, share: number): Promise<TrunkChoice> {
    const usual = model.workloadAt(depth);
    // Others will want the rest of a folder's trunk.
    const wantedShare = host.sharesTables ? 1 : share;
    const isAmple = wantedShare === 1 && AMPLE_ROOM * usual.storeBytes < bufferBytesOf(host);
    const hasChoice = !isAmple && usual.cost > LEAST_COST_TO_SHORTEN;
    const folderBytes = hasChoice ? SHARE_OF_DISK * (await host.freeDiskBytes()) : 0;
    const diskBytes = hasChoice ? folderBytes || mostTemporaryBytes(host) : undefined;
    return new TrunkChoice(model, usual, host, wantedShare, diskBytes, folderBytes > 0);
  }

  /** The best of the trunks that fit and have more than `rounds`. */
  #bestOn(isOnDisk: boolean, scale: number, rounds: number): ScaledWorkload | undefined {
    const { model, usual, host, wantedShare, diskBytes } = this;
    if (diskBytes === undefined) return { ...usual, scale };
    const buffer = bufferBytesOf(host);
    const workloads = range(usual.trunkRounds + 1)
      .slice(Math.max(rounds + 1, usual.trunkRounds - MOST_ROUNDS_SHORT))
      .map((own) => model.trunkOf(own))
      .filter(({ storeBytes }) => (isOnDisk ? scale * storeBytes < diskBytes : fitsBuffer(scale * storeBytes, host)))
      .map((trunk): ScaledWorkload => {
        const kept = isOnDisk ? 0 : sum(model.trunkLoads(trunk.trunkRounds).map((own) => own.at(-1)?.bytes ?? 0));
        const kernelBytes = usefulKernelBytes(scale * trunk.storeBytes, model.forecaster.graph.term);
        const room = roomFor(host, () => scale, buffer - scale * kept, kernelBytes);
        const { cost } = model.courseOf([0, trunk.trunkRounds], usual.depth, room, wantedShare);
        const surcharge = wantedShare < 1 && trunk.trunkRounds < usual.trunkRounds ? SHARE_SURCHARGE : 1;
        return { ...trunk, scale, depth: usual.depth, cost: trunk.trunkCost + (surcharge * cost) / wantedShare };
      });
    const isWorthTrying = (own: Workload): boolean =>
      own.trunkRounds === usual.trunkRounds || own.cost < (this.isNamed ? MOST_REPEATS : HOPELESS_REPEATS) * usual.cost;
    return leastBy(workloads.filter(isWorthTrying), (own) => this.#priceOf(own));
  }

  /** Of the trunk and the wanted shards. */
  #priceOf({ cost, trunkCost }: Workload): number {
    return STORE_SURCHARGE * trunkCost + this.wantedShare * (cost - trunkCost);
  }

  /** For a sweep of so many rounds so far, which stays in the buffer unless it has a folder or would gain much by one. */
  best(hasFolder: boolean, scale: number, rounds = 0): ScaledWorkload | undefined {
    const onDisk = this.#bestOn(true, scale, rounds);
    const inMemory = hasFolder ? undefined : this.#bestOn(false, scale, rounds);
    const mostPrice = onDisk ? WORTH_THE_DISK * this.#priceOf(onDisk) : Infinity;
    return inMemory && this.#priceOf(inMemory) <= mostPrice ? inMemory : onDisk;
  }

  /** Only a sweep shows how large its tables are. So one that does not seem to fit has the benefit of the doubt, but takes no temporary file on it. */
  first(hasFolder: boolean): ScaledWorkload {
    const { model, usual, host } = this;
    const likely = this.best(hasFolder, 1);
    if (likely && (hasFolder || fitsBuffer(likely.storeBytes, host))) return likely;
    const scale = Math.exp(-Math.min(model.error ?? 0, MOST_DOUBT));
    const hoped = this.best(hasFolder, scale);
    const isWorthTrying = hoped && (this.isNamed || fitsBuffer(scale * hoped.storeBytes, host));
    return isWorthTrying ? hoped : (likely ?? { ...usual, scale: 1 });
  }
}
