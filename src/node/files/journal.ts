// A checkpoint: a header with the plan, then a line for each finished shard, on disk before it is counted as done.
// The journal of a range of boards, or of a stream of graphs, has a first line of its own, and then such a header and lines for each board.

import { badInput } from "../../base/errors.js";
import { groupBy } from "../../base/lists.js";
import type { Counts } from "../../engine/engine.js";
import type { Problem } from "../../problem/problem.js";
import type { Plan, PlanOptions } from "../../run/plan.js";
import { shardsOf } from "../../run/plan.js";
import type { ShardLog } from "../../run/run.js";
import { JournalFile } from "./journal-file.js";
import { countsOfPart } from "./old-plan.js";
import { fingerprintOf, packPlan, requireSameJob, unpackPlan } from "./plan-file.js";
import {
  canonicalJson,
  digestOf,
  FORMAT_VERSION,
  parseEntry,
  parseObject,
  printEntry,
  requireKnownVersion,
} from "./record.js";

const FORMAT = "tourcount-journal";
const RANGE_FORMAT = "tourcount-range-journal";

type JournalOptions = PlanOptions & { onNote?(note: string): void };

export class Journal {
  readonly #file: JournalFile;
  /** By the problem that they name, in a journal of many. */
  readonly #headers: Map<string, Record<string, unknown>[]>;
  /** Of the plans that this run has counted. */
  readonly fingerprints = new Set<string>();
  /** The other lines, by the fingerprint that they name. */
  readonly #entries: Map<unknown, string[]>;

  /** `boards` is the range, with its flags, if the journal is of one. */
  constructor(
    path: string,
    readonly options: JournalOptions,
    readonly boards?: object,
  ) {
    const file = boards
      ? new JournalFile(path, RANGE_FORMAT, "a range or a stream")
      : new JournalFile(path, FORMAT, "one board");
    const isHeader = (line: string, index: number): boolean =>
      boards ? line.startsWith(`{"format":"${FORMAT}"`) : index === 0;
    const rest = file.lines.filter((line, index) => index > 0 && line.trim() && !isHeader(line, index));
    this.#file = file;
    this.#headers = groupBy(
      file.lines.filter(isHeader).map((line) => parseObject(line) ?? {}),
      ({ problem }) => this.#keyOf(problem),
    );
    this.#entries = groupBy(rest, (line) => (boards ? parseObject(line)?.fingerprint : undefined));
    try {
      if (boards) this.#requireRange(boards);
    } catch (error) {
      file.close();
      throw error;
    }
  }

  #keyOf(problem: unknown): string {
    return this.boards ? canonicalJson(problem) : "";
  }

  #requireRange(boards: object): void {
    const { lines, name } = this.#file;
    if (lines.length === 0)
      this.#file.append(JSON.stringify({ format: RANGE_FORMAT, version: FORMAT_VERSION, range: boards }));
    else {
      const header = parseObject(lines[0]) ?? {};
      requireKnownVersion(header, name);
      if (canonicalJson(header.range) !== canonicalJson(boards))
        throw badInput(`${name} is for another range or problem: name another file`);
    }
  }

  /** The counts that are known of `shards` shards, and the way to add more. */
  logFor(
    plan: unknown,
    shards: number,
    read = (_shard: number, stored: Counts): Counts | undefined => stored,
  ): ShardLog {
    const fingerprint = digestOf(plan);
    this.fingerprints.add(fingerprint);
    const counts = new Map<number, Counts>();
    let damaged = 0;
    for (const line of this.#entries.get(this.boards ? fingerprint : undefined) ?? []) {
      const [shard, stored] = parseEntry(fingerprint, line) ?? [shards, []];
      const own = shard < shards && read(shard, stored);
      if (!own) damaged++;
      else if (String(counts.get(shard) ?? own) === String(own)) counts.set(shard, own);
      else throw badInput(`${this.#file.name} has two different counts for shard ${shard}: name another file`);
    }
    if (damaged > 0) this.options.onNote?.(`Damaged lines in the journal, which are not used: ${damaged}.`);
    return { counts, append: (shard, own) => this.#file.append(printEntry(fingerprint, shard, own)) };
  }

  logOfPlan(plan: Plan): ShardLog {
    const shards = shardsOf(plan);
    return this.logFor(plan, shards.length, (shard, stored) => countsOfPart(plan, shards[shard].part, stored));
  }

  hasPlanFor({ fields }: Problem): boolean {
    return this.#headers.has(this.#keyOf(fields));
  }

  /** A count that was begun is finished on its own plan. */
  async planFor(problem: Problem, newPlan: () => Promise<Plan>): Promise<Plan> {
    const { name } = this.#file;
    const [header] = this.#headers.get(this.#keyOf(problem.fields)) ?? [];
    if (header) {
      requireKnownVersion(header, name);
      const plan = unpackPlan(header.plan, header.fingerprint, name);
      requireSameJob(plan, problem, this.options, name);
      return plan;
    }
    const plan = await newPlan();
    const fields = { problem: plan.problem, fingerprint: fingerprintOf(plan), shards: shardsOf(plan).length };
    this.#file.append(JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, ...fields, plan: packPlan(plan) }));
    return plan;
  }

  close(): void {
    this.#file.close();
  }
}
