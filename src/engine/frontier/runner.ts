// Runs a frontier part: first the trunk, which all shards share, and then any shard on request.
// If the trunk outgrows the store it stops early, and each shard goes on from there for itself.
// If a shard outgrows its kernel it is split on the next seam vertex, and at last into lots of states.

import { bigSum, range, sum } from "../../base/lists.js";
import type { Host, Job, PartRunner } from "../host.js";
import type { Subject, TableStore } from "../tables.js";
import { bytesOf } from "../tables.js";
import { assessmentOf } from "./assessment.js";
import type { Outcome } from "./borrow.js";
import type { Bough } from "./bough.js";
import { boughsFor, growBough } from "./bough.js";
import type { Demand, Equipment } from "./equipment.js";
import { besideBoughs, boughBytesOf, equip, outOfMemory, refuseIfHopeless } from "./equipment.js";
import type { Load } from "./forecast.js";
import type { KernelSwitches } from "./kernel.js";
import { EVERYTHING } from "./kernel.js";
import type { Slice, StoredTrunk } from "./meeting.js";
import { keySlotsAfter, meetingFor } from "./meeting.js";
import type { FrontierPart } from "./plan.js";
import type { Program } from "./program.js";
import { compile } from "./program.js";
import type { MeetTask } from "./task.js";
import { DAMAGED, MEET_JOB } from "./task.js";
import { halvesOf, keepsBreaking, progressBy, sweepTrunk } from "./trunk.js";
import type { BoughPrice, Workload } from "./workload.js";

/** Each further split repeats work, so past this many the count would not end. */
const MOST_EXTRA_DEGREES = 7;
const MOST_PAIRS_OF_LOTS = 2 ** 10;
/** Shards with less to do than this, in microseconds, are not worth starting threads for. */
const SMALL_COST = 100_000;
/** Whatever the forecast, the calling thread does no more than this before threads take over. */
const SMALL_TRANSITIONS = 2e7;
const SMALL_KERNEL_BYTES = 2 ** 26;
const MOST_REPAIRS = 3;
/** Beside a trunk in memory, boughs are worth their room only if shards multiply the work by this much. */
const LEAST_REPEATS = 2;

const costOf = (part: FrontierPart, shards: readonly number[]): number =>
  sum(shards.map((shard) => part.shards[shard].cost));

export interface CountedSlice {
  slice: Slice;
  count: bigint;
}

export class FrontierRunner implements PartRunner {
  #trunks: Promise<StoredTrunk[]> = Promise.resolve([]);
  #repairs = 0;
  #isLarge: boolean;
  #localTransitions = 0;
  readonly preparationShare: number;

  private constructor(
    readonly part: FrontierPart,
    readonly program: Program,
    readonly halves: Load[][],
    readonly workload: Workload,
    readonly demand: Demand,
    readonly equipment: Equipment,
    /** The cost of the shards that will be asked for. */
    readonly wantedCost: number,
    /** Empty where boughs would not pay. */
    readonly boughPrices: BoughPrice[],
  ) {
    const trunkShare = workload.trunkCost / workload.cost;
    const wantedRest = wantedCost * (1 - trunkShare);
    this.preparationShare = workload.trunkCost / (workload.trunkCost + wantedRest);
    this.#isLarge = wantedRest > SMALL_COST;
  }

  /** `subject` names the part's tables. Only shards that are known to be `wanted` can share boughs. */
  static async open(
    part: FrontierPart,
    subject: Subject | undefined,
    host: Host,
    switches: KernelSwitches,
    wanted?: readonly number[],
  ): Promise<FrontierRunner> {
    const wantedCost = costOf(part, wanted ?? range(part.shards.length));
    if (wantedCost > 2 * SMALL_COST) host.expectLargeTasks();
    const assessment = await assessmentOf(part, host, !(await host.hasTables(subject)));
    const workload = assessment.workloadAt(part.shards[0]?.degrees.length ?? 0);
    const program = compile(part);
    const demand = {
      subject,
      bytes: workload.storeBytes,
      cost: workload.trunkCost,
      frame: program,
      mayStopEarly: true,
    };
    const whole = await equip(host, switches, demand);
    const mayBranch =
      wanted && (whole.store.isDurable || workload.cost > LEAST_REPEATS * assessment.workloadAt(0).cost);
    const prices = mayBranch ? assessment.boughPrices(workload) : [];
    const hasBoughs = boughsFor(part.shards, wanted ?? [], prices, Infinity).length > 0;
    const [equipment, boughPrices] = hasBoughs ? [besideBoughs(whole), prices] : [whole, []];
    return new FrontierRunner(part, program, assessment.halves, workload, demand, equipment, wantedCost, boughPrices);
  }

