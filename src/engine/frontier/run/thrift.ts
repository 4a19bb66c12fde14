// How much of its memory a count's slices take when there is plenty. They take a modest room, unless more would save much work.

import type { KernelSettings } from "../kernel/request.js";
import { bufferBytesOf, roomFor, usefulKernelBytes } from "../plan/allotment.js";
import type { Course, Room } from "../plan/nesting.js";
import type { Run } from "./part-run.js";

const LEAST_MODEST_BYTES = 2 ** 25;
/** Half of a smaller buffer is modest, since whoever sets so low a limit expects the count to take it. */
const LEAST_BYTES_TO_SPARE = 2 ** 29;
/** A slice takes more than modest room only if it would take this many times the work without. */
const WORTH_THE_ROOM = 1.3;
/** A kernel may take so many times the room that it was planned for. */
const KERNEL_MARGIN = 1.25;

/** For a slice whose two tables may take so many bytes. */
export const sliceRoom = ({ memory, part }: Run, skewAt: Room["skewAt"], freeBytes: number): Room =>
  roomFor(memory.host, skewAt, freeBytes, usefulKernelBytes(memory.request.bytes, part.term));

/** So much more adds little to what the trunk takes. */
export function modestBytes({ memory: { host, request } }: Run): number {
  const bufferBytes = bufferBytesOf(host);
  return Math.max(LEAST_MODEST_BYTES, request.bytes / 2, bufferBytes < LEAST_BYTES_TO_SPARE ? bufferBytes / 2 : 0);
}

/** A slice's course in modest room, unless all that is free would save it much work. */
export function thriftyCourse(freeBytes: number, modestRoom: number, courseIn: (bytes: number) => Course): Course {
  const [roomy, modest] = [freeBytes, Math.min(freeBytes, modestRoom)].map(courseIn);
  return modest.cost > WORTH_THE_ROOM * roomy.cost ? roomy : modest;
}

/** For a slice that can be cut again if it proves far larger than its forecast. */
export function modestSettings({ memory: { request, buffer, settings }, part }: Run): KernelSettings {
  const largestBytes = Math.max(request.bytes, buffer.residentBytes);
  const bytes = Math.max(KERNEL_MARGIN * usefulKernelBytes(request.bytes, part.term), largestBytes / 4);
  return { ...settings, bytes: Math.min(settings.bytes, bytes) };
}
