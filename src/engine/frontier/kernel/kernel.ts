// The one typed boundary to the frontier kernel: pointers, stale views, signed results and traps stay in here.
// A table is named by its address, and runs to the top of the kernel's stack.

import { range } from "../../../base/lists.js";
import { type Fold, keyCount } from "../../../host/tables.js";
import { type Build, instantiate, newMemory } from "../../../host/wasm.js";
import { planeLengthOf, type Scoring } from "../model/scores.js";
import type { Forbidden, Frame, Step } from "../model/steps.js";
import { lowBitsAt, lowBitsOf, MOST_SLOTS } from "../model/steps.js";
import { CENSUS_FIGURES, type Census, censusFrom } from "./census.js";
import type { Filter, HashClass, KernelSettings, Meeting } from "./request.js";
import type { State } from "./state.js";
import { readEntries, readNumber, readStates, statesOf, writeNumber } from "./state.js";
import { countIn, distributionIn } from "./sums.js";

interface Exports {
  memory: WebAssembly.Memory;
  reset(bytes: number): void;
  isExhausted(): number;
  zeroedBytes(): number;
  failAllocation(countdown: number): void;
  allocate(bytes: number): number;
  stackTop(): number;
  popTo(address: number): void;
  setVertexSlots(lowBits: bigint, isDirected: boolean): void;
  setLanes(lanes: number): void;
  allowShortcuts(allowed: boolean): void;
  openTotal(digits: number): number;
  pushStep(
    ...fields: [...Forbidden, required: bigint, retired: bigint, closed: bigint, choices: number, ...counts: number[]]
  ): number;
  pushMeeting(
    needs: bigint,
    fixedSlots: bigint,
    fixedDegrees: bigint,
    symmetries: number,
    count: number,
    compared: number,
  ): number;
  pushRound(meeting: number, settled: bigint, lower: number, upper: number): void;
  setTags(scoreBits: bigint, indexBits: bigint, isLeast: boolean): void;
  openSeam(planeLength: number, planes: number, wedge: bigint, lowerEffect: number, upperEffect: number): number;
  setLeast(score: bigint): void;
  leastWeight(): bigint;
  pushEmptyState(tag: bigint): void;
  advance(table: number, step: number): void;
  advanceBy(table: number, legs: number): void;
  addCountOf(table: number, profile: bigint): void;
  census(table: number): number;
  keepClass(table: number, slots: bigint, fraction: number): number;
  packedStates: WebAssembly.Global;
  sweepAndPack(table: number, legs: number, foldBefore: number, foldAfter: number): number;
  pushParcel(packed: number, slots: bigint, keys: number): number;
  unpack(
    ...fields: [
      start: number,
      end: number,
      fold: number,
      pairs: bigint,
      ...Forbidden,
      hashedSlots: bigint,
      blockClasses: number,
      ...HashClass,
    ]
  ): void;
  meet(meeting: number, lower: number, upper: number, mostTransitions: number, mark: number): void;
  pushCopy(table: number, tableEnd: number): number;
  lookAhead(table: number, tableEnd: number, step: number): void;
  listPredecessors(profile: bigint, rank: bigint, tag: bigint): void;
  transitionCount(): number;
}

/** Hears of each join that has tours of a given score, and how many. If it wants their pairs of entries, it gives a listener. */
export type JoinListener = (
  count: bigint,
  entries: () => State[][],
) => ((lower: number, upper: number) => void) | undefined;

/** Above any score. */
const NO_SCORE = 2n ** 60n;

