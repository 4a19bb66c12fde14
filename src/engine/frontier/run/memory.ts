// Where a part's tables are kept. A trunk that does not fit the buffer goes to disk.

import { fault } from "../../../base/errors.js";
import { omit } from "../../../base/lists.js";
import type { BufferStore } from "../../../host/buffer-store.js";
import type { Host } from "../../../host/host.js";
import { needsMemory } from "../../../host/host.js";
import { SpillingStore } from "../../../host/spilling-store.js";
import { bytesOf, type StoreRequest, type Table, type TableStore } from "../../../host/tables.js";
import { type KernelSettings, type KernelSwitches, MOST_KERNEL_BYTES } from "../kernel/request.js";
import {
  bufferBytesOf,
  fitsBuffer,
  kernelBytesOf,
  mostTemporaryBytes,
  needsFolder,
  USUAL_BUFFER_SHARE,
} from "../plan/allotment.js";
import type { Source } from "./slice.js";
import type { Sweep } from "./sweep.js";
import { startIn, sweepOn } from "./sweep.js";

const MOST_TABLE_BYTES = 2 ** 50;
const MOST_REBUILDS = 3;
/** A table that takes this share of the buffer shows whether the trunk will fit. */
const TELLING_SHARE = 0.3;
/** A slice that outgrows the buffer is expected to spill no more than this share of the buffer's size. */
const SPILLED_SHARE = 0.6;

export class Memory {
  readonly buffer: BufferStore;
  readonly #switches: KernelSwitches;
  #rebuilds = 0;

  constructor(
    readonly host: Host,
    public request: StoreRequest,
    public folder: TableStore | undefined,
    { build, plain, failingAllocation, mostKernelBytes, mostSmallBytes, isTrial }: KernelSwitches,
  ) {
    this.buffer = host.openBuffer(bufferBytesOf(host));
    this.#switches = { build, plain, failingAllocation, mostKernelBytes, mostSmallBytes, isTrial };
  }

  get settings(): KernelSettings {
    return this.settingsFor(this.host.threads);
  }

  /** For a kernel while only so many threads work. */
  settingsFor(threads: number): KernelSettings {
    const bytes = this.#switches.mostKernelBytes ?? kernelBytesOf(this.host, threads);
    return { ...this.#switches, bytes: Math.min(Math.floor(bytes), MOST_KERNEL_BYTES) };
  }

  /** The user's folder, or a temporary one if the forecast calls for that. */
  static folderFor(host: Host, request: StoreRequest): Promise<TableStore | undefined> {
    const { bytes } = request;
    return host.openFolder(request, !fitsBuffer(bytes, host) && !needsFolder(bytes, host));
  }

  get mostSpilledBytes(): number {
    return this.settings.isTrial ? 0 : mostTemporaryBytes(this.host) / 2;
  }

  /** For one slice's tables. Undefined if there is no disk with room. */
  temporaryStore(bytes: number): Promise<TableStore | undefined> {
    return this.host.openFolder({ subject: undefined, bytes, cost: 0, isOptional: true }, true);
  }

  /** The buffer, with a temporary file for what it cannot hold. Undefined if there is no disk with room. */
  async spillingStore(): Promise<TableStore | undefined> {
    const disk = !this.settings.isTrial && (await this.temporaryStore(SPILLED_SHARE * bufferBytesOf(this.host)));
    return disk ? new SpillingStore(this.buffer, disk) : undefined;
  }

  refusal(): Error {
    const { host, folder, request } = this;
    const needed = Math.max(
      host.memory - host.workBytes + (folder ? 0 : request.bytes / USUAL_BUFFER_SHARE),
      1.5 * host.memory,
    );
    const mayUseDisk = !folder && request.bytes < MOST_TABLE_BYTES;
    const otherWay = mayUseDisk ? ", or keep its tables on disk with `tables: DIR`" : "";
    return needsMemory("this count", needed, host, otherWay);
  }

  noteDamage(): void {
    if (++this.#rebuilds > MOST_REBUILDS)
      throw fault("the stored tables are damaged again each time they are built: check the disk");
  }

  /** Whether a trunk that has this table so far had better go on on disk. */
  isOutgrownBy(table: Table): boolean {
    const { host, request } = this;
    const isLarge = bytesOf(table) > TELLING_SHARE * bufferBytesOf(host) && !fitsBuffer(request.bytes, host);
    return isLarge && !this.folder && !this.settings.isTrial;
  }

  /** Sweeps a whole table, from its start or `from` one in the buffer. `damaged` is a stored one that is not to be used. */
  async sweepTrunk(
    sweep: () => Omit<Sweep, "host" | "settings">,
    name: string,
    damaged?: Table,
    from?: Source,
  ): Promise<Source> {
    const { host, request, settings, folder, buffer } = this;
    if (!folder && !settings.isTrial && needsFolder(request.bytes, host)) throw this.refusal();
    const store = folder ?? buffer;
    const swept = await sweepOn({ ...sweep(), host, settings }, from ?? startIn(store), store, name, damaged);
    host.usage.storeBytes = Math.max(host.usage.storeBytes, buffer.residentBytes);
    buffer.drop(from?.table);
    if (swept.isDamaged) {
      this.noteDamage();
      return this.sweepTrunk(sweep, name, swept.table);
    }
    if (!swept.isShort) return swept;
    const bytes = Math.max(this.request.bytes, buffer.residentBytes);
    if (!settings.isTrial && !needsFolder(bytes, host))
      this.folder ??= await host.openFolder({ ...request, bytes }, true);
    if (this.folder === folder) throw this.refusal();
    return this.sweepTrunk(sweep, name, undefined, swept.table && omit(swept, "isShort"));
  }

  release(): void {
    for (const store of [this.buffer, this.folder]) store?.release();
  }
}
