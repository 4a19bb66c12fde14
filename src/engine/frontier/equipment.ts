// Shares a host's memory between the store and the threads' kernels, and refuses what cannot fit.

import type { Host } from "../host.js";
import { needsMemory } from "../host.js";
import type { StoreRequest, TableStore } from "../tables.js";
import type { KernelSwitches } from "./kernel.js";
import { MOST_KERNEL_BYTES } from "./kernel.js";
import type { Frame } from "./steps.js";
import type { Sweep } from "./trunk.js";

/**
 * The trunk's part of the memory for tables is its forecast with this margin, but within these shares.
 * Large trunks reach 2.7 times their forecast, and one that stops early costs far more than shards that split.
 */
const STORE_MARGIN = 3;
const [LEAST_STORE_SHARE, MOST_STORE_SHARE] = [0.3, 0.75];
/** A trunk that stops early makes every shard repeat the rest. Past this shortfall the count would hardly end. */
const MOST_SHORTFALL = 6;
/** Kernels are left what the JavaScript around them may need. */
const KERNEL_SHARE = 0.9;
/** Its lookup tables take most of this, but only where they are written. */
const LEAST_KERNEL_BYTES = 10 * 2 ** 20;
/** Boughs take this share of the memory that the trunk leaves, or what kernels cannot use if that is more. */
const BOUGH_SHARE = 0.6;
const MOST_TABLE_BYTES = 2 ** 50;

export interface Demand extends Omit<StoreRequest, "memoryBytes"> {
  frame: Frame;
  /** Whether shards can go on from a trunk that stops early. */
  mayStopEarly: boolean;
}

/** The least memory for tables with which a sweep is worth starting. */
export const leastBytesFor = ({ bytes, mayStopEarly }: Pick<Demand, "bytes" | "mayStopEarly">): number =>
  bytes / MOST_STORE_SHARE / (mayStopEarly ? MOST_SHORTFALL : 1.5);

/** The refusal for a sweep whose tables are forecast at `bytes`. */
export function outOfMemory(host: Host, store: TableStore, bytes: number): Error {
  const needed = Math.max(
    host.memory - host.workBytes + (store.isDurable ? 0 : bytes / MOST_STORE_SHARE),
    1.5 * host.memory,
  );
  const mayUseDisk = !store.isDurable && bytes < MOST_TABLE_BYTES;
  return needsMemory("this count", needed, host, mayUseDisk ? ", or keep its tables on disk with --tables DIR" : "");
}

/** A thread's memory when the tables are on disk. */
export const kernelBytesOnDisk = ({ workBytes, threads }: Host): number =>
  Math.floor((workBytes * KERNEL_SHARE) / threads);

export interface Equipment extends Omit<Sweep, "steps" | "keySlots" | "onProgress"> {
  /** The memory that the trunk's store leaves for kernels and boughs. */
  spareBytes: number;
}

export const boughBytesOf = ({ spareBytes, host }: Equipment): number =>
  Math.max(spareBytes * BOUGH_SHARE, spareBytes * KERNEL_SHARE - host.threads * MOST_KERNEL_BYTES);

export async function equip(host: Host, switches: KernelSwitches, demand: Demand): Promise<Equipment> {
  const { workBytes, usage } = host;
  const { subject, bytes, cost, frame } = demand;
  const share = Math.min(MOST_STORE_SHARE, Math.max(LEAST_STORE_SHARE, (STORE_MARGIN * bytes) / workBytes));
  const store = await host.openStore({ subject, bytes, cost, memoryBytes: workBytes * share });
  const spareBytes = store.isDurable ? workBytes : workBytes * (1 - share);
  const kernelBytes = store.isDurable ? kernelBytesOnDisk(host) : spareBytes / host.threads;
  const { build, plain, failingAllocation } = switches;
  return {
    frame: { vertexSlots: frame.vertexSlots, digits: frame.digits },
    settings: {
      bytes: Math.floor(switches.mostKernelBytes ?? Math.max(kernelBytes, LEAST_KERNEL_BYTES)),
      build,
      plain,
      failingAllocation,
    },
    host,
    store,
    spareBytes,
    onUsage(used) {
      usage.transitions += used.transitions;
      usage.kernelBytes = Math.max(usage.kernelBytes, used.bytes);
      usage.storeBytes = Math.max(usage.storeBytes, store.residentBytes);
    },
  };
}

/** With kernels that leave room for boughs. */
export function besideBoughs(equipment: Equipment): Equipment {
  const { host, settings, spareBytes } = equipment;
  const kernelBytes = Math.max(
    (spareBytes * KERNEL_SHARE - boughBytesOf(equipment)) / host.threads,
    LEAST_KERNEL_BYTES,
  );
  return { ...equipment, settings: { ...settings, bytes: Math.floor(Math.min(settings.bytes, kernelBytes)) } };
}

export function refuseIfHopeless({ host, store }: Equipment, demand: Demand): void {
  if (!store.isDurable && leastBytesFor(demand) > host.workBytes) throw outOfMemory(host, store, demand.bytes);
}
