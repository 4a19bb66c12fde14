// What lies ahead of a slice on its way down: how large its tables will be, and which course costs least in its room.
// The forecasts are corrected by the true size of the last tables that were built.

import { largest, range, sum } from "../../../base/lists.js";
import { bytesOf } from "../../../host/tables.js";
import { costOfShards } from "../../engine.js";
import { MOST_EXTRA_DEGREES } from "../plan/cost.js";
import { BOUNDLESS, type Course } from "../plan/nesting.js";
import { FOLDED } from "../plan/prices.js";
import type { FrontierShard } from "../plan/shards.js";
import type { Loan } from "./loan.js";
import type { Run } from "./part-run.js";
import type { Slice, Source } from "./slice.js";
import { modestBytes, sliceRoom, thriftyCourse } from "./thrift.js";

/** Tables that are forecast to take the first share of the room are measured at the second, if they have grown so many times by then. */
const [RISKY_SHARE, SCOUTING_SHARE, LEAST_GROWTH_TO_SCOUT] = [1 / 4, 1 / 24, 16];

/** The tables of a slice that has been swept, which the slices within it start from. */
export interface Stem {
  sources: Source[];
  /** Their sizes over their forecasts. */
  scales: number[];
  /** The share of its work that is still to do. */
  shareLeft: number;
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
export interface Node extends Slice {
  shards: FrontierShard[];
  cost: number;
  /** Its size over its forecast. */
  scale: number;
  stem: Stem;
  /** That of the shard that it is part of. */
  loan?: Loan;
}

export const isWithin = (outer: readonly number[], degrees: readonly number[]): boolean =>
  outer.every((degree, place) => degrees[place] === degree);

export class Outlook {
  constructor(readonly run: Run) {}

  /** Whether one sweep serves both halves of a slice. */
  isOwnImage({ degrees, stem }: Node, rounds: number): boolean {
    return stem.sources[0].table === stem.sources[1].table && this.run.model.isOwnImage(degrees, rounds);
  }

  mayCut({ degrees }: Slice): boolean {
    return degrees.length < Math.min(this.run.part.seam.length, this.run.workload.depth + MOST_EXTRA_DEGREES);
  }

  /** Whether its wanted shards all agree in the next degree, so that a cut repeats nothing and leaves smaller tables. */
  hasOnePart({ degrees: { length }, shards }: Node): boolean {
    return length < this.run.workload.depth && new Set(shards.map(({ degrees }) => degrees[length])).size === 1;
  }

  /** The sizes of a slice's new tables over their forecasts. Those of a slice may be small by chance, which counts for less. */
  scalesOf(sources: Source[], degrees: number[]): { scale: number; scales: number[] } {
    const sizes = sources.map(({ table }) => (table ? bytesOf(table) / (table.fold ? FOLDED.bytes : 1) : 0));
    const forecasts = this.run.model.halfBytes(sources[0].round - 1, degrees);
    const scale = sum(sizes) / sum(forecasts) || 1;
    return {
      scale: degrees.length > 0 ? Math.max(scale, Math.sqrt(scale)) : scale,
      scales: sizes.map((bytes, side) => bytes / forecasts[side] || 1),
    };
  }

  /** The cheapest course for a slice whose tables may take so much room. */
  courseOf(node: Node, freeBytes: number): Course {
    const { degrees, scale, stem, shards } = node;
    const { depth } = this.run.workload;
    if (!this.mayCut(node)) return { cost: 0, first: "meet" };
    const round = Math.max(...stem.sources.map((source) => source.round));
    const skewAt = (at: number): number => scale * this.run.model.skewOf(at, degrees);
    const room = sliceRoom(this.run, skewAt, this.isOwnImage(node, round + 1) ? 2 * freeBytes : freeBytes);
    const imbalanceAt = (at: number): number => {
      const halves = this.run.model.halfBytes(at, degrees).map((bytes, side) => bytes * stem.scales[side]);
      return (2 * largest(halves)) / sum(halves) || 1;
    };
    const all =
      degrees.length < depth ? this.run.part.shards.filter((shard) => isWithin(degrees, shard.degrees)) : shards;
    return this.run.model.courseOf(
      [degrees.length, round],
      depth,
      { ...room, imbalanceAt },
      costOfShards(shards) / costOfShards(all),
    );
  }

  courseInMemory(node: Node): Course {
    return thriftyCourse(node.stem.freeBytes, modestBytes(this.run), (bytes) => this.courseOf(node, bytes));
  }

  /** The size of a slice's two tables now, and after each step up to a round. */
  forecastsUpTo({ degrees, stem }: Node, rounds: number): number[] {
    return range(rounds + 1)
      .slice(stem.sources[0].round)
      .map((round) => this.run.model.sliceBytes(round - 1, degrees));
  }

  /** How much of a slice's remaining work it takes to sweep it up to a round. */
  sweptShare({ degrees, stem }: Node, rounds: number): number {
    const { model, workload } = this.run;
    const costFrom = (round: number): number => model.courseOf([degrees.length, round], workload.depth, BOUNDLESS).cost;
    return Math.max(0, 1 - costFrom(rounds) / costFrom(stem.sources[0].round));
  }

  /** An overflow loses a whole sweep. So one that may overflow first stops at this round, to see how large its tables are. */
  scoutingRound(node: Node, rounds: number): number | undefined {
    const { scale, stem } = node;
    const shares = this.forecastsUpTo(node, rounds).map((bytes) => (scale * bytes) / stem.freeBytes);
    const steps = shares.findIndex((share) => share > SCOUTING_SHARE) - 1;
    const isWorthIt = largest(shares) > RISKY_SHARE && shares[steps] > LEAST_GROWTH_TO_SCOUT * shares[0];
    return isWorthIt ? stem.sources[0].round + steps : undefined;
  }
}
