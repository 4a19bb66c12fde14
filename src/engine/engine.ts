// An engine counts the tours of a term. It bids for one, and if it wins, cuts the count into shards.
// `engines.ts` lists them all, and the auction that chooses among them knows none by name.

import type * as v from "valibot";
import type { Budget } from "../base/budget.js";
import { sum } from "../base/lists.js";
import type { Reduction, Tally, Term } from "../graph/term.js";
import type { Host, Job } from "../host/host.js";
import type { Subject } from "../host/tables.js";

/** How one engine will count one term. It is plain data, which plans store. */
export interface Part {
  engine: string;
  term: Term;
  /** Costs are in microseconds of a nominal core. Shards of one `group` stand together, and share work if they are counted together. */
  shards: { cost: number; group?: number }[];
}

export const costOf = ({ shards }: Pick<Part, "shards">): number => costOfShards(shards);

export const costOfShards = (shards: readonly { cost: number }[]): number => sum(shards.map(({ cost }) => cost));

export interface Offer<Own extends Part = Part> {
  cost: number;
  /** The factor by which the cost may be out. Default: 1. */
  doubt?: number;
  /** Called only for the winner, as cutting a count up is work too. */
  part(tallies?: Tally[]): Own | Promise<Own>;
}

/**
 * A plan for "one machine" may suit that machine's memory. One for "many machines" must be the same on all of them,
 * and one for "drawing" has each of its slices counted again by itself.
 */
export type Purpose = "one machine" | "many machines" | "drawing";

/** What a bidder may use and know. */
export interface Auction<Own extends Part = Part> {
  host: Host;
  /** What is left for planning the whole count. */
  budget: Budget;
  /** This engine's parts in another count of the same problem, whose route is to be avoided. */
  unlike: readonly Own[];
  purpose: Purpose;
  /** How many numbers each state will keep: the count, and any tallies. */
  lanes: number;
  /** Whether no other engine may bid. */
  isAlone: boolean;
  /** A more expensive count is not wanted. */
  mostCost: number;
  /** The other engines' offers so far. */
  rivals(): Offer[];
  /** A later offer replaces an earlier one. */
  offer(offer: Offer<Own>): void;
}

/** The most that the count need cost without this bidder. */
export const ceilingOf = ({ rivals, mostCost }: Pick<Auction, "rivals" | "mostCost">): number =>
  Math.min(mostCost, ...rivals().map(({ cost, doubt = 1 }) => cost * doubt));

/**
 * Sizing a term up is work, so before each step a bid yields a cost: the step is worth taking only while every offer
 * is more expensive than that. It declines by ending without an offer, or by throwing a refusal that says why.
 */
export type Bid = AsyncGenerator<number, void>;

/** A part's count, and then its term's tallies, or each weight and its count. */
export type Counts = bigint[];

/** Counts the shards of one part. */
export interface PartRunner {
  /** How much of the part's work is in `prepare`, as a guess. */
  readonly preparationShare?: number;
  /** Builds what the shards share. */
  prepare?(onProgress: (fraction: number) => void): Promise<void>;
  /**
   * Keeps every thread busy, in whatever order shares the most work.
   * `onHeadway` may hear the cost of what is done of the shards that have not ended.
   */
  countEach(
    shards: readonly number[],
    onCounts: (shard: number, counts: Counts) => void,
    onHeadway?: (cost: number) => void,
  ): Promise<void>;
  /** Only once none of its tasks can still be running. */
  release?(): void;
}

export interface Opening<Settings> {
  host: Host;
  /** How the engines go about it. No setting changes a count. */
  settings: Settings;
  /** What names the part's tables. */
  subject?: Subject;
  /** The shards that will be asked for, if that is known. */
  wanted?: readonly number[];
}

/** The wall time and the memory for tables that one part would take. */
export interface PartEstimate {
  seconds: number;
  /** Where the time could not be sampled: the least and the most that it is likely to be. */
  range?: [number, number];
  tableBytes: number;
  /** Whether it would be refused without a folder for its tables. */
  needsFolder?: boolean;
  /** With its tables on disk: the disk, and the memory. */
  diskBytes: number;
  diskTableBytes: number;
}

/** By `performance.now()`: when a sample should end, and when its last tasks are given up. */
export interface Deadlines {
  deadline: number;
  cutOff: number;
}

