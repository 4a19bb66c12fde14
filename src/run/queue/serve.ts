// A queue's worker: takes shards, counts them on this machine's threads, and writes each count to Redis.

import type { Job } from "bullmq";
import * as v from "valibot";
import { RULES, type Rule } from "../../count/backtrack/rules.js";
import { type Plan, type ShardRef, shardsOf } from "../../count/plan.js";
import { badInput, messageOf, TourcountError } from "../../errors.js";
import { type PartRunner, type ResourceOptions, type RunContext, resourcesFor, withContext } from "../context.js";
import { runnerFor } from "../execute.js";
import { planInWords, unpackPlan } from "../plan-file.js";
import { FORMAT_VERSION, printEntry, Whole } from "../record.js";
import { countsKey, JOB_FORMAT, type Link, planKey, QUEUE_NAME, whenAborted, withLink } from "./link.js";

export interface WorkerOptions extends ResourceOptions {
  /** A redis:// URL. */
  queue: string;
  onNote?(note: string): void;
}

/** A killed worker's shards go to another within about ten seconds, however often that happens. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 1000 };

const JobData = v.object({
  format: v.literal(JOB_FORMAT),
  version: v.literal(FORMAT_VERSION),
  fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  shard: Whole,
  pruning: v.array(v.picklist(RULES)),
});

function parseJob(data: unknown): v.InferOutput<typeof JobData> {
  const parsed = v.safeParse(JobData, data);
  if (parsed.success) return parsed.output;
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version !== "number" || version === FORMAT_VERSION) throw badInput("the job is not a tourcount shard");
  throw badInput(
    `the job has format version ${version}, and this worker takes ${FORMAT_VERSION}: run one version of tourcount`,
  );
}

/** Keeps the runner of one part, so that its shards share a trunk. Another part waits until it is idle. */
class RunnerCache {
  #current: { key: string; runner: PartRunner } | undefined;
  readonly #running = new Set<Promise<bigint>>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(readonly context: RunContext) {}

  async #switchTo(key: string, newRunner: () => PartRunner): Promise<PartRunner> {
    if (this.#current?.key === key) return this.#current.runner;
    await Promise.allSettled(this.#running);
    this.#current?.runner.release();
    this.#current = undefined;
    const runner = newRunner();
    await runner.prepare(() => {});
    this.#current = { key, runner };
    return runner;
  }

  async count(fingerprint: string, plan: Plan, { part, index }: ShardRef, rules: Rule[]): Promise<bigint> {
    const newRunner = (): PartRunner => runnerFor(plan.parts[part], { ...this.context, rules });
    const admission = this.#turn.then(async () => {
      const counting = (await this.#switchTo(`${fingerprint} ${part} ${rules}`, newRunner)).count(index);
      this.#running.add(counting);
      return { counting };
    });
    this.#turn = admission.catch(() => {});
    const { counting } = await admission;
    return counting.finally(() => this.#running.delete(counting));
  }
}

function processorFor(
  { bullmq, redis, signal }: Link,
  context: RunContext,
  { onNote }: WorkerOptions,
): (job: Job) => Promise<void> {
  const runners = new RunnerCache(context);
  let known: { fingerprint: string; plan: Plan } | undefined;

  async function planOf(fingerprint: string): Promise<Plan> {
    const packed = known?.fingerprint === fingerprint ? undefined : await redis.get(planKey(fingerprint));
    if (known?.fingerprint === fingerprint) return known.plan;
    known = { fingerprint, plan: unpackPlan(packed, fingerprint, "the queue") };
    onNote?.(`Counting ${planInWords(known.plan)}.`);
    return known.plan;
  }

  return async (job) => {
    try {
      const { fingerprint, shard, pruning } = parseJob(job.data);
      const plan = await planOf(fingerprint);
      const ref = shardsOf(plan)[shard];
      if (!ref) throw badInput(`the job's plan has no shard ${shard}`);
      const count = await runners.count(fingerprint, plan, ref, pruning);
      await redis.hset(countsKey(fingerprint), shard, printEntry(fingerprint, shard, count));
    } catch (error) {
      // A worker that is leaving says nothing, so the shard goes to another with its attempts intact.
      if (signal.aborted) return new Promise(() => {});
      onNote?.(`Refused a job: ${messageOf(error)}.`);
      throw error instanceof TourcountError && error.code === "bad-input"
        ? new bullmq.UnrecoverableError(error.message)
        : error;
    }
  };
}

export function serve(options: WorkerOptions): Promise<never> {
  resourcesFor(options);
  return withLink(options.queue, options.signal, (link) =>
    withContext(options, async (context) => {
      const { threads } = context.crew;
      const settings = { connection: link.redis, concurrency: threads + 1, ...RECOVERY };
      const worker = new link.bullmq.Worker(QUEUE_NAME, processorFor(link, context, options), settings);
      worker.on("error", () => {});
      options.onNote?.(`Serving ${link.address} with ${threads} thread${threads > 1 ? "s" : ""}. Ctrl-C leaves.`);
      try {
        return await whenAborted(link.signal);
      } finally {
        await worker.close(true);
      }
    }),
  );
}
