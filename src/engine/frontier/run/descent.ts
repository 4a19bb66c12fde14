// The one recursion, which serves shards, threads and memory alike:
//
//   count(slice)
//     if it is within a shard, fits one thread, and leaves none idle: take it to the seam, and join
//     if its parts would repeat each other's next steps, and it fits the buffer: sweep it on, on every thread
//     cut it on one more degree (at last, on a hash), and add up the parts
//
// The trunk is the slice with nothing fixed, and a shard is a slice that the plan names. Slices are taken depth first,
// so the buffer holds one of each depth.

import { largest } from "../../../base/lists.js";
import type { TableStore } from "../../../host/tables.js";
import { bytesOf } from "../../../host/tables.js";
import { type Counts, costOfShards } from "../../engine.js";
import { HOPELESS_REPEATS, WORTH_THE_DISK } from "../plan/allotment.js";
import { DEGREE_SHARES, SETTLED } from "../plan/prices.js";
import type { FrontierShard } from "../plan/shards.js";
import { isNeverLeast } from "../plan/shards.js";
import { DEGREES } from "./chunks.js";
import type { Headway } from "./headway.js";
import { Loan } from "./loan.js";
import { isWithin, type Line, type Node, Outlook, type Stem } from "./outlook.js";
import { meetOn, type Run, sweepOf, turned } from "./part-run.js";
import type { Slice, Source } from "./slice.js";
import { halvesOfClass, sliceWith, sourceWithin } from "./slice.js";
import { sweepOn } from "./sweep.js";
import { DAMAGED, MEET_JOB } from "./tasks.js";
import { modestSettings } from "./thrift.js";

/** Each class of one half meets each of the other. From the first number of pairs on, fewer threads with larger kernels are quicker. */
const [MANY_PAIRS_OF_CLASSES, MOST_PAIRS_OF_CLASSES] = [2 ** 3, 2 ** 10];
/** A slice that costs less is not cut for the sake of idle threads. */
const LEAST_COST_TO_SPREAD = 100_000;
/** A slice that has overflowed its room is taken to be this many times larger than it looked. */
const OVERFLOW_SCALE = 1.5;
/** A slice stays in memory, whatever it repeats there, while that is less than this share of the count. */
const LEAST_SHARE_TO_SPILL = 0.5;
const LEAST_COST_TO_REFUSE = 60e6;
/** A slice that costs more spills what the buffer cannot hold to a temporary file, rather than overflow and begin again. */
const LEAST_COST_TO_RESCUE = 60e6;
/** So does any slice with this much room, since it takes minutes to fill that, whatever the forecast says. */
const LEAST_ROOM_TO_RESCUE = 2 ** 32;

export interface CountedSlice {
  slice: Slice;
  count: bigint;
  /** In a count by weight, unless it is 0. */
  byWeight?: Counts;
}

export interface Pass {
  /** Whether slices are to be the same whatever the threads, though some may then be idle. */
  mayIdle: boolean;
  headway?: Headway;
  onShard(shard: FrontierShard, slices: CountedSlice[]): void;
}

type Counted = CountedSlice[] | typeof DAMAGED;

const pairsOfClasses = ({ hashClasses: [[, lower], [, upper]] }: Slice): number => lower * upper;

export class Descent {
  readonly #outlook: Outlook;

  constructor(
    readonly run: Run,
    readonly pass: Pass,
  ) {
    this.#outlook = new Outlook(run);
  }

