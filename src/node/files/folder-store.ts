// Tables in a folder, which outlive the process and which other processes can use. A stage exists once its manifest
// does, and that is written last, whole or not at all. One process at a time builds a sweep, and the others wait for it.

import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { formatBytes } from "../../base/bytes.js";
import { overLimit, quote } from "../../base/errors.js";
import type { Yielder } from "../../base/events.js";
import { chunks } from "../../base/lists.js";
import { Digits, Whole, Wholes } from "../../base/shapes.js";
import type { Stage, StoreAddress, Subject, SweepTables, Table, TableStore } from "../../host/tables.js";
import { keyCount } from "../../host/tables.js";
import { syncFolder, unlessGone } from "./files.js";
import { tryLock } from "./lock.js";
import type { FolderAddress } from "./parcel-file.js";
import { parcelName, parcelPath, planFolder, reopenParcel, sealOf, TABLE_VERSION, tablesFault } from "./parcel-file.js";
import { digestOf, parseObject, seal, unseal } from "./record.js";

const FORMAT = "tourcount-table";
const WAIT_MS = 100;
/** Syncing is slow, so between syncs the last synced stage is kept too, in case the power fails. */
const SYNC_EVERY_MS = 30_000;
/** A lock that is still unreadable after this long was torn. */
const TORN_LOCK_MS = 5000;
/** The forecast may be high, so only a clear lack of space is refused at the start. */
const SURELY_NEEDED = 0.6;
/** All that tourcount writes in a plan's folder, and so all that it ever deletes. */
const OWN_FILE = /^(\d+-[a-z]+)(?:-[0-9a-f]{12}\.parcel|-\d+\.(?:json|new)|\.lock)$/;

const Manifest = v.object({
  format: v.literal(FORMAT),
  version: v.literal(TABLE_VERSION),
  fingerprint: v.string(),
  sweep: v.string(),
  round: Whole,
  isLast: v.boolean(),
  keySlots: v.pipe(v.array(Whole), v.maxLength(10)),
  fold: v.optional(v.object({ slots: Wholes, images: Wholes })),
  harvests: v.array(Digits),
  parcels: v.array(v.strictTuple([Whole, Whole])),
});

const filesIn = (folder: string): string[] => unlessGone(() => readdirSync(folder)) ?? [];

async function syncFile(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.datasync().finally(() => file.close());
}

class SweepFiles implements SweepTables {
  saved: Stage | undefined;
  readonly folder: string;
  #synced: Stage | undefined;
  #syncedAt = performance.now();

  constructor(readonly address: FolderAddress) {
    this.folder = planFolder(address.root, address.fingerprint);
  }

