// A parcel as a file. docs/formats.md gives the layout.

import { randomInt } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { badInput, fileFault, isDiskFull, overLimit, quote, systemCode, TourcountError } from "../../base/errors.js";
import type { Parcel, StoreAddress, StoreView } from "../../host/tables.js";

/** It covers the packing of blocks, the ranks of pairings, and which slot holds which vertex. */
export const TABLE_VERSION = 2;
const HEADER_BYTES = 64;
/** Node refuses one read or write of 2 GiB. */
const MOST_BYTES_A_CALL = 2 ** 30;

export interface FolderAddress extends StoreAddress {
  kind: "folder";
  /** The user's folder. A plan's tables are in a folder of their own inside it. */
  root: string;
  fingerprint: string;
  sweep: string;
}

export const planFolder = (root: string, fingerprint: string): string => join(root, `tourcount-${fingerprint}`);

export const parcelName = (sweep: string, place: number): string =>
  `${sweep}-${place.toString(16).padStart(12, "0")}.parcel`;

export const parcelPath = ({ root, fingerprint, sweep }: FolderAddress, place: number): string =>
  join(planFolder(root, fingerprint), parcelName(sweep, place));

const headerFor = ({ fingerprint }: FolderAddress): Buffer =>
  Buffer.from(`tourcount-parcel ${TABLE_VERSION} ${fingerprint}`.padEnd(HEADER_BYTES - 1).concat("\n"));

export function tablesFault(error: unknown, root: string): unknown {
  if (error instanceof TourcountError || !systemCode(error)) return error;
  const words = `cannot keep tables in ${quote(root)}: ${fileFault(error)}`;
  return isDiskFull(error) ? overLimit(`${words}; make room, and the same command goes on`) : badInput(words);
}

/** False if the file is too short. */
export function readFully(descriptor: number, position: number, into: NodeJS.ArrayBufferView): boolean {
  for (let done = 0; done < into.byteLength; ) {
    const length = readSync(
      descriptor,
      into,
      done,
      Math.min(into.byteLength - done, MOST_BYTES_A_CALL),
      position + done,
    );
    if (length === 0) return false;
    done += length;
  }
  return true;
}

/** Returns where the piece ends. */
export function writeFully(descriptor: number, position: number, piece: NodeJS.ArrayBufferView): number {
  for (let done = 0; done < piece.byteLength; )
    done += writeSync(descriptor, piece, done, Math.min(piece.byteLength - done, MOST_BYTES_A_CALL), position + done);
  return position + piece.byteLength;
}

/** False if the file is gone, or too short. */
function readAt(path: string, position: number, into: NodeJS.ArrayBufferView): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return readFully(descriptor, position, into);
  } catch (error) {
    if (["ENOENT", "ESTALE", "EIO", "EISDIR"].includes(systemCode(error) ?? "")) return false;
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function writeParcel(address: FolderAddress, bytes: Uint8Array, offsets: Uint32Array): Parcel {
  const checksums = new Uint32Array(offsets.length);
  for (let key = 1; key < offsets.length; key++) {
    const isEmpty = offsets[key] === offsets[key - 1];
    checksums[key] = isEmpty
      ? checksums[key - 1]
      : crc32(bytes.subarray(offsets[key - 1], offsets[key]), checksums[key - 1]);
  }
  const place = randomInt(2 ** 48 - 1);
  const path = parcelPath(address, place);
  const descriptor = openSync(path, "wx");
  try {
    const pieces = [headerFor(address), bytes.subarray(0, offsets.at(-1)), checksums];
    pieces.reduce((position, piece) => writeFully(descriptor, position, piece), 0);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return { place, offsets, checksums };
}

export function folderView(address: FolderAddress): StoreView {
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw tablesFault(error, address.root);
    }
  };
  return {
    read: ([place, start, , before, after], into) =>
      attempt(() => readAt(parcelPath(address, place), HEADER_BYTES + start, into) && crc32(into, before) === after),
    write: (bytes, offsets) => attempt(() => writeParcel(address, bytes, offsets)),
  };
}

/** What a manifest keeps of a parcel, to know it again. */
export const sealOf = ({ offsets, checksums }: Parcel): number => crc32(checksums as Uint32Array, crc32(offsets));

/** Undefined unless the file is whole at both ends, and the one that was sealed. Its blocks are checked as they are read. */
export function reopenParcel(address: FolderAddress, place: number, keys: number, seal: number): Parcel | undefined {
  const path = parcelPath(address, place);
  const header = Buffer.alloc(HEADER_BYTES);
  const parcel = { place, offsets: new Uint32Array(keys + 1), checksums: new Uint32Array(keys + 1) };
  const isWhole =
    readAt(path, 0, header) &&
    readAt(path, HEADER_BYTES, parcel.offsets) &&
    readAt(path, HEADER_BYTES + parcel.offsets[keys], parcel.checksums);
  return isWhole && header.equals(headerFor(address)) && sealOf(parcel) === seal ? parcel : undefined;
}
