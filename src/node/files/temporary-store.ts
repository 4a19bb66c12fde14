// Tables that outgrow the memory, in a folder that lasts as long as their count.

import { accessSync, constants, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quote } from "../../base/errors.js";
import type { TableStore } from "../../engine/tables.js";
import type { FolderOptions } from "./folder-store.js";
import { FolderStore } from "./folder-store.js";

/** Linux's tmpfs and ramfs are memory, and would break its bound. */
const IN_MEMORY = [0x01021994, 0x858458f6];
/** Others need the temporary folder too, and the forecast may be low. */
const ROOM_FOR_FORECASTS = 4;

function hasRoom(folder: string, bytes: number): boolean {
  try {
    accessSync(folder, constants.W_OK);
    const { type, bavail, bsize } = statfsSync(folder);
    return !IN_MEMORY.includes(type) && bavail * bsize > ROOM_FOR_FORECASTS * bytes;
  } catch {
    return false;
  }
}

class TemporaryStore extends FolderStore {
  override release(): void {
    rmSync(this.options.root, { recursive: true, force: true });
  }
}

/** Undefined if no temporary folder is on a disk with room. */
export function temporaryStore(bytes: number, options: Omit<FolderOptions, "root">): TableStore | undefined {
  const parent = [tmpdir(), "/var/tmp"].find((folder) => hasRoom(folder, bytes));
  if (!parent) return undefined;
  const root = mkdtempSync(join(parent, "tourcount-"));
  options.onNote?.(`The tables outgrow the memory, so they go in ${quote(root)} until the count ends.`);
  return new TemporaryStore({ plan: "temporary", part: 0 }, bytes, { ...options, root });
}
