// A queue's worker: takes shards, counts them on this machine's threads, and writes each count to Redis.

import type { Job, Worker } from "bullmq";
import * as v from "valibot";
import { badInput, isOverLimit, messageOf, TourcountError } from "../../base/errors.js";
import { whenAborted } from "../../base/events.js";
import type { OptionsOf } from "../../base/options.js";
import { checkedOptions, TEXT } from "../../base/options.js";
import { NOTE_OPTIONS } from "../../base/progress.js";
import { Whole } from "../../base/shapes.js";
import { RULES } from "../../engine/backtrack/rules.js";
import type { Counts, PartRunner } from "../../engine/engine.js";
import type { Host } from "../../host/host.js";
import { RESOURCE_OPTIONS } from "../../host/local-host.js";
import { runnerFor } from "../../run/execute.js";
import { groupsOf, type Plan } from "../../run/plan.js";
import { planInWords, unpackPlan } from "../files/plan-file.js";
import { parseEntry, printEntry } from "../files/record.js";
import { NodeHost } from "../host/host.js";
import { resourcesFor } from "../host/resources.js";
import {
  briefly,
  type Connection,
  countsKey,
  JOB_FORMAT,
  JOB_VERSION,
  leaseKey,
  planKey,
  QUEUE_NAME,
  refusalKey,
  withConnection,
} from "./connection.js";
import { OpenParts } from "./open-part.js";

const WORKER_OPTIONS = {
  ...RESOURCE_OPTIONS,
  ...NOTE_OPTIONS,
  /** A redis:// URL. */
  queue: TEXT.wrapped,
  /** A folder for tables. Workers that share one build each trunk once. */
  tables: TEXT,
};

export type WorkerOptions = OptionsOf<typeof WORKER_OPTIONS>;

/** A killed worker's shards go to another within about ten seconds, however often that happens. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 1000 };
const LEASE_CHECK_MS = 1000;
/** A job that is too large goes back for a while, and this worker stands aside for longer. */
const HAND_BACK_MS = 500;
const STAND_ASIDE_MS = 2000;
const REFUSAL_SECONDS = 10;
const RUN_STOPPED = new Error("the run was stopped");

const JobData = v.object({
  format: v.literal(JOB_FORMAT),
  version: v.literal(JOB_VERSION),
  fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  shard: Whole,
  pruning: v.array(v.picklist(RULES)),
});

function parseJob(data: unknown): v.InferOutput<typeof JobData> {
  const parsed = v.safeParse(JobData, data);
  if (parsed.success) return parsed.output;
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version !== "number" || version === JOB_VERSION) throw badInput("the job is not a tourcount shard");
  throw badInput(
    `the job has format version ${version}, and this worker takes ${JOB_VERSION}: run one version of tourcount`,
  );
}

class QueueWorker {
  readonly #parts: OpenParts<PartRunner>;
  readonly #worker: Worker;
  #known: { fingerprint: string; plan: Plan; refusals: Map<number, string> } | undefined;

  constructor(
    readonly connection: Connection,
    readonly options: WorkerOptions,
    readonly threads: number,
  ) {
    const settings = { connection: connection.redis, concurrency: 1, ...RECOVERY };
    this.#parts = new OpenParts((signal) => new NodeHost({ ...options, signal }), connection.signal);
    this.#worker = new connection.bullmq.Worker(QUEUE_NAME, (job) => this.#process(job), settings);
    this.#worker.on("error", connection.onError);
  }

  async #runOf(fingerprint: string): Promise<{ plan: Plan; refusals: Map<number, string> }> {
    const packed =
      this.#known?.fingerprint === fingerprint ? undefined : await this.connection.redis.get(planKey(fingerprint));
    if (this.#known?.fingerprint === fingerprint) return this.#known;
    if (packed === undefined) return this.#runOf(fingerprint);
    this.#known = { fingerprint, plan: unpackPlan(packed, fingerprint, "the queue"), refusals: new Map() };
    this.options.onNote?.(`Counting ${planInWords(this.#known.plan)}.`);
    return this.#known;
  }

