// A checkpoint: a header with the plan, then a line for each finished shard, on disk before it is counted as done.

import {
  closeSync,
  existsSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { badInput, fileFault, overLimit, quote, systemCode, TourcountError } from "../../base/errors.js";
import type { Plan, PlanOptions } from "../../count/plan.js";
import { shardsOf } from "../../count/plan.js";
import type { Problem } from "../../count/problem.js";
import type { ShardLog } from "../../count/run.js";
import { isDiskFull, syncFolder } from "./files.js";
import { lockFile } from "./lock.js";
import { fingerprintOf, packPlan, requireSameJob, unpackPlan } from "./plan-file.js";
import { FORMAT_VERSION, parseEntry, parseObject, printEntry, requireKnownVersion } from "./record.js";

const FORMAT = "tourcount-journal";
const OPENING = `{"format":"${FORMAT}"`;
const MOST_JOURNAL_BYTES = 2 ** 28;

type JournalOptions = PlanOptions & { onNote?(note: string): void };

/** A file of lines that only grows. It is locked from the start, and created by its first line. */
class JournalFile {
  readonly name: string;
  /** What it held when it was opened. */
  readonly lines: string[] = [];
  #intactBytes = 0;
  #descriptor: number | undefined;
  #isClosed = false;
  #unlock = (): void => {};

  constructor(readonly path: string) {
    this.name = quote(path);
    this.#attempt(() => {
      const status = statSync(path, { throwIfNoEntry: false });
      if (path === "" || (status && (!status.isFile() || status.size > MOST_JOURNAL_BYTES))) throw this.#notJournal();
      this.#unlock = lockFile(status ? realpathSync(path) : path, this.name);
      const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
      if (!OPENING.startsWith(bytes.toString("latin1", 0, OPENING.length))) throw this.#notJournal();
      // What follows the last newline was being written when the run died.
      this.#intactBytes = bytes.lastIndexOf("\n") + 1;
      for (const line of bytes.toString("utf8", 0, this.#intactBytes).split("\n").slice(0, -1)) this.lines.push(line);
    });
  }

  #notJournal(): Error {
    return badInput(`--checkpoint ${this.name} is not a tourcount journal, and is left as it is: name another file`);
  }

  /** A failure closes the file, since nothing may follow a torn line. */
  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.close();
      if (error instanceof TourcountError || !systemCode(error)) throw error;
      const words = `cannot write the journal ${this.name}: ${fileFault(error)}`;
      throw isDiskFull(error) ? overLimit(`${words}; make room, and the same command goes on`) : badInput(words);
    }
  }

  #open(): number {
    // Windows cannot shorten a file that is open for appending.
    if (existsSync(this.path)) truncateSync(this.path, this.#intactBytes);
    const descriptor = openSync(this.path, "a");
    syncFolder(dirname(this.path));
    return descriptor;
  }

  append(line: string): void {
    if (this.#isClosed) return;
    this.#attempt(() => {
      this.#descriptor ??= this.#open();
      writeFileSync(this.#descriptor, `${line}\n`);
      fdatasyncSync(this.#descriptor);
    });
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#unlock();
  }
}

function planInHeader({ lines, name }: JournalFile, problem: Problem, options: PlanOptions): Plan {
  const header = parseObject(lines[0]) ?? {};
  requireKnownVersion(header, name);
  const plan = unpackPlan(header.plan, header.fingerprint, name);
  requireSameJob(plan, problem, options, name);
  return plan;
}

function countsIn(
  { lines, name }: JournalFile,
  fingerprint: string,
  shards: number,
  { onNote }: JournalOptions,
): Map<number, bigint> {
  const counts = new Map<number, bigint>();
  let damaged = 0;
  for (const line of lines.slice(1).filter((text) => text.trim())) {
    const [shard, count] = parseEntry(fingerprint, line) ?? [shards, 0n];
    if (shard >= shards) damaged++;
    else if ((counts.get(shard) ?? count) === count) counts.set(shard, count);
    else throw badInput(`${name} has two different counts for shard ${shard}: name another file`);
  }
  if (damaged > 0) onNote?.(`Damaged lines in the journal, which are not used: ${damaged}.`);
  return counts;
}

/** Starts or resumes a journal. One that is resumed is finished on its own plan. */
export async function withJournal<T>(
  path: string,
  problem: Problem,
  options: JournalOptions,
  newPlan: () => Promise<Plan>,
  work: (plan: Plan, journal: ShardLog) => Promise<T>,
): Promise<T> {
  const file = new JournalFile(path);
  try {
    const isNew = file.lines.length === 0;
    const plan = isNew ? await newPlan() : planInHeader(file, problem, options);
    const [fingerprint, shards] = [fingerprintOf(plan), shardsOf(plan).length];
    const header = { format: FORMAT, version: FORMAT_VERSION, problem: plan.problem, fingerprint, shards };
    if (isNew) file.append(JSON.stringify({ ...header, plan: packPlan(plan) }));
    return await work(plan, {
      counts: countsIn(file, fingerprint, shards, options),
      append: (shard, count) => file.append(printEntry(fingerprint, shard, count)),
    });
  } finally {
    file.close();
  }
}
