// The one recursion, which serves shards, threads and memory alike:
//
//   count(slice)
//     if it is within a shard, fits one thread, and leaves none idle: take it to the seam, and join
//     if its parts would repeat each other's next steps, and it fits the buffer: sweep it on, on every thread
//     cut it on one more degree (at last, on a hash), and add up the parts
//
// The trunk is the slice with nothing fixed, and a shard is a slice that the plan names. Slices are taken depth first,
// so the buffer holds one of each depth.

import { largest, range, sum } from "../../../base/lists.js";
import type { TableStore } from "../../../host/tables.js";
import { bytesOf } from "../../../host/tables.js";
import { type Counts, costOfShards } from "../../engine.js";
import { HOPELESS_REPEATS, roomFor, WORTH_THE_DISK } from "../plan/allotment.js";
import { MOST_EXTRA_DEGREES } from "../plan/cost.js";
import type { Course } from "../plan/nesting.js";
import { DEGREE_SHARES, FOLDED, SETTLED } from "../plan/prices.js";
import type { FrontierShard } from "../plan/shards.js";
import { isNeverLeast } from "../plan/shards.js";
import { meetOn, type Run, sweepOf, turned } from "./part-run.js";
import type { Slice, Source } from "./slice.js";
import { halvesOfClass, sliceWith, sourceWithin } from "./slice.js";
import { sweepOn } from "./sweep.js";
import { DAMAGED, MEET_JOB } from "./tasks.js";

const MOST_PAIRS_OF_CLASSES = 2 ** 10;
/** A slice that costs less is not cut for the sake of idle threads. */
const LEAST_COST_TO_SPREAD = 100_000;
/** A slice that has overflowed its room is taken to be this many times larger than it looked. */
const OVERFLOW_SCALE = 1.5;
/** A slice takes more than modest room only if it would take this many times the work without. */
const WORTH_THE_ROOM = 1.3;
/** A slice stays in memory, whatever it repeats there, while that is less than this share of the count. */
const LEAST_SHARE_TO_SPILL = 0.5;
const LEAST_COST_TO_REFUSE = 60e6;

export interface CountedSlice {
  slice: Slice;
  count: bigint;
  /** In a count by weight, unless it is 0. */
  byWeight?: Counts;
}

/** The tables of a slice that has been swept, which the slices within it start from. */
interface Stem {
  sources: Source[];
  /** A more expensive slice within it would leave other threads idle. */
  mostCost: number;
  /** What the buffer has beside these tables. It holds those of one slice within them at a time. */
  freeBytes: number;
  line: Line;
}

/** Its last member settles when all before it have. */
export interface Line {
  last: Promise<unknown>;
}

/** A slice on its way: the wanted shards that it holds or is part of, and their forecast. */
interface Node extends Slice {
  shards: FrontierShard[];
  cost: number;
  /** Its size over its forecast. */
  scale: number;
  stem: Stem;
}

export interface Pass {
  /** Whether slices are to be the same whatever the threads, though some may then be idle. */
  mayIdle: boolean;
  onShard(shard: FrontierShard, slices: CountedSlice[]): void;
}

type Counted = CountedSlice[] | typeof DAMAGED;

const isWithin = (outer: readonly number[], degrees: readonly number[]): boolean =>
  outer.every((degree, place) => degrees[place] === degree);

const areWhole = (hashClasses: Slice["hashClasses"]): boolean => hashClasses.every(([, modulus]) => modulus === 1);

export class Descent {
  constructor(
    readonly run: Run,
    readonly pass: Pass,
  ) {}

