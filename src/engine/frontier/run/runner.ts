// Counts the shards of a part: it builds their trunks, and builds them again if they are damaged. descent.ts does the rest.

import { lanesOf, sum } from "../../../base/lists.js";
import { sumOfCounts } from "../../../graph/distribution.js";
import type { Host } from "../../../host/host.js";
import type { Subject } from "../../../host/tables.js";
import { bytesOf } from "../../../host/tables.js";
import type { Counts, PartRunner } from "../../engine.js";
import { costOf, costOfShards } from "../../engine.js";
import type { KernelSwitches } from "../kernel/request.js";
import type { Program } from "../model/program.js";
import { compile } from "../model/program.js";
import type { CostModel } from "../plan/cost.js";
import type { FrontierPart } from "../plan/planner.js";
import { modelOf } from "../plan/planner.js";
import { FOLDED } from "../plan/prices.js";
import { type ScaledWorkload, TrunkChoice } from "../plan/trunk.js";
import { type CountedSlice, Descent, type Pass } from "./descent.js";
import { Headway } from "./headway.js";
import { Memory } from "./memory.js";
import type { Line } from "./outlook.js";
import { type Run, sweepOf, turned } from "./part-run.js";
import type { Source } from "./slice.js";
import { sliceWith } from "./slice.js";
import { progressBy, type Sweep } from "./sweep.js";
import { DAMAGED } from "./tasks.js";

/** A smaller table says little about the size of later ones. */
const LEAST_TELLING_BYTES = 2 ** 22;
/** For their estimated cost, shards have taken about this many times as long as a trunk. */
const SHARDS_SURCHARGE = 1.7;

export class FrontierRunner implements PartRunner, Run {
  #trunks: Promise<Source[]> = Promise.resolve([]);
  /** What the buffer has beside the trunks, and who is in line for it. A queue's worker counts several jobs at once. */
  #freeBytes = 0;
  readonly #line: Line = { last: Promise.resolve() };
  readonly program: Program;
  readonly preparationShare: number;

  private constructor(
    readonly part: FrontierPart,
    readonly model: CostModel,
    public workload: ScaledWorkload,
    readonly choice: TrunkChoice,
    readonly memory: Memory,
    readonly wantedCost: number,
  ) {
    this.program = compile(part);
    const shardsCost = SHARDS_SURCHARGE * wantedCost * (1 - workload.trunkCost / workload.cost);
    this.preparationShare = workload.trunkCost / (workload.trunkCost + shardsCost);
  }

  /** `subject` names the part's tables. */
  static async open(
    part: FrontierPart,
    subject: Subject | undefined,
    host: Host,
    switches: KernelSwitches,
    wanted?: readonly number[],
  ): Promise<FrontierRunner> {
    const shards = wanted?.map((shard) => part.shards[shard]);
    const wantedCost = costOfShards(shards ?? part.shards);
    host.expect(wantedCost);
    const model = await modelOf(part, host, !(await host.hasTables(subject)));
    const choice = await TrunkChoice.for(model, part.shards[0]?.degrees.length ?? 0, host, wantedCost / costOf(part));
    const workload = choice.first(false);
    const request = { subject, bytes: workload.scale * workload.storeBytes, cost: workload.trunkCost };
    const folder = switches.isTrial ? undefined : await Memory.folderFor(host, request);
    const sited = folder ? choice.first(true) : workload;
    return new FrontierRunner(part, model, sited, choice, new Memory(host, request, folder, switches), wantedCost);
  }

  #revise(scale: number, rounds: number): void {
    const { memory } = this;
    this.workload = this.choice.best(Boolean(memory.folder), scale, rounds) ?? { ...this.workload, scale };
    memory.request = { ...memory.request, bytes: scale * this.workload.storeBytes };
  }

  /** The sweep of one half's trunk. The lower's is planned again after each phase, which shows how large its tables are. */
  #trunkSweep(side: number, onProgress: (fraction: number) => void): Omit<Sweep, "host" | "settings"> {
    const { model, workload } = this;
    const loads = model.trunkLoads(workload.trunkRounds);
    const [before, own] = [loads.slice(0, side).flat(), loads[side]].map((some) => sum(some.map(({ work }) => work)));
    const revised: Sweep["revised"] = (round, table) => {
      const bytes = model.halves[side][round - 1].bytes * (table.fold ? FOLDED.bytes : 1);
      if (side === 0 && bytesOf(table) > LEAST_TELLING_BYTES) this.#revise(bytesOf(table) / bytes, round);
      return { ...this.#trunkSweep(side, onProgress), needsOtherStore: this.memory.isOutgrownBy(table) };
    };
    return {
      ...sweepOf(this, side, sliceWith([]), workload.trunkRounds),
      onProgress: progressBy(loads[side], (fraction) => onProgress((before + fraction * own) / workload.trunkCost)),
      revised,
    };
  }

  /** With a turn, the upper trunk is the lower one, turned as it is read. */
  async #sweepTrunks(onProgress: (fraction: number) => void, damaged: Source[] = []): Promise<Source[]> {
    const trunks: Source[] = [];
    for (const [side, name] of ["lower", "upper"].slice(0, this.part.turn ? 1 : 2).entries()) {
      const trunk = await this.memory.sweepTrunk(() => this.#trunkSweep(side, onProgress), name, damaged[side]?.table);
      this.memory.host.usage.trunkBytes += trunk.table ? bytesOf(trunk.table) : 0;
      trunks.push(trunk);
    }
    this.#freeBytes = this.memory.buffer.freeBytes;
    return [trunks[0], trunks[1] ?? turned(trunks[0], this.program)];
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

  /** Reports each shard with the slices that it was counted in, which depend on the threads unless `mayIdle`. */
  async countSlices(
    wanted: readonly number[],
    mayIdle: boolean,
    onShard: (shard: number, slices: CountedSlice[]) => void,
    headway?: Headway,
  ): Promise<void> {
    const left = new Map(wanted.map((shard) => [this.part.shards[shard], shard]));
    const pass: Pass = {
      mayIdle,
      headway,
      onShard(shard, slices) {
        headway?.end(shard);
        onShard(left.get(shard) as number, slices);
        left.delete(shard);
      },
    };
    await this.withTrunks(async (sources) => {
      const shards = [...left.keys()];
      return shards.length > 0 && new Descent(this, pass).fromTrunks(sources, shards, this.#freeBytes, this.#line);
    });
  }

  /** The kernel gives a count and its tallies as one number. */
  countEach(
    shards: readonly number[],
    onCounts: (shard: number, counts: Counts) => void,
    onHeadway?: (cost: number) => void,
  ): Promise<void> {
    const { digits, lanes = 1 } = this.program.frame;
    const { term } = this.part;
    const countsOf = ({ count, byWeight = [] }: CountedSlice): Counts =>
      term.weights ? byWeight : lanesOf(count, lanes, 16 * digits);
    return this.countSlices(
      shards,
      false,
      (shard, slices) => onCounts(shard, sumOfCounts(term, slices.map(countsOf))),
      onHeadway && new Headway(onHeadway),
    );
  }

  release(): void {
    this.memory.release();
  }
}