export class FrontierKernel {
  #wasm: Exports;
  #total = 0;
  #digits = 0;
  #scoring: Scoring | undefined;
  /** In a count by weight: where the sums are, and how many. */
  #sums = [0, 0];
  #mostTransitions = 0;
  #transitionsBefore = 0;
  /** Serves whichever callback the current call makes. */
  #listener = (_one: number, _other: number): void => {};
  #wantsPairs = (_lower: number, _upper: number): boolean => false;
  readonly #callbacks = {
    onMarkPassed: (lower: number, upper: number): void => this.#listener(lower >>> 0, upper >>> 0),
    onPredecessor: (block: number, index: number): void => this.#listener(block >>> 0, index),
    onLeastJoined: (lower: number, upper: number): boolean => this.#wantsPairs(lower >>> 0, upper >>> 0),
    onLeastPair: (lower: number, upper: number): void => this.#listener(lower, upper),
  };

  constructor(readonly build: Build) {
    this.#wasm = instantiate<Exports>("frontier", build, newMemory(), this.#callbacks);
  }

  /** Forgets every table. */
  begin(frame: Frame, settings: KernelSettings): void {
    this.#wasm.reset(settings.bytes);
    this.#transitionsBefore = this.#wasm.transitionCount();
    this.#wasm.failAllocation(settings.failingAllocation ?? 0);
    this.#wasm.allowShortcuts(!settings.plain);
    this.#wasm.setVertexSlots(frame.vertexSlots, Boolean(frame.isDirected));
    this.#wasm.setLanes(frame.lanes ?? 1);
    const { scoreBits = 0, indexBits = 0, isLeast = false } = frame.scoring ?? {};
    this.#wasm.setTags(BigInt(scoreBits), BigInt(indexBits), isLeast);
    this.#scoring = frame.scoring;
    this.#digits = frame.digits * (frame.lanes ?? 1);
    this.#mostTransitions = settings.mostTransitions ?? 2 ** 62;
    this.#total = this.#wasm.openTotal(frame.digits) >>> 0;
  }

  /**
   * Answers an error that was thrown while the kernel was in use: it is thrown again, unless memory ran out.
   * A trap leaves globals and tables half written, so a new instance takes over, on the same memory wiped.
   */
  recoverFrom(error: unknown): void {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const { memory, isExhausted, zeroedBytes } = this.#wasm;
    const wasExhausted = isExhausted();
    this.#transitionsBefore = -this.transitions;
    new Uint8Array(memory.buffer).fill(0, 0, zeroedBytes());
    this.#wasm = instantiate<Exports>("frontier", this.build, memory, this.#callbacks);
    if (!wasExhausted) throw error;
  }

  get transitions(): number {
    return this.#wasm.transitionCount() - this.#transitionsBefore;
  }

  get memoryBytes(): number {
    return this.#wasm.memory.buffer.byteLength;
  }

  /** Where the next table will start. */
  get top(): number {
    return this.#wasm.stackTop() >>> 0;
  }

  #view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#wasm.memory.buffer, address, length);
  }

  /** Takes bytes from the stack, for the caller to fill. */
  #allocate(length: number): [address: number, view: Uint8Array] {
    const address = this.#wasm.allocate(length) >>> 0;
    return [address, this.#view(address, length)];
  }

  #push({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const [address, view] = this.#allocate(byteLength);
    view.set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  pushStep({ forbidden, required, retired, closed, choices }: Step): number {
    const { effects, counts } = choices;
    const start = effects && BigInt(this.#push(effects));
    const words = start ? choices.words.map((word, index) => (index % 4 === 3 ? start + word : word)) : choices.words;
    return this.#wasm.pushStep(...forbidden, required, retired, closed, this.#push(words), ...counts);
  }

  pushMeeting({ needs, fixedSlots, fixedDegrees, rounds, compared, symmetries, weighing }: Meeting): number {
    if (weighing && this.#scoring) {
      const [lower = 0, upper = 0] = weighing.effects.map((effect) => this.#push(effect));
      const length = planeLengthOf(this.#scoring);
      const address = this.#wasm.openSeam(length, weighing.planes, BigInt(this.#scoring.wedge), lower, upper);
      this.#sums = [address >>> 0, length * weighing.planes];
    }
    const steps = rounds.map((round) => round.steps.map((step) => this.pushStep(step)));
    const comparisons = symmetries.flatMap(({ sources, swaps }) =>
      compared.flatMap((slot, index) => [2 * slot, 2 * sources[index], Number(swaps), 0]),
    );
    const address = this.#push(Uint8Array.from(comparisons));
    const meeting = this.#wasm.pushMeeting(
      needs,
      fixedSlots,
      fixedDegrees,
      address,
      symmetries.length,
      compared.length,
    );
    for (const [round, [lower, upper]] of steps.entries())
      this.#wasm.pushRound(meeting, rounds[round].settled, lower, upper);
    return meeting;
  }

  /** Room for packed blocks on their way in, with some to spare for alignment and for words that overlap their end. */
  pushInbox(bytes: number): number {
    return this.#allocate(bytes + 48)[0];
  }

  /** Has `fill` put packed blocks in the inbox, and adds those that are selected to the table. False if `fill` fails. */
  unpack(
    inbox: number,
    bytes: number,
    fill: (into: Uint8Array) => boolean,
    fold: number,
    { turnPairs, forbidden, hashClass, blockHash }: Filter,
  ): boolean {
    if (!fill(this.#view(inbox, bytes))) return false;
    this.#wasm.unpack(
      inbox,
      inbox + bytes,
      fold,
      turnPairs,
      ...forbidden,
      blockHash.slots,
      blockHash.classes,
      ...hashClass,
    );
    return true;
  }

  pushEmptyState(): void {
    this.#wasm.pushEmptyState(BigInt(this.#scoring?.start ?? 0));
  }

  advance(table: number, step: number): void {
    this.#wasm.advance(table, step);
  }

  advanceBy(table: number, legs: number): void {
    if (legs) this.#wasm.advanceBy(table, legs);
  }

  /** For `advanceBy` and `pack`. At most one of the steps may be counted. */
  pushLegs(steps: readonly Step[]): number {
    const words = steps.flatMap((step, index) => {
      const touched = steps.slice(index + 1).reduce((mask, later) => mask | later.touched, 0);
      const isLast = index === steps.length - 1;
      return [
        3n * lowBitsOf(~touched),
        step.counted ?? 0n,
        BigInt(this.pushStep(step) >>> 0) + (BigInt(isLast) << 32n),
      ];
    });
    return steps.length > 0 ? this.#push(BigUint64Array.from(words)) : 0;
  }

  /** 0 for none. */
  pushFold(fold: Fold | undefined): number {
    if (!fold) return 0;
    const address = this.#push(BigUint64Array.of(3n * lowBitsAt(fold.slots)));
    this.#push(Uint8Array.from(range(MOST_SLOTS + 1), (slot) => 2 * (fold.images[slot] ?? slot)));
    return address;
  }

  /** Takes a table through its legs, and packs it. The bytes start with the offsets, and are good until the next call. */
  pack(
    table: number,
    legs: number,
    [foldBefore, foldAfter]: number[],
    keySlots: readonly number[],
  ): { bytes: Uint8Array; offsets: Uint32Array; states: number; count: bigint } {
    const packed = this.#wasm.sweepAndPack(table, legs, foldBefore, foldAfter);
    const address = this.#wasm.pushParcel(packed, lowBitsAt(keySlots), keyCount(keySlots)) >>> 0;
    const bytes = this.#view(address, this.top - address);
    const offsets = new Uint32Array(bytes.buffer, address, keyCount(keySlots) + 1).slice();
    return { bytes, offsets, states: this.#wasm.packedStates.value, count: this.#takeTotal() };
  }

  census(table: number): Census {
    const address = this.#wasm.census(table) >>> 0;
    return censusFrom(new Float64Array(this.#wasm.memory.buffer, address, CENSUS_FIGURES));
  }

  /** Keeps the states that agree in `slots` with one that is picked by `fraction`. Returns what each then stands for. */
  keepClass(table: number, slots: bigint, fraction: number): number {
    return this.#wasm.keepClass(table, slots, fraction);
  }

  /** Drops a table. */
  drop(table: number): void {
    this.#wasm.popTo(table);
  }

  #takeTotal(): bigint {
    const bytes = this.#view(this.#total, this.#digits * 2);
    const total = readNumber(bytes);
    bytes.fill(0);
    return total;
  }

  /** The count of the state with this profile. */
  countOf(table: number, profile: bigint): bigint {
    this.#wasm.addCountOf(table, profile);
    return this.#takeTotal();
  }

  get #sumWords(): BigUint64Array {
    return new BigUint64Array(this.#wasm.memory.buffer, this.#sums[0], 2 * this.#sums[1]);
  }

  /** A count with its tallies as one number, or a count by weight as a list. */
  meet(meeting: number, lower: number, upper: number): bigint | bigint[] {
    const scoring = this.#scoring;
    this.#wasm.setLeast(NO_SCORE);
    this.#wasm.meet(meeting, lower, upper, this.#mostTransitions, 0);
    if (!scoring) return this.#takeTotal();
    if (!scoring.isLeast) return distributionIn(this.#sumWords, scoring).counts;
    const count = countIn(this.#sumWords, scoring);
    return count ? [count, BigInt(scoring.offset) + BigInt(scoring.unit) * this.#wasm.leastWeight(), count] : 0n;
  }

  /** Meets as `meet` does, where the least score is known. */
  meetReporting(meeting: number, lower: number, upper: number, score: number, onJoin: JoinListener): void {
    const scoring = this.#scoring as Scoring;
    this.#wantsPairs = (...blocks) => {
      const count = countIn(this.#sumWords, scoring);
      this.#sumWords.fill(0n);
      const listener = onJoin(count, () => blocks.map((own) => readEntries(this.#wasm.memory.buffer, own, scoring)));
      this.#listener = listener ?? this.#listener;
      return Boolean(listener);
    };
    this.#wasm.setLeast(BigInt(score));
    this.#wasm.meet(meeting, lower, upper, this.#mostTransitions, this.#sums[0]);
  }

  /** Room for the mark of `meetMarking`. */
  pushMark(): number {
    return this.#allocate(this.#digits * 2)[0];
  }

  /** Meets as `meet` does, and shows the two blocks of the join in which the running total passes each ascending mark. */
  meetMarking(
    meeting: number,
    lower: number,
    upper: number,
    address: number,
    marks: readonly bigint[],
    onPassed: (blocks: State[][], index: number) => void,
  ): bigint {
    let next = 0;
    const setMark = (): void => writeNumber(this.#view(address, this.#digits * 2), marks[next] ?? -1n);
    setMark();
    this.#listener = (...addresses) => {
      const total = readNumber(this.#view(this.#total, this.#digits * 2));
      const blocks = addresses.map((block) => readStates(this.#wasm.memory.buffer, block));
      while (next < marks.length && marks[next] < total) onPassed(blocks, next++);
      setMark();
    };
    this.#wasm.meet(meeting, lower, upper, this.#mostTransitions, address);
    return this.#takeTotal();
  }

  pushCopy(table: number, tableEnd: number): number {
    return this.#wasm.pushCopy(table, tableEnd) >>> 0;
  }

  /** For each of some states, those of a table that a step takes to it. */
  predecessors(table: number, tableEnd: number, step: number, states: readonly Omit<State, "count">[]): State[][] {
    const top = this.top;
    this.#wasm.lookAhead(table, tableEnd, step);
    const scoring = this.#scoring;
    const lists = states.map(({ profile, rank, tag }) => {
      const found: State[] = [];
      const { buffer } = this.#wasm.memory;
      this.#listener = (block, index) =>
        found.push(...(scoring ? readEntries(buffer, block, scoring, index) : readStates(buffer, block, index)));
      this.#wasm.listPredecessors(profile, rank, tag);
      return scoring ? [...new Set(statesOf(found))] : found;
    });
    this.#wasm.popTo(top);
    return lists;
  }
}