  /** Whether one sweep serves both halves of a slice. */
  #isOwnImage({ degrees, stem }: Node, rounds: number): boolean {
    return stem.sources[0].table === stem.sources[1].table && this.run.model.isOwnImage(degrees, rounds);
  }

  /** Both halves of a slice in a store. Undefined if they outgrow it. */
  async #sweptOn(node: Node, rounds: number, store: TableStore): Promise<Source[] | typeof DAMAGED | undefined> {
    const { host, settings, buffer } = this.run.memory;
    const halves: Source[] = [];
    for (const [side, source] of node.stem.sources.entries()) {
      if (side === 1 && this.#isOwnImage(node, rounds)) return [halves[0], turned(halves[0], this.run.program)];
      const sweep = { ...sweepOf(this.run, side, node, rounds), host, settings };
      const swept = await sweepOn(sweep, sourceWithin(this.run.program, side, node, source), store, `slice-${side}`);
      host.usage.storeBytes = Math.max(host.usage.storeBytes, buffer.residentBytes);
      if (swept.isDamaged || swept.isShort) return swept.isShort ? undefined : DAMAGED;
      halves.push(swept);
    }
    return halves;
  }

  /** Degree 1 has the largest tables, so it goes first. */
  #cut(node: Node): Node[] {
    const { degrees, hashClasses, shards, cost } = node;
    const isAboveShards = degrees.length < this.run.workload.depth;
    if (this.#mayCut(node))
      return [1, 0, 2].flatMap((degree) => {
        const own = [...degrees, degree];
        const some = isAboveShards ? shards.filter((shard) => isWithin(own, shard.degrees)) : shards;
        if (some.length === 0 || isNeverLeast(this.run.part, own)) return [];
        const ownCost = isAboveShards ? costOfShards(some) : cost * DEGREE_SHARES[SETTLED][degree];
        return [{ ...node, degrees: own, shards: some, cost: ownCost }];
      });
    const [[, lower], [, upper]] = hashClasses;
    if (lower * upper >= MOST_PAIRS_OF_CLASSES) throw this.run.memory.refusal();
    const side = Number(lower > upper);
    return halvesOfClass(hashClasses[side]).map((half) => ({ ...node, hashClasses: hashClasses.with(side, half) }));
  }

  #mayCut({ degrees }: Slice): boolean {
    return degrees.length < Math.min(this.run.part.seam.length, this.run.workload.depth + MOST_EXTRA_DEGREES);
  }

  /** The cheapest course for a slice whose tables may take so much room. */
  #courseOf(node: Node, freeBytes: number): Course {
    const { degrees, scale, stem, shards } = node;
    const { depth } = this.run.workload;
    if (!this.#mayCut(node)) return { cost: 0, first: "meet" };
    const round = Math.max(...stem.sources.map((source) => source.round));
    const skewAt = (at: number): number => scale * this.run.model.skewOf(at, degrees);
    const room = roomFor(this.run.memory.host, skewAt, freeBytes, this.#isOwnImage(node, round + 1) ? 0.5 : 1);
    const all =
      degrees.length < depth ? this.run.part.shards.filter((shard) => isWithin(degrees, shard.degrees)) : shards;
    return this.run.model.courseOf([degrees.length, round], depth, room, costOfShards(shards) / costOfShards(all));
  }

  #inMemory(node: Node): Course {
    const { freeBytes } = node.stem;
    const [roomy, modest] = [freeBytes, Math.min(freeBytes, this.run.memory.modestBytes)].map((bytes) =>
      this.#courseOf(node, bytes),
    );
    return modest.cost > WORTH_THE_ROOM * roomy.cost ? roomy : modest;
  }

  #stemOf(sources: Source[], cost: number, freeBytes: number, line: Line): Stem {
    const { threads } = this.run.memory.host;
    const mostCost = this.pass.mayIdle || threads === 1 ? Infinity : Math.max(LEAST_COST_TO_SPREAD, cost / threads / 2);
    return { sources, mostCost, freeBytes, line };
  }

  /** Forecasts are taken to be as far out as those of the last tables. A slice's may be small by chance, which counts for less. */
  #scaleOf(sources: Source[], degrees: number[]): number {
    const bytes = sum(sources.map(({ table }) => (table ? bytesOf(table) / (table.fold ? FOLDED.bytes : 1) : 0)));
    const scale = bytes / this.run.model.sliceBytes(sources[0].round - 1, degrees) || 1;
    return degrees.length > 0 ? Math.max(scale, Math.sqrt(scale)) : scale;
  }

  async #countParts(node: Node): Promise<Counted> {
    // Parts that would only be cut again are opened at once, so that the most expensive of all can go first.
    const opened = (own: Node): Node[] =>
      own.degrees.length < this.run.workload.depth &&
      this.#courseOf(own, Infinity).first === "cut" &&
      this.#inMemory(own).first === "cut"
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
    const { degrees, stem, cost } = node;
    const sweptAndCounted = async (): Promise<Counted | undefined> => {
      const sources = await this.#sweptOn(node, rounds, disk ?? buffer);
      if (!sources || sources === DAMAGED) return sources;
      if (sources.some(({ table }) => table && bytesOf(table) === 0)) return this.#none(node);
      const scale = this.#scaleOf(sources, degrees);
      const own = this.#stemOf(sources, cost, buffer.freeBytes, { last: Promise.resolve() });
      return this.#countParts({ ...node, scale, stem: own });
    };
    const counted = stem.line.last.then(() => buffer.scoped(sweptAndCounted));
    stem.line.last = counted.catch(() => {});
    const result = await counted;
    disk?.release();
    if (result) return result;
    const passed = range(rounds).slice(Math.max(0, stem.sources[0].round - 1));
    const bytes = largest(passed.map((round) => this.run.model.sliceBytes(round, degrees)));
    const scale = Math.max(node.scale * OVERFLOW_SCALE, stem.freeBytes / bytes);
    return disk ? this.#countParts(node) : this.#countSlice({ ...node, scale });
  }

  async #countSlice(node: Node): Promise<Counted> {
    const { degrees, hashClasses, stem, scale } = node;
    const { cost, first } = this.#inMemory(node);
    const spilled = this.#courseOf(node, this.run.memory.mostSpilledBytes);
    const repeats = cost / spilled.cost;
    const matters = repeats * node.cost > LEAST_SHARE_TO_SPILL * this.run.wantedCost;
    if (typeof spilled.first === "number" && repeats > WORTH_THE_DISK && matters) {
      const disk = await this.run.memory.temporaryStore(scale * this.run.model.sliceBytes(spilled.first - 1, degrees));
      if (disk) return this.#countSwept(node, spilled.first, disk);
      const isHopeless = repeats > HOPELESS_REPEATS && repeats * node.cost > LEAST_COST_TO_REFUSE;
      if (isHopeless && !this.run.choice.isNamed) throw this.run.memory.refusal();
    }
    if (typeof first === "number") return this.#countSwept(node, first);
    if (first === "meet" && (node.cost <= stem.mostCost || !this.#mayCut(node))) {
      const { memory } = this.run;
      const settings = this.#mayCut(node) ? memory.modestSettings : memory.settings;
      const met = await meetOn(this.run, MEET_JOB, node, stem.sources, { settings });
      if (met === undefined) return this.#countOverflowed({ ...node, scale: scale * OVERFLOW_SCALE });
      if (met === DAMAGED) return DAMAGED;
      const slice = { degrees, hashClasses };
      return [typeof met === "bigint" ? { slice, count: met } : { slice, count: met[0], byWeight: met }];
    }
    return this.#countParts(node);
  }

  /** For a slice that has proved too large for a kernel. */
  async #countOverflowed(node: Node): Promise<Counted> {
    const { degrees, hashClasses, stem, scale } = node;
    const { part, model, memory } = this.run;
    if (this.#mayCut(node))
      return this.#inMemory(node).first === "meet" ? this.#countParts(node) : this.#countSlice(node);
    // Steps would fill the tables of a hash class again, so a hash cuts only the last ones.
    const last = part.halves[0].length - 1;
    if (!areWhole(hashClasses) || stem.sources.every(({ round }) => round >= last)) return this.#countParts(node);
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
    const counted = await this.#countSlice(node);
    const isShard = node.degrees.length === this.run.workload.depth && areWhole(node.hashClasses);
    if (isShard && counted !== DAMAGED) this.pass.onShard(node.shards[0], counted);
    return counted;
  }

  /** `freeBytes` is what the buffer has beside the trunks, and `line` is who is waiting for that. */
  fromTrunks(sources: Source[], shards: FrontierShard[], freeBytes: number, line: Line): Promise<Counted> {
    const stem = this.#stemOf(sources, this.run.wantedCost, freeBytes, line);
    return this.#count({
      ...sliceWith([]),
      shards,
      cost: costOfShards(shards),
      scale: this.#scaleOf(sources, []),
      stem,
    });
  }
}