  async #sweepTrunks(onProgress: (fraction: number) => void, damaged: StoredTrunk[] = []): Promise<StoredTrunk[]> {
    const { halves, turnPairs } = this.program;
    const { trunkRounds } = this.workload;
    const { host, store } = this.equipment;
    const works = this.halves
      .slice(0, turnPairs === undefined ? 2 : 1)
      .map((loads) => loads.slice(0, trunkRounds).map(({ work }) => work));
    const totals = works.map(sum);
    const trunks: StoredTrunk[] = [];
    for (const [side, work] of works.entries()) {
      const steps = halves[side].slice(0, trunkRounds);
      const keySlots = keySlotsAfter(steps, range(this.workload.depth));
      const before = sum(totals.slice(0, side));
      const report = progressBy(work, (fraction) => onProgress((before + fraction * totals[side]) / sum(totals)));
      const name = ["lower", "upper"][side];
      const stage = await sweepTrunk(
        { ...this.equipment, steps, keySlots, onProgress: report },
        name,
        damaged[side]?.table,
      );
      trunks.push({ ...stage, shelf: store.shelfOf(name) });
      if (stage.table) host.usage.trunkBytes += bytesOf(stage.table);
    }
    return [trunks[0], trunks[1] ?? trunks[0]];
  }

  async prepare(onProgress: (fraction: number) => void): Promise<void> {
    refuseIfHopeless(this.equipment, this.demand);
    this.#trunks = this.#sweepTrunks(onProgress);
    await this.#trunks;
  }

  /** Has a job meet the halves of a slice, with whatever `more` it needs. Undefined if the slice is too large for a kernel. */
  async meet<More, Result>(
    job: Job<MeetTask & More, Outcome<Result | typeof DAMAGED>>,
    slice: Slice,
    more: More,
  ): Promise<Result | undefined> {
    const { host, frame, settings } = this.equipment;
    const building = this.#trunks;
    const trunks = await building;
    const isLarge = this.#isLarge || host.threadsUsed > 1;
    const limits = {
      settings: isLarge ? settings : { ...settings, bytes: Math.min(settings.bytes, SMALL_KERNEL_BYTES) },
      mostTransitions: isLarge ? 2 ** 62 : SMALL_TRANSITIONS,
    };
    const { result, ...usage } = await host.run(
      job,
      { frame, ...limits, ...meetingFor(this.part, this.program, trunks, slice), ...more },
      isLarge,
    );
    this.equipment.onUsage(usage);
    this.#localTransitions += usage.transitions;
    this.#isLarge ||= result === undefined || this.#localTransitions > SMALL_TRANSITIONS;
    if (result !== DAMAGED)
      return (result as Result | undefined) ?? (isLarge ? undefined : this.meet(job, slice, more));
    if (this.#trunks === building) {
      if (++this.#repairs > MOST_REPAIRS) throw keepsBreaking();
      this.#trunks = this.#sweepTrunks(() => {}, trunks);
    }
    return this.meet(job, slice, more);
  }

  /** A count is linear in each half, so lots can cut even one block, at the price of meeting every pair of them. */
  #split({ degrees, lots }: Slice, mostDegrees: number): Slice[] {
    // Degree 1 has the largest tables: if anything fails, it fails first.
    if (degrees.length < mostDegrees) return [1, 0, 2].map((degree) => ({ degrees: [...degrees, degree], lots }));
    const { host, store } = this.equipment;
    if (lots[0][1] * lots[1][1] >= MOST_PAIRS_OF_LOTS) throw outOfMemory(host, store, this.demand.bytes);
    const side = Number(lots[0][1] > lots[1][1]);
    return halvesOf(lots[side]).map((lot) => ({ degrees, lots: lots.with(side, lot) }));
  }

  async #countSplitting(slice: Slice, mostDegrees: number): Promise<CountedSlice[]> {
    const count = await this.meet<unknown, bigint>(MEET_JOB, slice, {});
    if (count !== undefined) return [{ slice, count }];
    const [largest, ...others] = this.#split(slice, mostDegrees);
    const countPiece = (piece: Slice): Promise<CountedSlice[]> => this.#countSplitting(piece, mostDegrees);
    return [await countPiece(largest), ...(await Promise.all(others.map(countPiece)))].flat();
  }

  /** The tours with these degrees, in as few slices as the memory allows. */
  countSlices(degrees: number[]): Promise<CountedSlice[]> {
    const mostDegrees = Math.min(this.part.seam.length, degrees.length + MOST_EXTRA_DEGREES);
    return this.#countSplitting({ degrees, lots: [EVERYTHING.lot, EVERYTHING.lot] }, mostDegrees);
  }

  /** A shard that would leave other threads idle is shared among them. */
  async #countSharing(degrees: number[], cost: number): Promise<bigint> {
    const seam = this.part.seam.length;
    const { threads } = this.equipment.host;
    if (threads === 1 || degrees.length === seam || cost <= Math.max(SMALL_COST, this.wantedCost / threads / 2)) {
      return bigSum((await this.countSlices(degrees)).map(({ count }) => count));
    }
    const shares = [1, 0, 2].map((degree) => this.#countSharing([...degrees, degree], cost / (degree === 1 ? 2 : 4)));
    return bigSum(await Promise.all(shares));
  }

  count(shard: number): Promise<bigint> {
    return this.#countSharing(this.part.shards[shard].degrees, this.part.shards[shard].cost);
  }

  /** Their sizes are forecasts, which are taken to be as far out as the trunk's was. */
  async #boughsFor(shards: readonly number[]): Promise<Bough[]> {
    const [{ table, round }] = await this.#trunks;
    if (!table) return [];
    const excess = bytesOf(table) / this.halves[0][round - 1].bytes;
    return boughsFor(this.part.shards, shards, this.boughPrices, boughBytesOf(this.equipment) / excess);
  }

  /** A runner whose trunks are the bough's halves, which need no turning. This one serves if they cannot be grown. */
  async #onBough(bough: Bough, store: TableStore): Promise<FrontierRunner> {
    const { part, program, halves, workload, demand, equipment } = this;
    const trunks = await growBough(bough, workload.depth, program, await this.#trunks, { ...equipment, store });
    equipment.host.usage.storeBytes = Math.max(equipment.host.usage.storeBytes, store.residentBytes);
    if (!trunks) return this;
    const unturned = { ...program, turnPairs: undefined };
    const runner = new FrontierRunner(
      part,
      unturned,
      halves,
      workload,
      demand,
      equipment,
      costOf(part, bough.shards),
      [],
    );
    runner.#trunks = Promise.resolve(trunks);
    return runner;
  }

  async countEach(shards: readonly number[], onCount: (shard: number, count: bigint) => void): Promise<void> {
    const { host } = this.equipment;
    const countOn = (runner: FrontierRunner, some: readonly number[]): Promise<void> =>
      host.forEach(some, async (shard) => onCount(shard, await runner.count(shard)));
    const left = new Set(shards);
    for (const bough of await this.#boughsFor(shards)) {
      for (const shard of bough.shards) left.delete(shard);
      const store = await host.openStore({
        ...this.demand,
        subject: undefined,
        memoryBytes: boughBytesOf(this.equipment),
      });
      await countOn(await this.#onBough(bough, store), bough.shards);
      store.release();
    }
    await countOn(this, [...left]);
  }

  release(): void {
    this.equipment.store.release();
  }
}
