// How a host's memory is shared between a buffer for tables and the threads' kernels, and how much disk tables may take.

import type { Host } from "../../../host/host.js";
import type { Room } from "./nesting.js";

const LEAST_BUFFER_SHARE = 0.3;
export const USUAL_BUFFER_SHARE = 0.75;
/** A trunk that is forecast within this factor of the buffer starts on disk. */
const DISK_MARGIN = 1.2;
/** Unless the user names a folder, tables take no more disk than this many times the memory, or than this. */
const [MOST_SPILL, ALWAYS_SPILLED_BYTES] = [4.5, 2 ** 29];
/** Kernels are left what the JavaScript around them may need. */
const KERNEL_SHARE = 0.9;
/** Its lookup tables take most of the first, but only where they are written. Below the second, slices are cut very fine. */
const [LEAST_KERNEL_BYTES, WANTED_KERNEL_BYTES] = [10 * 2 ** 20, 24 * 2 ** 20];
/** More than this is of more use to the buffer. */
const AMPLE_KERNEL_BYTES = 1.25 * 2 ** 30;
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
    workBytes - threads * AMPLE_KERNEL_BYTES,
  );

export const fitsBuffer = (bytes: number, host: Host): boolean => DISK_MARGIN * bytes <= bufferBytesOf(host);

export const kernelBytesOf = (host: Host): number =>
  Math.floor(Math.max(((host.workBytes - bufferBytesOf(host)) * KERNEL_SHARE) / host.threads, LEAST_KERNEL_BYTES));

/** A slice and those within it are planned to take this share of the buffer that is free. */
const SHARE_OF_BUFFER = 0.9;
/** A larger kernel loses more to fresh pages and missed caches than it saves. */
export const MOST_USEFUL_KERNEL_BYTES = 2 ** 26;

/** For a slice that stores this share of its two tables. */
export const roomFor = (host: Host, skewAt: Room["skewAt"], freeBytes: number, tables: number): Room => ({
  tableBytes: (SHARE_OF_BUFFER * freeBytes) / tables,
  kernelBytes: Math.min(kernelBytesOf(host), MOST_USEFUL_KERNEL_BYTES),
  skewAt,
});