  /** Both halves of a slice. Undefined if they outgrow the store. */
  async #sweptOn(
    node: Node,
    rounds: number,
    share: number,
    store: TableStore,
  ): Promise<Source[] | typeof DAMAGED | undefined> {
    const { memory, model, program } = this.run;
    const { host, settings, buffer } = memory;
    const halves: Source[] = [];
    const isOwnImage = this.#outlook.isOwnImage(node, rounds);
    const listeners = this.pass.headway?.listenersOfSweeps(node, share, model, rounds, isOwnImage);
    for (const [side, source] of node.stem.sources.entries()) {
      if (side === 1 && isOwnImage) return [halves[0], turned(halves[0], program)];
      const sweep = { ...sweepOf(this.run, side, node, rounds), host, settings, onProgress: listeners?.[side] };
      const swept = await sweepOn(sweep, sourceWithin(program, side, node, source), store, `slice-${side}`);
      host.usage.storeBytes = Math.max(host.usage.storeBytes, buffer.residentBytes);
      if (swept.isDamaged || swept.isShort) return swept.isShort ? undefined : DAMAGED;
      halves.push(swept);
    }
    return halves;
  }

  #cut(node: Node): Node[] {
    const { degrees, hashClasses, shards, cost } = node;
    const isAboveShards = degrees.length < this.run.workload.depth;
    if (this.#outlook.mayCut(node))
      return DEGREES.flatMap((degree) => {
        const own = [...degrees, degree];
        const some = isAboveShards ? shards.filter((shard) => isWithin(own, shard.degrees)) : shards;
        if (some.length === 0 || isNeverLeast(this.run.part, own)) return [];
        const ownCost = isAboveShards ? costOfShards(some) : cost * DEGREE_SHARES[SETTLED][degree];
        return [{ ...node, degrees: own, shards: some, cost: ownCost }];
      });
    const [[, lower], [, upper]] = hashClasses;
    if (pairsOfClasses(node) >= MOST_PAIRS_OF_CLASSES) throw this.run.memory.refusal();
    const side = Number(lower > upper);
    return halvesOfClass(hashClasses[side]).map((half) => ({ ...node, hashClasses: hashClasses.with(side, half) }));
  }

  /** A slice with its new tables. */
  #rooted(slice: Omit<Node, "scale" | "stem">, cost: number, stem: Omit<Stem, "scales" | "mostCost">): Node {
    const { threads } = this.run.memory.host;
    const mostCost = this.pass.mayIdle || threads === 1 ? Infinity : Math.max(LEAST_COST_TO_SPREAD, cost / threads / 2);
    const { scale, scales } = this.#outlook.scalesOf(stem.sources, slice.degrees);
    return { ...slice, scale, stem: { ...stem, scales, mostCost } };
  }

  async #countParts(node: Node): Promise<Counted> {
    // Parts that would only be cut again are opened at once, so that the most expensive of all can go first.
    const opened = (own: Node): Node[] =>
      this.#outlook.hasOnePart(own) ||
      (own.degrees.length < this.run.workload.depth &&
        this.#outlook.courseOf(own, Infinity).first === "cut" &&
        this.#outlook.courseInMemory(own).first === "cut")
        ? this.#cut(own).flatMap(opened)
        : [own];
    const parts = this.#cut(node)
      .flatMap(opened)
      .sort((a, b) => b.cost - a.cost);
    const results: Counted[] = [];
    await this.run.memory.host.forEach([...parts.keys()], async (index) => {
      results[index] = results.includes(DAMAGED) ? DAMAGED : await this.#count(parts[index]);
    });
    return results.includes(DAMAGED) ? DAMAGED : (results.flat() as CountedSlice[]);
  }

  /** Sweeps a slice up to a round, when its turn for the buffer comes, and counts its parts from there. */
  async #countSwept(node: Node, rounds: number, disk?: TableStore): Promise<Counted> {
    const { buffer } = this.run.memory;
    const { stem, cost } = node;
    const scouting = disk ? undefined : this.#outlook.scoutingRound(node, rounds);
    let store = disk;
    const sweptAndCounted = async (): Promise<Counted | undefined> => {
      if (cost > LEAST_COST_TO_RESCUE || stem.freeBytes > LEAST_ROOM_TO_RESCUE)
        store ??= await this.run.memory.spillingStore();
      const share = this.#outlook.sweptShare(node, scouting ?? rounds);
      const sources = await this.#sweptOn(node, scouting ?? rounds, share, store ?? buffer);
      if (!sources || sources === DAMAGED) return sources;
      if (sources.some(({ table }) => table && bytesOf(table) === 0)) return this.#none(node);
      const [shareLeft, line] = [stem.shareLeft * (1 - share), { last: Promise.resolve() }];
      const swept = this.#rooted(node, cost, { sources, shareLeft, freeBytes: buffer.freeBytes, line });
      return scouting ? this.#countSlice(swept) : this.#countParts(swept);
    };
    const counted = stem.line.last.then(() => buffer.scoped(sweptAndCounted));
    stem.line.last = counted.catch(() => {});
    const result = await counted;
    store?.release();
    if (result) return result;
    const bytes = largest(this.#outlook.forecastsUpTo(node, rounds));
    const larger = { ...node, scale: Math.max(node.scale * OVERFLOW_SCALE, stem.freeBytes / bytes) };
    if (disk) return this.#countParts(node);
    const { first } = this.#outlook.courseInMemory(larger);
    return typeof first === "number" && first >= rounds ? this.#countParts(larger) : this.#countSlice(larger);
  }

  async #countSlice(node: Node): Promise<Counted> {
    const { degrees, hashClasses, stem, scale, loan } = node;
    if (this.#outlook.hasOnePart(node)) return this.#countParts(node);
    const { cost, first } = this.#outlook.courseInMemory(node);
    const spilled = this.#outlook.courseOf(node, this.run.memory.mostSpilledBytes);
    const repeats = cost / spilled.cost;
    const matters = repeats * node.cost > LEAST_SHARE_TO_SPILL * this.run.wantedCost;
    if (typeof spilled.first === "number" && repeats > WORTH_THE_DISK && matters) {
      const disk = await this.run.memory.temporaryStore(
        scale * largest(this.#outlook.forecastsUpTo(node, spilled.first)),
      );
      if (disk) return this.#countSwept(node, spilled.first, disk);
      const isHopeless = repeats > HOPELESS_REPEATS && repeats * node.cost > LEAST_COST_TO_REFUSE;
      if (isHopeless && !this.run.choice.isNamed) throw this.run.memory.refusal();
    }
    if (typeof first === "number") return this.#countSwept(node, first);
    if (first === "meet" && (node.cost <= stem.mostCost || !this.#outlook.mayCut(node))) {
      const settings = this.#outlook.mayCut(node) ? modestSettings(this.run) : (loan ?? this.run.memory).settings;
      const met = await meetOn(this.run, MEET_JOB, node, stem.sources, { settings });
      if (met === undefined && pairsOfClasses(node) >= MANY_PAIRS_OF_CLASSES && loan?.enlarge(settings.bytes))
        return this.#countSlice(node);
      if (met === undefined) return this.#countOverflowed({ ...node, scale: scale * OVERFLOW_SCALE });
      if (met === DAMAGED) return DAMAGED;
      this.pass.headway?.listenerFor(node, 1 / pairsOfClasses(node))(1);
      const slice = { degrees, hashClasses };
      return [typeof met === "bigint" ? { slice, count: met } : { slice, count: met[0], byWeight: met }];
    }
    return this.#countParts(node);
  }

  /** For a slice that has proved too large for a kernel. */
  async #countOverflowed(node: Node): Promise<Counted> {
    const { degrees, stem, scale } = node;
    const { part, model, memory } = this.run;
    if (this.#outlook.mayCut(node))
      return this.#outlook.courseInMemory(node).first === "meet" ? this.#countParts(node) : this.#countSlice(node);
    // Steps would fill the tables of a hash class again, so a hash cuts only the last ones.
    const last = part.halves[0].length - 1;
    if (pairsOfClasses(node) > 1 || stem.sources.every(({ round }) => round >= last)) return this.#countParts(node);
    const bytes = scale * model.sliceBytes(last - 1, degrees);
    if (bytes < stem.freeBytes) return this.#countSwept(node, last);
    const disk = await memory.temporaryStore(bytes);
    return disk ? this.#countSwept(node, last, disk) : this.#countParts(node);
  }

  /** For a slice that has no state left. */
  #none({ degrees, shards }: Node): Counted {
    if (degrees.length < this.run.workload.depth) for (const shard of shards) this.pass.onShard(shard, []);
    return [];
  }

  async #count(node: Node): Promise<Counted> {
    if (node.degrees.length !== this.run.workload.depth || pairsOfClasses(node) > 1) return this.#countSlice(node);
    // Slices that are to be met again must fit the usual kernels.
    const loan = this.pass.mayIdle ? undefined : new Loan(this.run.memory);
    const counted = await this.#countSlice({ ...node, loan });
    loan?.giveBack();
    if (counted !== DAMAGED) this.pass.onShard(node.shards[0], counted);
    return counted;
  }

  /** `freeBytes` is what the buffer has beside the trunks, and `line` is who is waiting for that. */
  fromTrunks(sources: Source[], shards: FrontierShard[], freeBytes: number, line: Line): Promise<Counted> {
    const whole = { ...sliceWith([]), shards, cost: costOfShards(shards) };
    return this.#count(this.#rooted(whole, this.run.wantedCost, { sources, shareLeft: 1, freeBytes, line }));
  }
}
