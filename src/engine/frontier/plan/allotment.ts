// How a host's memory is shared between a buffer for tables and the threads' kernels, and how much disk tables may take.

import type { Term } from "../../../graph/term.js";
import type { Host } from "../../../host/host.js";
import type { Room } from "./nesting.js";

const LEAST_BUFFER_SHARE = 0.3;
export const USUAL_BUFFER_SHARE = 0.75;
/** A trunk that is forecast within this factor of the buffer starts on disk. */
const DISK_MARGIN = 1.2;
/** Unless the user names a folder, tables take no more disk than this many times the memory, or than this. */
const [MOST_SPILL, ALWAYS_SPILLED_BYTES] = [4.5, 2 ** 29];
/** This share is left to the JavaScript around the kernels, which holds the offsets of every table. */
const CALLERS_SHARE = 0.025;
/** It is also left a tenth of the room that the buffer does not take, if that is more. */
const KERNEL_SHARE = 0.9;
/** Its lookup tables take most of the first, but only where they are written. Below the second, slices are cut very fine. */
const [LEAST_KERNEL_BYTES, WANTED_KERNEL_BYTES] = [10 * 2 ** 20, 24 * 2 ** 20];
/** More than this is of more use to the buffer. */
const AMPLE_KERNEL_BYTES = 1.125 * 2 ** 30;
/** Tables go to a temporary file if their estimated cost is this many times higher without, which overstates the true cost. */
export const WORTH_THE_DISK = 5;
/** A count that would repeat its work so many times for want of room is refused. */
export const HOPELESS_REPEATS = 20;

export const mostTemporaryBytes = ({ workBytes }: Host): number =>
  Math.max(MOST_SPILL * workBytes, ALWAYS_SPILLED_BYTES);

export const needsFolder = (bytes: number, host: Host): boolean => bytes > mostTemporaryBytes(host);

export const bufferBytesOf = ({ workBytes, threads }: Host): number =>
  Math.max(
    LEAST_BUFFER_SHARE * workBytes,
    Math.min(USUAL_BUFFER_SHARE * workBytes, workBytes - threads * WANTED_KERNEL_BYTES),
    (1 - CALLERS_SHARE) * workBytes - threads * AMPLE_KERNEL_BYTES,
  );

export const fitsBuffer = (bytes: number, host: Host): boolean => DISK_MARGIN * bytes <= bufferBytesOf(host);

export function kernelBytesOf(host: Host, threads = host.threads): number {
  const left = host.workBytes - bufferBytesOf(host);
  const bytes = Math.min(KERNEL_SHARE * left, left - CALLERS_SHARE * host.workBytes);
  return Math.floor(Math.max(bytes / threads, LEAST_KERNEL_BYTES));
}

/** A slice and those within it are planned to take this share of the buffer that is free. */
const SHARE_OF_BUFFER = 0.9;
/** Past the second, a kernel loses more to fresh pages and missed caches than it saves. */
const USEFUL_KERNEL_BYTES = [24 * 2 ** 20, 64 * 2 ** 20];

/** A kernel should add little to what the trunk takes. But several tallies leave room for few states, so they get the most. */
export function usefulKernelBytes(trunkBytes: number, { tallies = [] }: Term): number {
  const [least, most] = USEFUL_KERNEL_BYTES;
  return tallies.length > 1 ? most : Math.min(most, Math.max(least, trunkBytes / 2));
}

/** For a slice whose two tables may take so many bytes. */
export const roomFor = (host: Host, skewAt: Room["skewAt"], freeBytes: number, kernelBytes: number): Room => ({
  tableBytes: SHARE_OF_BUFFER * freeBytes,
  kernelBytes: Math.min(kernelBytesOf(host), kernelBytes),
  skewAt,
});
