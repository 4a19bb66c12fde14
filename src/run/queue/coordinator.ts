// Puts a plan's shards on the queue and gathers their counts. All of its state is in Redis, under the plan's
// fingerprint, so a coordinator that is started again simply finds its run.

import { setTimeout as sleep } from "node:timers/promises";
import type { Job, Queue } from "bullmq";
import { parsePruning } from "../../count/backtrack/rules.js";
import { type Plan, shardsOf } from "../../count/plan.js";
import { overLimit } from "../../errors.js";
import { sum } from "../../lists.js";
import type { Executor, ShardListener } from "../execute.js";
import type { RunOptions } from "../job.js";
import { fingerprintOf, packPlan } from "../plan-file.js";
import { FORMAT_VERSION, parseEntry } from "../record.js";
import { countsKey, JOB_FORMAT, type Link, planKey, QUEUE_NAME, whenAborted, withLink } from "./link.js";

const POLL_MS = 100;
const POLLS_A_REVIEW = 20;
const ATTEMPTS = 3;
/** A finished run is kept a while, in case its coordinator died before it could print. */
const KEEP_SECONDS = 24 * 60 * 60;

class Coordinator {
  readonly #fingerprint: string;
  readonly #pending: Set<number>;

  constructor(
    readonly link: Link,
    readonly queue: Queue,
    readonly plan: Plan,
    shards: readonly number[],
    readonly options: RunOptions,
  ) {
    this.#fingerprint = fingerprintOf(plan);
    this.#pending = new Set(shards);
  }

  /** A job's id names its shard, so offering one that is already queued does nothing. */
  async #offer(): Promise<void> {
    const fingerprint = this.#fingerprint;
    await this.link.redis.set(planKey(fingerprint), packPlan(this.plan));
    await this.link.redis.persist(countsKey(fingerprint));
    const pruning = parsePruning(this.options.pruning);
    await this.queue.addBulk(
      [...this.#pending].map((shard) => ({
        name: "shard",
        data: { format: JOB_FORMAT, version: FORMAT_VERSION, fingerprint, shard, pruning },
        opts: { jobId: `${fingerprint}-${shard}`, attempts: ATTEMPTS, backoff: 1000, removeOnComplete: true },
      })),
    );
  }

  async #collect(listener: ShardListener): Promise<void> {
    const shards = [...this.#pending];
    const lines = await this.link.redis.hmget(countsKey(this.#fingerprint), ...shards.map(String));
    shards.forEach((shard, index) => {
      const entry = lines[index] && parseEntry(this.#fingerprint, lines[index]);
      if (entry && entry[0] === shard && this.#pending.delete(shard)) listener.onShard(...entry);
    });
  }

  async #failedJobs(): Promise<Job[]> {
    return (await this.queue.getFailed(0, -1)).filter((job) => job?.id?.startsWith(this.#fingerprint));
  }

  async #review(): Promise<void> {
    const failed = (await this.#failedJobs()).find(({ data }) => this.#pending.has(data.shard));
    if (failed)
      throw overLimit(
        `a worker gave up on shard ${failed.data.shard}: ${failed.failedReason}; the same command goes on`,
      );
    // Redis may have restarted empty.
    if ((await this.queue.getJobCountByTypes("waiting", "active", "delayed")) === 0) await this.#offer();
  }

  async run(listener: ShardListener): Promise<void> {
    const { redis, address, signal } = this.link;
    const all = shardsOf(this.plan);
    const pendingCost = (): number => sum([...this.#pending].map((shard) => all[shard].cost));
    const wanted = this.#pending.size;
    if (wanted === 0) return;
    for (const job of await this.#failedJobs()) await job.remove();
    await this.#collect(listener);
    await this.#offer();
    const done = `${wanted - this.#pending.size} of ${wanted} shards are done`;
    this.options.onNote?.(`Queued at ${address}: ${done}. Workers join with: tourcount worker --queue URL`);

    const cost = pendingCost();
    for (let poll = 1; this.#pending.size > 0; poll++) {
      await sleep(POLL_MS, undefined, { signal });
      if (poll % POLLS_A_REVIEW === 0) await this.#review();
      await this.#collect(listener);
      listener.onProgress(1 - pendingCost() / cost);
    }
    for (const key of [planKey, countsKey]) await redis.expire(key(this.#fingerprint), KEEP_SECONDS);
  }
}

export const queueExecutor =
  (url: string, options: RunOptions): Executor =>
  (plan, shards, listener) =>
    withLink(url, options.signal, async (link) => {
      const queue = new link.bullmq.Queue(QUEUE_NAME, { connection: link.redis });
      queue.on("error", () => {});
      try {
        await Promise.race([
          new Coordinator(link, queue, plan, shards, options).run(listener),
          whenAborted(link.signal),
        ]);
      } finally {
        await queue.close();
      }
    });
