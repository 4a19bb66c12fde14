// Runs a frontier part: first the trunk, which all shards share, and then any shard on request.
// If the trunk outgrows the store it stops early, and each shard goes on from there for itself.
// If a shard outgrows its kernel it is split on the next seam vertex.

import { bigSum, largest, range, sum } from "../../base/lists.js";
import type { Host, PartRunner } from "../host.js";
import { needsMemory } from "../host.js";
import { BYTES_A_STATE } from "./forecast.js";
import type { KernelSettings, KernelSwitches, Meeting } from "./kernel.js";
import type { FrontierPart } from "./plan.js";
import { compile, type Frame, type Program } from "./program.js";
import { lowBit, type Step, withinShard } from "./steps.js";
import type { Branch, MeetTask } from "./task.js";
import { MEET_JOB } from "./task.js";
import { NOTHING, progressBy, type Sweep, sweepTrunk, type Trunk } from "./trunk.js";

const MOST_KEY_SLOTS = 6;
/** Each further split repeats work, so past this many the count would not end. */
const MOST_EXTRA_SPLITS = 7;
/** No splitting makes up for a trunk that is forecast at this many times the memory. */
const HOPELESS_SHORTFALL = 50;
/** The trunk's part of the memory for tables. The threads' kernels share the rest. */
const STORE_SHARE = 0.55;
/** Shards with less to do than this, in microseconds, are not worth starting threads for. */
const SMALL_COST = 120_000;

/** The store and the kernels' settings for a sweep, within the run's memory. */
export function equip(
  host: Host,
  switches: KernelSwitches,
  frame: Frame,
): Omit<Sweep, "steps" | "keySlots" | "onProgress"> {
  const { workBytes, usage } = host;
  const store = host.openStore(workBytes * STORE_SHARE);
  const bytes = Math.floor((workBytes * (1 - STORE_SHARE)) / host.threads);
  const { build, plain, failingAllocation } = switches;
  const settings: KernelSettings = { bytes, build, plain, failingAllocation };
  return {
    frame: { vertexSlots: frame.vertexSlots, digits: frame.digits },
    settings,
    host,
    store,
    onUsage(used) {
      usage.transitions += used.transitions;
      usage.kernelBytes = Math.max(usage.kernelBytes, used.bytes);
      usage.storeBytes = Math.max(usage.storeBytes, store.residentBytes);
    },
  };
}

/** The refusal for a trunk that stopped short of `rounds`, with what the forecast says that it would take. */
export function outOfMemory(host: Host, trunk: Trunk, states: number[], rounds: number): Error {
  const bytesAState =
    trunk.round > 0 ? Math.sqrt((BYTES_A_STATE * trunk.bytes) / states[trunk.round - 1]) : BYTES_A_STATE;
  const needed = Math.max((2 * largest(states.slice(0, rounds + 1)) * bytesAState) / STORE_SHARE, 2 * host.memory);
  return needsMemory("this count", needed, host);
}

export class FrontierRunner implements PartRunner {
  readonly program: Program;
  readonly #equipment: ReturnType<typeof equip>;
  readonly #trunks: Trunk[] = [];
  readonly preparationShare: number;

  constructor(
    readonly part: FrontierPart,
    readonly host: Host,
    switches: KernelSwitches,
    /** The cost of the shards that will be asked for. */
    readonly wantedCost = sum(part.shards.map(({ cost }) => cost)),
  ) {
    this.program = compile(part);
    this.#equipment = equip(host, switches, this.program);
    const { states, trunkRounds } = this.program;
    const trunk = sum(states[0].slice(0, trunkRounds));
    this.preparationShare = trunk / (sum(states[0]) + 2 * states[0][states[0].length - 1]);
  }

  /** Not part of `prepare`, because a count that this machine refuses still gets its estimate. */
  refuseIfHopeless(): void {
    const { states, trunkRounds } = this.program;
    if (largest(states[0].slice(0, trunkRounds)) * BYTES_A_STATE > HOPELESS_SHORTFALL * this.host.memory) {
      throw outOfMemory(this.host, NOTHING, states[0], trunkRounds);
    }
  }