  #manifestName(round: number): string {
    return `${this.address.sweep}-${round}.json`;
  }

  #ownFiles(): string[] {
    return filesIn(this.folder).filter((name) => OWN_FILE.exec(name)?.[1] === this.address.sweep);
  }

  #stageIn(name: string): Stage | undefined {
    const { address } = this;
    // Its builder may have gone on since the folder was listed.
    const record = unlessGone(() => parseObject(readFileSync(join(this.folder, name), "utf8")));
    const manifest = unseal(Manifest, record);
    if (manifest?.fingerprint !== address.fingerprint || manifest.sweep !== address.sweep) return undefined;
    const { round, isLast, keySlots, fold, harvests } = manifest;
    const parcels = manifest.parcels.map(([place, seal]) => reopenParcel(address, place, keyCount(keySlots), seal));
    if (!parcels.every((parcel) => parcel !== undefined) || name !== this.#manifestName(round)) return undefined;
    return { round, isLast, table: { keySlots, fold, parcels }, passedCounts: harvests.map(BigInt) };
  }

  /** Finds the furthest stage that is whole, and not the damaged one. Returns whether any had to be passed over. */
  recover(damaged: Table | undefined): boolean {
    const manifests = this.#ownFiles().filter((name) => name.endsWith(".json"));
    manifests.sort((a, b) => b.length - a.length || (a < b ? 1 : -1));
    const isDamaged = ({ table }: Stage): boolean =>
      damaged !== undefined && table?.parcels[0]?.place === damaged.parcels[0]?.place;
    this.saved = undefined;
    const index = manifests.findIndex((name) => {
      const stage = this.#stageIn(name);
      if (stage && !isDamaged(stage)) this.saved = stage;
      return this.saved !== undefined;
    });
    this.#synced = this.saved;
    return index !== 0 && manifests.length > 0;
  }

  /** Deletes what no kept stage needs, manifests first. Only under the lock. */
  tidy(): void {
    const { sweep } = this.address;
    const kept = [this.saved, this.saved?.isLast ? undefined : this.#synced].flatMap((stage) =>
      stage?.table
        ? [this.#manifestName(stage.round), ...stage.table.parcels.map(({ place }) => parcelName(sweep, place))]
        : [],
    );
    const isKept = new Set([...kept, `${sweep}.lock`]);
    const spent = this.#ownFiles().filter((name) => !isKept.has(name));
    spent.sort((a, b) => Number(b.endsWith(".json")) - Number(a.endsWith(".json")));
    for (const name of spent) rmSync(join(this.folder, name), { force: true });
  }

  nextAddress(): StoreAddress {
    return this.address;
  }

  async commit(stage: Stage): Promise<void> {
    const { address } = this;
    const { round, isLast, passedCounts } = stage;
    const { keySlots, fold, parcels } = stage.table as Table;
    const isSynced = performance.now() - this.#syncedAt > SYNC_EVERY_MS;
    if (isSynced)
      await Promise.all(
        chunks(parcels, Math.ceil(parcels.length / 4) || 1).map(async (some) => {
          for (const { place } of some) await syncFile(parcelPath(address, place));
        }),
      );
    const { fingerprint, sweep } = address;
    const seals = parcels.map((parcel) => [parcel.place, sealOf(parcel)]);
    const manifest = {
      format: FORMAT,
      version: TABLE_VERSION,
      fingerprint,
      sweep,
      round,
      isLast,
      keySlots,
      fold,
      harvests: passedCounts.map(String),
      parcels: seals,
    };
    const draft = join(this.folder, `${sweep}-${round}.new`);
    writeFileSync(draft, `${JSON.stringify(seal(manifest))}\n`, { flush: isSynced });
    renameSync(draft, join(this.folder, this.#manifestName(round)));
    this.saved = stage;
    if (isSynced) {
      syncFolder(this.folder);
      [this.#synced, this.#syncedAt] = [stage, performance.now()];
    }
    this.tidy();
  }
}

export interface FolderOptions {
  root: string;
  giveWay: Yielder;
  onNote?(note: string): void;
}

export const hasTablesIn = (root: string, { plan, part }: Subject): boolean =>
  filesIn(planFolder(root, digestOf(plan))).some((name) => name.startsWith(`${part}-`) && name.endsWith(".json"));

/**
 * Removes these plans' tables from a folder, and the folders if that leaves them empty.
 * Tables whose plan is kept beside them were made with --tables, for others too, and stay.
 */
export function removeTables(root: string, fingerprints: Iterable<string>): void {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) return;
  const kept = filesIn(root)
    .filter((name) => /^tourcount-plan-\w+\.json$/.test(name))
    .map((name) => parseObject(readFileSync(join(root, name), "utf8"))?.fingerprint);
  const folders = [...fingerprints].filter((own) => !kept.includes(own)).map((own) => planFolder(root, own));
  for (const folder of folders) {
    for (const name of filesIn(folder)) if (OWN_FILE.test(name)) rmSync(join(folder, name), { force: true });
  }
  for (const folder of [...folders, root]) {
    if (statSync(folder, { throwIfNoEntry: false }) && filesIn(folder).length === 0) rmdirSync(folder);
  }
}

/** The space that is free in a folder, which is made if need be. */
export function freeBytesIn(root: string): number {
  try {
    mkdirSync(root, { recursive: true });
    const { bavail, bsize } = statfsSync(root);
    return bavail * bsize;
  } catch (error) {
    throw tablesFault(error, root);
  }
}

export class FolderStore implements TableStore {
  readonly isOnDisk = true;
  readonly #fingerprint: string;

  /** `bytes` is the forecast of the most that it will hold. */
  constructor(
    readonly subject: Subject,
    bytes: number,
    readonly options: FolderOptions,
  ) {
    const { root } = options;
    this.#fingerprint = digestOf(subject.plan);
    const free = freeBytesIn(root);
    if (bytes * SURELY_NEEDED > free && !hasTablesIn(root, subject)) {
      throw overLimit(
        `this count needs about ${formatBytes(bytes)} of disk, and ${quote(root)} has ${formatBytes(free)} free`,
      );
    }
  }

  addressOf(sweep: string): FolderAddress {
    return {
      kind: "folder",
      root: this.options.root,
      fingerprint: this.#fingerprint,
      sweep: `${this.subject.part}-${sweep}`,
    };
  }

  async #lock({ folder, address }: SweepFiles): Promise<() => void> {
    const path = join(folder, `${address.sweep}.lock`);
    mkdirSync(folder, { recursive: true });
    let unreadableMs = 0;
    for (let hasSaid = false; ; ) {
      const taken = tryLock(path);
      if (typeof taken === "function") return taken;
      unreadableMs = "owner" in taken ? 0 : unreadableMs + WAIT_MS;
      if (unreadableMs > TORN_LOCK_MS) rmSync(path, { force: true });
      if ("owner" in taken && !hasSaid)
        this.options.onNote?.(`Waiting for ${taken.owner}, which is building the tables.`);
      hasSaid ||= "owner" in taken;
      await sleep(WAIT_MS);
      await this.options.giveWay();
    }
  }

  async withSweep<T>(
    sweep: string,
    damaged: Table | undefined,
    build: (tables: SweepTables) => Promise<T>,
  ): Promise<T> {
    const { root, onNote } = this.options;
    const files = new SweepFiles(this.addressOf(sweep));
    let unlock: (() => void) | undefined;
    try {
      files.recover(damaged);
      // Finished tables need no lock, and so can be in a folder that is only readable.
      if (files.saved?.isLast) return await build(files);
      unlock = await this.#lock(files);
      if (files.recover(damaged))
        onNote?.(`A table in ${quote(root)} is damaged or from another version, and is built again.`);
      else if (files.saved && !files.saved.isLast) onNote?.(`Resuming: the tables are at step ${files.saved.round}.`);
      files.tidy();
      return await build(files);
    } catch (error) {
      throw tablesFault(error, root);
    } finally {
      unlock?.();
    }
  }

  release(): void {}
}
