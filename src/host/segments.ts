// A long run of bytes, as several buffers, whose memory costs nothing until it is written.

import { range, sum } from "../base/lists.js";

/** The longest growable buffer of Node 20. */
const SEGMENT_BYTES = 2 ** 32;

export type BufferKind = ArrayBufferConstructor | SharedArrayBufferConstructor;

export type Segments = ArrayBufferLike[];

export const lengthOf = (segments: Segments): number => sum(segments.map(({ byteLength }) => byteLength));

/**
 * As many of these bytes as can be had. The buffers never grow, but only growable ones are left out of what Linux
 * promises to a process. With plain ones, a program that had counted could no longer start another.
 */
export function allocateUpTo(bytes: number, Kind: BufferKind): Segments {
  for (let size = bytes; ; size = Math.floor(size / 2)) {
    try {
      return range(Math.ceil(size / SEGMENT_BYTES))
        .map((index) => Math.min(SEGMENT_BYTES, size - index * SEGMENT_BYTES))
        .map((length) => new Kind(length, { maxByteLength: length }));
    } catch (error) {
      if (size < 2 ** 20) throw error;
    }
  }
}

/** The bytes must lie within one segment. */
export const bytesAt = (segments: Segments, start: number, length: number): Uint8Array =>
  new Uint8Array(segments[Math.floor(start / SEGMENT_BYTES)], start % SEGMENT_BYTES, length);