  async prepare(onProgress: (fraction: number) => void): Promise<void> {
    const { halves, states, trunkRounds, turnPairs } = this.program;
    const sides = turnPairs === undefined ? 2 : 1;
    for (const side of range(sides)) {
      const steps = halves[side].slice(0, trunkRounds);
      const fixed = range(this.part.shards[0]?.degrees.length ?? 0);
      const keySlots = fixed.filter((slot) => (steps.at(-1)?.undecided[slot] ?? -1) >= 0).slice(0, MOST_KEY_SLOTS);
      const report = progressBy(states[side].slice(0, trunkRounds), (fraction) =>
        onProgress((side + fraction) / sides),
      );
      const trunk = await sweepTrunk({ ...this.#equipment, steps, keySlots, onProgress: report });
      this.#equipment.store.hold();
      this.#trunks.push(trunk);
      this.host.usage.trunkBytes = Math.max(this.host.usage.trunkBytes, trunk.bytes);
    }
  }

  #task(lowerDegrees: number[]): MeetTask {
    const { halves, settles, needs, turnPairs } = this.program;
    const trunks = [this.#trunks[0], this.#trunks[1] ?? this.#trunks[0]];
    const degrees = [lowerDegrees, lowerDegrees.map((degree) => 2 - degree)];
    const narrowed = (side: number, round: number): Step => {
      const step = halves[side][round];
      return { ...step, forbidden: withinShard(step, degrees[side], step.forbidden) };
    };
    const between = (first: number, end: number): number[] => range(end - first).map((index) => first + index);
    // Until a vertex that the shard leaves open settles, there is nothing to split on.
    const rounds = halves[0].length;
    const firstSplit = Math.min(rounds - 1, ...settles.slice(lowerDegrees.length, this.part.seam.length));
    const meetFrom = Math.max(firstSplit, ...trunks.map(({ round }) => round));
    const branches = trunks.map(
      ({ table, round }, side): Branch => ({
        table,
        turnPairs: (side === 1 && turnPairs) || 0n,
        forbidden: round > 0 ? withinShard(halves[side][round - 1], degrees[side], [0n, 0n, 0n]) : [0n, 0n, 0n],
        steps: between(round, meetFrom).map((at) => narrowed(side, at)),
      }),
    );
    const bitsOf = (values: number[]): bigint =>
      values.reduce((bits, value, slot) => bits + BigInt(value) * lowBit(slot), 0n);
    const meeting: Meeting = {
      needs,
      fixedSlots: bitsOf(lowerDegrees.map(() => 3)),
      fixedDegrees: bitsOf(lowerDegrees),
      rounds: between(meetFrom, rounds).map((round) => ({
        settled: bitsOf(settles.map((settling) => (settling <= round ? 3 : 0))),
        steps: [narrowed(0, round), narrowed(1, round)],
      })),
      compared: this.part.compared,
      symmetries: this.part.symmetries,
    };
    return { frame: this.#equipment.frame, settings: this.#equipment.settings, branches, meeting };
  }

  async #countSplitting(degrees: number[], splitsLeft: number): Promise<bigint> {
    const isLarge = this.host.threadsUsed > 1 || this.wantedCost * (1 - this.preparationShare) > SMALL_COST;
    const outcome = await this.host.run(MEET_JOB, this.#task(degrees), isLarge);
    this.#equipment.onUsage(outcome);
    if (outcome.result !== undefined) return outcome.result;
    if (splitsLeft === 0 || degrees.length === this.part.seam.length) {
      throw outOfMemory(this.host, this.#trunks[0], this.program.states[0], this.program.trunkRounds);
    }
    let total = 0n;
    // Degree 1 has the largest tables: if anything fails, it fails first.
    for (const degree of [1, 0, 2]) total += await this.#countSplitting([...degrees, degree], splitsLeft - 1);
    return total;
  }

  /** A shard that would leave other threads idle is shared among them. */
  async #countSharing(degrees: number[], cost: number): Promise<bigint> {
    const isTooLarge = cost > Math.max(SMALL_COST, this.wantedCost / this.host.threads);
    if (!isTooLarge || degrees.length === this.part.seam.length)
      return this.#countSplitting(degrees, MOST_EXTRA_SPLITS);
    return bigSum(
      await Promise.all(
        [1, 0, 2].map((degree) => this.#countSharing([...degrees, degree], cost / (degree === 1 ? 2 : 4))),
      ),
    );
  }

  count(shard: number): Promise<bigint> {
    return this.#countSharing(this.part.shards[shard].degrees, this.part.shards[shard].cost);
  }

  release(): void {
    this.#equipment.store.release();
  }
}
