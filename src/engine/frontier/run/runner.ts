// The one recursion, which serves shards, threads and memory alike:
//
//   count(slice)
//     if it is within a shard, fits one thread, and leaves none idle: take it to the seam, and join
//     if its shards would repeat each other, and it fits the buffer: sweep it on, on every thread
//     cut it on one more degree (at last, on a hash), and add up the parts
//
// The trunk is the slice with nothing fixed, and a shard is a slice that the plan names.

import { bigSum, groupBy, lanesOf, sum } from "../../../base/lists.js";
import type { Host } from "../../../host/host.js";
import type { Subject } from "../../../host/tables.js";
import { bytesOf } from "../../../host/tables.js";
import type { Counts, PartRunner } from "../../engine.js";
import type { KernelJob } from "../kernel/job.js";
import { resultOn } from "../kernel/job.js";
import type { KernelSwitches } from "../kernel/kernel.js";
import { EVERYTHING } from "../kernel/kernel.js";
import type { Program } from "../model/program.js";
import { compile } from "../model/program.js";
import type { CostModel, SharingPrice, Workload } from "../plan/cost.js";
import type { FrontierPart } from "../plan/planner.js";
import { modelOf } from "../plan/planner.js";
import { DEGREE_SHARES } from "../plan/prices.js";
import type { FrontierShard } from "../plan/shards.js";
import { slicesToShare } from "../plan/shards.js";
import { Memory, needsFolder } from "./memory.js";
import type { Slice, Source } from "./slice.js";
import { halvesOfClass, keySlotsAfter, meetingFor, sliceWith, sourceWithin, stepsWithin } from "./slice.js";
import type { Sweep, Swept } from "./sweep.js";
import { progressBy, sweepOn } from "./sweep.js";
import type { MeetTask } from "./tasks.js";
import { DAMAGED, MEET_JOB } from "./tasks.js";

/** Each further cut repeats work, so past these the count would not end. */
const MOST_EXTRA_DEGREES = 7;
const MOST_PAIRS_OF_CLASSES = 2 ** 10;
/** A slice that costs less is not cut for the sake of idle threads. */
const LEAST_COST_TO_SPREAD = 100_000;
/** Beside a trunk in memory, slices are worth their room only if shards multiply the work by this much. */
const LEAST_REPEATS = 2;

export interface CountedSlice {
  slice: Slice;
  count: bigint;
}

/** A slice on its way: the wanted shards that it holds or is part of, its forecast, and the tables that it starts from. */
interface Node extends Slice {
  shards: FrontierShard[];
  cost: number;
  sources: Source[];
}

interface Pass {
  /** The slices that are still to be swept on in the buffer. */
  shared: { degrees: number[]; rounds: number }[];
  /** A dearer slice would leave other threads idle. */
  mostCost: number;
  onShard(shard: FrontierShard, slices: CountedSlice[]): void;
}

const costOf = (shards: readonly FrontierShard[]): number => sum(shards.map(({ cost }) => cost));

const isWithin = (outer: readonly number[], degrees: readonly number[]): boolean =>
  outer.every((degree, place) => degrees[place] === degree);

export class FrontierRunner implements PartRunner {
  #trunks: Promise<Source[]> = Promise.resolve([]);
  readonly program: Program;
  readonly preparationShare: number;

  private constructor(
    readonly part: FrontierPart,
    readonly model: CostModel,
    readonly workload: Workload,
    readonly memory: Memory,
    /** Of the shards that will be asked for. */
    readonly wantedCost: number,
    /** Empty where no slice is to be shared. */
    readonly prices: SharingPrice[],
  ) {
    this.program = compile(part);
    this.preparationShare =
      workload.trunkCost / (workload.trunkCost + wantedCost * (1 - workload.trunkCost / workload.cost));
  }

  /** `subject` names the part's tables. Only shards that are known to be `wanted` together can share a slice's. */
  static async open(
    part: FrontierPart,
    subject: Subject | undefined,
    host: Host,
    switches: KernelSwitches,
    wanted?: readonly number[],
  ): Promise<FrontierRunner> {
    const shards = wanted?.map((shard) => part.shards[shard]);
    const wantedCost = costOf(shards ?? part.shards);
    host.expect(wantedCost);
    const model = await modelOf(part, host, !(await host.hasTables(subject)));
    const workload = model.workloadAt(part.shards[0]?.degrees.length ?? 0);
    const request = { subject, bytes: workload.storeBytes, cost: workload.trunkCost };
    const folder = switches.isTrial ? undefined : await Memory.folderFor(host, request);
    const prices =
      shards && (folder || needsFolder(request.bytes, host) || workload.cost > LEAST_REPEATS * model.workloadAt(0).cost)
        ? model.sharingPrices(workload)
        : [];
    const shares = slicesToShare(part.shards, new Set(shards), prices, Infinity).length > 0;
    return new FrontierRunner(
      part,
      model,
      workload,
      new Memory(host, request, folder, switches, shares),
      wantedCost,
      shares ? prices : [],
    );
  }

