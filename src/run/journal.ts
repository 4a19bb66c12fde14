// A checkpoint: a header with the plan, then a line for each finished shard, on disk before it is counted as done.

import {
  closeSync,
  existsSync,
  fdatasyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { type Plan, type PlanOptions, shardsOf } from "../count/plan.js";
import type { Problem } from "../count/problem.js";
import { badInput, fileFault, overLimit, quote, systemCode, TourcountError } from "../errors.js";
import { lockFile } from "./lock.js";
import { fingerprintOf, packPlan, requireSameJob, unpackPlan } from "./plan-file.js";
import { FORMAT_VERSION, parseEntry, parseObject, printEntry, requireKnownVersion } from "./record.js";

const FORMAT = "tourcount-journal";
const OPENING = `{"format":"${FORMAT}"`;
const MOST_BYTES = 2 ** 28;

type JournalOptions = PlanOptions & { onNote?(note: string): void };

export class Journal {
  readonly plan: Plan;
  readonly counts = new Map<number, bigint>();
  readonly #name: string;
  readonly #fingerprint: string;
  readonly #unlock: () => void = () => {};
  #descriptor: number | undefined;

  constructor(path: string, problem: Problem, options: JournalOptions, newPlan: () => Plan) {
    this.#name = quote(path);
    try {
      const exists = existsSync(path);
      if (path === "" || (exists && (!statSync(path).isFile() || statSync(path).size > MOST_BYTES)))
        throw this.#notJournal();
      this.#unlock = lockFile(exists ? realpathSync(path) : path, this.#name);
      const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
      const opening = bytes.toString("latin1", 0, OPENING.length);
      if (!OPENING.startsWith(opening)) throw this.#notJournal();

      // What follows the last newline was being written when the run died.
      const intact = bytes.lastIndexOf("\n") + 1;
      const [header, ...entries] = bytes.toString("utf8", 0, intact).split("\n").slice(0, -1);
      this.plan = header === undefined ? newPlan() : this.#readHeader(header, problem, options);
      this.#fingerprint = fingerprintOf(this.plan);
      this.#readEntries(entries, options);

      this.#descriptor = openSync(path, "a");
      if (intact < bytes.length) ftruncateSync(this.#descriptor, intact);
      if (header === undefined) this.#writeHeader();
    } catch (error) {
      this.close();
      throw this.#fault(error);
    }
  }

  #notJournal(): Error {
    return badInput(`--checkpoint ${this.#name} is not a tourcount journal, and is left as it is: name another file`);
  }

  #fault(error: unknown): unknown {
    if (error instanceof TourcountError || !systemCode(error)) return error;
    const fault = `cannot write the journal ${this.#name}: ${fileFault(error)}`;
    const isFull = ["ENOSPC", "EFBIG", "EDQUOT"].includes(systemCode(error) ?? "");
    return isFull ? overLimit(`${fault}; make room, and the same command goes on`) : badInput(fault);
  }

  #readHeader(line: string, problem: Problem, options: PlanOptions): Plan {
    const header = parseObject(line) ?? {};
    requireKnownVersion(header, this.#name);
    const plan = unpackPlan(header.plan, header.fingerprint, this.#name);
    requireSameJob(plan, problem, options, this.#name);
    return plan;
  }

  #readEntries(lines: string[], { onNote }: JournalOptions): void {
    const shards = shardsOf(this.plan).length;
    let damaged = 0;
    for (const line of lines.filter((text) => text.trim())) {
      const [shard, count] = parseEntry(this.#fingerprint, line) ?? [shards, 0n];
      if (shard >= shards) damaged++;
      else if ((this.counts.get(shard) ?? count) === count) this.counts.set(shard, count);
      else throw badInput(`${this.#name} has two different counts for shard ${shard}: name another file`);
    }
    if (damaged > 0) onNote?.(`Damaged lines in the journal, which are not used: ${damaged}.`);
  }

  #writeHeader(): void {
    const { plan } = this;
    const header = { format: FORMAT, version: FORMAT_VERSION, problem: plan.problem, fingerprint: this.#fingerprint };
    this.#write(JSON.stringify({ ...header, shards: shardsOf(plan).length, plan: packPlan(plan) }));
  }

  #write(line: string): void {
    if (this.#descriptor === undefined) return;
    writeFileSync(this.#descriptor, `${line}\n`);
    fdatasyncSync(this.#descriptor);
  }

  append(shard: number, count: bigint): void {
    try {
      this.#write(printEntry(this.#fingerprint, shard, count));
    } catch (error) {
      // Nothing may follow a torn line.
      this.#closeFile();
      throw this.#fault(error);
    }
  }

  #closeFile(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  close(): void {
    this.#closeFile();
    this.#unlock();
  }
}