  /** Another worker may have more memory, so the job keeps its attempts. */
  async #handBack(job: Job, fingerprint: string, reason: string): Promise<never> {
    await this.connection.redis.set(refusalKey(fingerprint), reason, "EX", REFUSAL_SECONDS);
    await this.#worker.pause(true);
    setTimeout(() => this.connection.signal.aborted || this.#worker.resume(), STAND_ASIDE_MS).unref();
    await job.moveToDelayed(Date.now() + HAND_BACK_MS, job.token);
    throw new this.connection.bullmq.DelayedError();
  }

  async #count(job: Job): Promise<void> {
    const { redis } = this.connection;
    const { fingerprint, shard, pruning: rules } = parseJob(job.data);
    if (await this.#isStopped(fingerprint)) return;
    const { plan, refusals } = await this.#runOf(fingerprint);
    const group = groupsOf(plan).find(([first]) => first.number === shard);
    if (!group) throw badInput(`the job's plan has no shard ${shard}`);
    const { part } = group[0];
    // A group keeps every thread busy, and a second one would only be kept from other workers.
    this.#worker.concurrency = group.length > 1 ? 1 : this.threads + 1;
    const stored = await redis.hmget(countsKey(fingerprint), ...group.map(({ number }) => String(number)));
    const wanted = group.filter((_, place) => !parseEntry(fingerprint, stored[place] ?? ""));
    const start = async (host: Host): Promise<PartRunner> => {
      if (await this.#isStopped(fingerprint)) throw RUN_STOPPED;
      const runner = await runnerFor(plan, part, host, { rules, build: "shipped" });
      await runner.prepare?.(() => {});
      return runner;
    };
    if (!refusals.has(shard)) {
      try {
        const writes: Promise<unknown>[] = [];
        const keep = (index: number, counts: Counts): void => {
          const number = shard + index - group[0].index;
          const write = redis.hset(countsKey(fingerprint), number, printEntry(fingerprint, number, counts));
          write.catch(() => {});
          writes.push(write);
        };
        const indices = wanted.map(({ index }) => index);
        await this.#parts.use(fingerprint, `${part} ${rules}`, start, (runner) => runner.countEach(indices, keep));
        await Promise.all(writes);
        return;
      } catch (error) {
        if (!isOverLimit(error)) throw error;
        if (refusals.size === 0) this.options.onNote?.(`Leaving shards to other workers: ${error.message}.`);
        refusals.set(shard, error.message);
      }
    }
    await this.#handBack(job, fingerprint, refusals.get(shard) as string);
  }

  async #process(job: Job): Promise<void> {
    const { bullmq, signal, onError } = this.connection;
    try {
      await this.#count(job);
    } catch (error) {
      if (error === RUN_STOPPED) return;
      if (error instanceof bullmq.DelayedError) throw error;
      onError(error);
      // A worker that is leaving says nothing, so the shard goes to another with its attempts intact.
      if (signal.aborted) return new Promise(() => {});
      this.options.onNote?.(`Refused a job: ${messageOf(error)}.`);
      const isHopeless = error instanceof TourcountError && error.code === "bad-input";
      throw isHopeless ? new bullmq.UnrecoverableError(error.message) : error;
    }
  }

  async #isStopped(fingerprint: string): Promise<boolean> {
    return !(await this.connection.redis.exists(leaseKey(fingerprint)));
  }

  async #dropStoppedRun(): Promise<void> {
    const fingerprint = this.#parts.busyWith;
    if (!fingerprint || !(await this.#isStopped(fingerprint)) || fingerprint !== this.#parts.busyWith) return;
    this.options.onNote?.("The run was stopped.");
    await this.#parts.close(RUN_STOPPED);
  }

  async serve(): Promise<never> {
    const watch = setInterval(() => this.#dropStoppedRun().catch(this.connection.onError), LEASE_CHECK_MS);
    try {
      return await whenAborted(this.connection.signal);
    } finally {
      clearInterval(watch);
      await Promise.all([briefly(this.#worker.close(true)), this.#parts.close()]);
    }
  }
}

export function serve(options: WorkerOptions): Promise<never> {
  const { threads } = resourcesFor(checkedOptions("runWorker", WORKER_OPTIONS, options));
  return withConnection(options.queue, options.signal, (connection) => {
    options.onNote?.(`Serving ${connection.address} with ${threads} thread${threads > 1 ? "s" : ""}. Ctrl-C leaves.`);
    return new QueueWorker(connection, options, threads).serve();
  });
}