/** Draws a term's tours, each as likely as any other. */
export interface Drawer {
  count: bigint;
  /** A path of the user's graph for each of these serial numbers, which with the seed fix it. The count must not be 0. */
  draw(tours: number[], onProgress: (fraction: number) => void): Promise<number[][]>;
}

/** Gives the tours of a weighted term's extreme weight by their numbers. */
export interface Picker {
  /** Of the best tours: their count, and then their weight and their count again, if there are any. */
  counts: Counts;
  /** Each tour has equally many numbers below this, if its images under the term's symmetries are taken as the same tour. */
  numbers: bigint;
  /** A path of the user's graph for each of these ascending numbers. */
  toursAt(numbers: bigint[]): Promise<number[][]>;
  release?(): void;
}

/** Deals ascending numbers out to runs of these sizes, each counted from the start of its run. */
export function numbersWithin(sizes: readonly bigint[], numbers: readonly bigint[]): bigint[][] {
  let [passed, next] = [0n, 0];
  return sizes.map((size) => {
    const own: bigint[] = [];
    while (numbers[next] < passed + size) own.push(numbers[next++] - passed);
    passed += size;
    return own;
  });
}

export interface Drawing {
  host: Host;
  seed: number;
  /** Of the count that comes first. */
  onProgress(fraction: number): void;
}

export interface Engine<Own extends Part = Part, Settings = unknown> {
  name: Own["engine"];
  /** `--engine` with that other name lets this engine bid too, as "backtrack" does for the search among clues. */
  isKindOf?: string;
  /** Whether results say how many positions it visited. */
  isSearch?: true;
  mostVertices?: number;
  /** If it has this, its offers make parts that keep so many tallies. */
  mostTallies?: number;
  /** Whether it takes terms with weights. */
  weighs?: true;
  /** What its threads do. */
  jobs: Job<never, unknown>[];
  /** The shape of its parts in a file, with their shards, but without their engine and term. */
  stored(): v.ObjectEntries;
  /** Why a stored part, though whole, must not be counted. */
  faultIn?(part: Own): string | undefined;
  /** Why it cannot count this kind of term, in words that follow its name. */
  objectionTo(term: Term): string | undefined;
  bid(reduction: Reduction, auction: Auction<Own>): Bid;
  open(part: Own, opening: Opening<Settings>): PartRunner | Promise<PartRunner>;
  /** Without this, an estimate goes by the part's cost. */
  estimate?(part: Own, opening: Opening<Settings>, deadlines: Deadlines): Promise<PartEstimate>;
  /** Whether two counts of one term would go the same way, and how a second count differs that does not. */
  routes?: { areAlike(one: Own, other: Own): boolean; difference: string };
  drawing?: {
    takes?(term: Term): boolean;
    open(part: Own, reduction: Reduction, drawing: Drawing): Promise<Drawer>;
  };
  picking?: {
    takes?(term: Term): boolean;
    open(part: Own, reduction: Reduction, drawing: Omit<Drawing, "seed">): Promise<Picker>;
  };
}

/** The objection of an engine that counts cycles and paths, with at most a parity to keep. */
export const objectionToConditions = ({ numbering, voltages }: Partial<Term>): string | undefined =>
  (numbering && "cannot be used with numbered squares: it does not number a tour's steps") ||
  (voltages && "keeps no more than a parity");

/** A runner whose shards are each a task of one job, with a count and the nodes that it took. */
export function runnerOfTasks<Task>(
  part: Part,
  host: Host,
  job: Job<Task, { count: bigint | Counts; nodes?: number }>,
  taskOf: (shard: number) => Task,
): PartRunner {
  const cost = costOf(part);
  return {
    countEach: (wanted, onCounts) =>
      host.forEach(wanted, async (shard) => {
        const { count, nodes = 0 } = await host.run(job, taskOf(shard), cost);
        host.usage.nodes += nodes;
        onCounts(shard, [count].flat());
      }),
  };
}

/** Where nothing could be timed. */
export const USUAL_SECONDS_A_COST = 2e-6;

/** An estimate from a cost alone, which is out by up to the factor `doubt`. */
export function estimateByCost(part: Part, host: Host, doubt: number, bytes = 0): PartEstimate {
  const seconds = (costOf(part) * USUAL_SECONDS_A_COST) / Math.max(1, Math.min(host.threads, part.shards.length));
  return { seconds, range: [seconds / doubt, seconds * doubt], tableBytes: bytes, diskBytes: 0, diskTableBytes: bytes };
}