  #sweepOf(side: number, slice: Slice, rounds: number): Omit<Sweep, "host" | "settings"> {
    const { program, workload } = this;
    const steps = stepsWithin(program, side, slice, 0, rounds);
    return { frame: program.frame, steps, keySlots: keySlotsAfter(steps, slice, workload.depth), cost: workload.cost };
  }

  /** With a turn, the upper trunk is the lower one, turned as it is read. */
  async #sweepTrunks(onProgress: (fraction: number) => void, damaged: Source[] = []): Promise<Source[]> {
    const { turnPairs } = this.program;
    const { trunkRounds, trunkCost } = this.workload;
    const trunks: Source[] = [];
    let done = 0;
    for (const [side, name] of ["lower", "upper"].slice(0, turnPairs === undefined ? 2 : 1).entries()) {
      const loads = this.model.halves[side].slice(0, trunkRounds);
      const share = sum(loads.map(({ work }) => work)) / trunkCost;
      const sweep = {
        ...this.#sweepOf(side, sliceWith([]), trunkRounds),
        onProgress: progressBy(loads, (fraction) => onProgress(done + fraction * share)),
      };
      const trunk = await this.memory.sweepTrunk(sweep, name, damaged[side]?.table);
      this.memory.host.usage.trunkBytes += trunk.table ? bytesOf(trunk.table) : 0;
      trunks.push(trunk);
      done += share;
    }
    return [trunks[0], trunks[1] ?? { ...trunks[0], filter: { ...EVERYTHING, turnPairs: turnPairs as bigint } }];
  }

  async prepare(onProgress: (fraction: number) => void): Promise<void> {
    this.#trunks = this.#sweepTrunks(onProgress);
    await this.#trunks;
  }

  /** Does some work on the trunks, and builds them again for as long as it finds them damaged. */
  async withTrunks<Result>(work: (trunks: Source[]) => Promise<Result | typeof DAMAGED>): Promise<Result> {
    for (;;) {
      const building = this.#trunks;
      const result = await work(await building);
      if (result !== DAMAGED) return result as Result;
      if (this.#trunks !== building) continue;
      this.memory.noteDamage();
      this.#trunks = building.then((damaged) => this.#sweepTrunks(() => {}, damaged));
    }
  }

  /** Has one thread meet the halves of a slice, with whatever `more` its job needs. Undefined if they do not fit. */
  meet<More, Result>(
    job: KernelJob<MeetTask & More, Result>,
    slice: Slice,
    sources: Source[],
    more: More,
  ): Promise<Result | undefined> {
    const { program, memory } = this;
    const task = {
      frame: program.frame,
      settings: memory.settings,
      ...meetingFor(this.part, program, slice, sources),
      ...more,
    };
    return resultOn(memory.host, job, task, this.wantedCost);
  }

  /** Both halves of a slice in the buffer. One that outgrows it stops early, and its parts go on from there. */
  async #sweptOn(node: Node, rounds: number): Promise<Source[] | typeof DAMAGED> {
    const { host, settings, buffer } = this.memory;
    const halves: Swept[] = [];
    for (const [side, source] of node.sources.entries()) {
      const sweep = { ...this.#sweepOf(side, node, rounds), host, settings };
      halves.push(await sweepOn(sweep, sourceWithin(this.program, side, node, source), buffer, "slice"));
    }
    host.usage.storeBytes = Math.max(host.usage.storeBytes, buffer.residentBytes);
    return halves.some(({ isDamaged }) => isDamaged) ? DAMAGED : halves;
  }

  /** Straight into its shards, unless a slice between is to be shared. Degree 1 has the largest tables, so it goes first. */
  #cut(node: Node, mayShare: boolean): Node[] {
    const { degrees, hashClasses, shards, cost } = node;
    const { depth } = this.workload;
    if (degrees.length < depth) {
      const groups = groupBy(shards, (shard) => String(shard.degrees.slice(0, mayShare ? degrees.length + 1 : depth)));
      return [...groups].map(([key, some]) => ({
        ...node,
        degrees: key.split(",").map(Number),
        shards: some,
        cost: costOf(some),
      }));
    }
    if (degrees.length < Math.min(this.part.seam.length, depth + MOST_EXTRA_DEGREES))
      return [1, 0, 2].map((degree) => ({
        ...node,
        degrees: [...degrees, degree],
        cost: cost * DEGREE_SHARES[degree],
      }));
    const [[, lower], [, upper]] = hashClasses;
    if (lower * upper >= MOST_PAIRS_OF_CLASSES) throw this.memory.refusal();
    const side = Number(lower > upper);
    return halvesOfClass(hashClasses[side]).map((half) => ({ ...node, hashClasses: hashClasses.with(side, half) }));
  }

  async #count(node: Node, pass: Pass): Promise<CountedSlice[] | typeof DAMAGED> {
    const { degrees, hashClasses } = node;
    const { host, buffer } = this.memory;
    const { depth } = this.workload;
    const counted = (slices: CountedSlice[]): CountedSlice[] => {
      if (degrees.length === depth && hashClasses.every(([, modulus]) => modulus === 1))
        pass.onShard(node.shards[0], slices);
      return slices;
    };
    const mayCutFreely = degrees.length < Math.min(this.part.seam.length, depth + MOST_EXTRA_DEGREES);
    if (degrees.length >= depth && (node.cost <= pass.mostCost || !mayCutFreely)) {
      const count = await this.meet(MEET_JOB, node, node.sources, {});
      if (count !== undefined)
        return count === DAMAGED ? DAMAGED : counted([{ slice: { degrees, hashClasses }, count }]);
    }

    const shared = pass.shared.filter((slice) => isWithin(degrees, slice.degrees));
    if (shared[0]?.degrees.length === degrees.length) {
      return buffer.scoped(async () => {
        const sources = await this.#sweptOn(node, shared[0].rounds);
        return sources === DAMAGED ? DAMAGED : this.#count({ ...node, sources }, { ...pass, shared: [] });
      });
    }

    const parts = this.#cut(node, shared.length > 0);
    const results: (CountedSlice[] | typeof DAMAGED)[] = [];
    const countPart = async (index: number): Promise<void> => {
      results[index] = results.includes(DAMAGED) ? DAMAGED : await this.#count(parts[index], { ...pass, shared });
    };
    // The buffer holds one shared slice at a time.
    if (shared.length > 0) for (const index of parts.keys()) await countPart(index);
    else await host.forEach([...parts.keys()], countPart);
    return results.includes(DAMAGED) ? DAMAGED : counted(results.flat() as CountedSlice[]);
  }

  /** Reports each shard with the slices that it was counted in, which depend on the threads unless `mayIdle`. */
  async countSlices(
    wanted: readonly number[],
    mayIdle: boolean,
    onShard: (shard: number, slices: CountedSlice[]) => void,
  ): Promise<void> {
    const { part, memory, prices } = this;
    const { threads } = memory.host;
    const left = new Map(wanted.map((shard) => [part.shards[shard], shard]));
    const mostCost =
      mayIdle || threads === 1 ? Infinity : Math.max(LEAST_COST_TO_SPREAD, this.wantedCost / threads / 2);
    await this.withTrunks(async (sources) => {
      const [{ table, round }] = sources;
      const shards = [...left.keys()];
      // The slices' sizes are forecasts, which are taken to be as far out as the trunk's was.
      const room =
        table && prices.length > 0
          ? (memory.buffer.freeBytes * this.model.halves[0][round - 1].bytes) / bytesOf(table)
          : 0;
      const shared = room ? slicesToShare(part.shards, new Set(shards), prices, room) : [];
      const report: Pass["onShard"] = (shard, slices) => {
        onShard(left.get(shard) as number, slices);
        left.delete(shard);
      };
      return (
        shards.length > 0 &&
        this.#count({ ...sliceWith([]), shards, cost: costOf(shards), sources }, { shared, mostCost, onShard: report })
      );
    });
  }

  /** The kernel gives a count and its tallies as one number, with room in each lane for the sum over all slices. */
  countEach(shards: readonly number[], onCounts: (shard: number, counts: Counts) => void): Promise<void> {
    const { digits, lanes = 1 } = this.program.frame;
    return this.countSlices(shards, false, (shard, slices) =>
      onCounts(shard, lanesOf(bigSum(slices.map(({ count }) => count)), lanes, 16 * digits)),
    );
  }

  release(): void {
    this.memory.release();
  }
}
