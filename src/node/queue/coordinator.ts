// Puts a plan's shards on the queue and gathers their counts. All of its state is in Redis, under the plan's
// fingerprint, so a coordinator that is started again simply finds its run. It holds a lease on the run, which
// ends when it does, so that workers turn to other runs.

import { setTimeout as sleep } from "node:timers/promises";
import type { Job, Queue } from "bullmq";
import { fault, overLimit } from "../../base/errors.js";
import { whenAborted } from "../../base/events.js";
import { sum } from "../../base/lists.js";
import { parsePruning } from "../../engine/backtrack/rules.js";
import type { Executor, ShardListener } from "../../run/execute.js";
import { groupsOf, type Plan, shardsOf } from "../../run/plan.js";
import type { RunOptions } from "../../run/run.js";
import { countsOfPart } from "../files/old-plan.js";
import { fingerprintOf, packPlan } from "../files/plan-file.js";
import { parseEntry } from "../files/record.js";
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

const POLL_MS = 100;
const POLLS_A_REVIEW = 20;
const ATTEMPTS = 3;
const LEASE_SECONDS = 15;
/** About a minute, in which a larger worker may join. */
const REVIEWS_OF_REFUSAL = 30;
/** A finished run is kept a while, in case its coordinator died before it could print. */
const KEEP_SECONDS = 24 * 60 * 60;

class Coordinator {
  readonly #fingerprint: string;
  readonly #pending: Set<number>;
  #reviewsOfRefusal = 0;

  constructor(
    readonly connection: Connection,
    readonly queue: Queue,
    readonly plan: Plan,
    shards: readonly number[],
    readonly options: RunOptions,
  ) {
    this.#fingerprint = fingerprintOf(plan);
    this.#pending = new Set(shards);
  }

  /** False if the lease had ended. */
  async #renewLease(): Promise<boolean> {
    const key = leaseKey(this.#fingerprint);
    if (await this.connection.redis.expire(key, LEASE_SECONDS)) return true;
    await this.connection.redis.set(key, "", "EX", LEASE_SECONDS);
    return false;
  }

  /** The counts stay, for the same command to go on from. */
  async leave(): Promise<void> {
    await this.connection.redis.del(leaseKey(this.#fingerprint));
  }

  /** A job is a group of shards, and is known by the first. */
  #jobs(): number[] {
    const open = groupsOf(this.plan).filter((group) => group.some(({ number }) => this.#pending.has(number)));
    return open.map(([{ number }]) => number);
  }

  /** A job's id names its shard, so offering one that is already queued does nothing. */
  async #offer(): Promise<void> {
    const fingerprint = this.#fingerprint;
    await this.#renewLease();
    await this.connection.redis.set(planKey(fingerprint), packPlan(this.plan));
    await this.connection.redis.persist(countsKey(fingerprint));
    const pruning = parsePruning(this.options.pruning);
    await this.queue.addBulk(
      this.#jobs().map((shard) => ({
        name: "shard",
        data: { format: JOB_FORMAT, version: JOB_VERSION, fingerprint, shard, pruning },
        opts: { jobId: `${fingerprint}-${shard}`, attempts: ATTEMPTS, backoff: 1000, removeOnComplete: true },
      })),
    );
  }

  async #collect(listener: ShardListener): Promise<void> {
    const [shards, all] = [[...this.#pending], shardsOf(this.plan)];
    const lines = await this.connection.redis.hmget(countsKey(this.#fingerprint), ...shards.map(String));
    shards.forEach((shard, index) => {
      const entry = lines[index] && parseEntry(this.#fingerprint, lines[index]);
      const counts = entry && entry[0] === shard && countsOfPart(this.plan, all[shard].part, entry[1]);
      if (!counts || !this.#pending.delete(shard)) return;
      this.#reviewsOfRefusal = 0;
      listener.onShard(shard, counts);
    });
  }

  async #failedJobs(): Promise<Job[]> {
    return (await this.queue.getFailed(0, -1)).filter((job) => job?.id?.startsWith(this.#fingerprint));
  }

  async #review(): Promise<void> {
    const jobs = this.#jobs();
    const failed = (await this.#failedJobs()).find(({ data }) => jobs.includes(data.shard));
    if (failed)
      throw fault(`a worker gave up on shard ${failed.data.shard}: ${failed.failedReason}; the same command goes on`);
    // Jobs are lost if Redis restarts empty, or if the lease lapses.
    const queued = await this.queue.getJobCountByTypes("waiting", "active", "delayed");
    if (!(await this.#renewLease()) || queued < jobs.length) await this.#offer();
    await this.#watchRefusals();
  }

  /** Gives up only if for a long while shards are handed back, and none is being counted. */
  async #watchRefusals(): Promise<void> {
    const refusal = await this.connection.redis.get(refusalKey(this.#fingerprint));
    if (refusal === null || (await this.queue.getActiveCount()) > 0) return;
    if (this.#reviewsOfRefusal++ === 0) this.options.onNote?.(`Waiting for a larger worker: ${refusal}.`);
    if (this.#reviewsOfRefusal > REVIEWS_OF_REFUSAL) throw overLimit(`no worker is large enough: ${refusal}`);
  }

  async run(listener: ShardListener): Promise<void> {
    const { redis, address, signal } = this.connection;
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
    withConnection(url, options.signal, async (connection) => {
      const queue = new connection.bullmq.Queue(QUEUE_NAME, { connection: connection.redis });
      queue.on("error", connection.onError);
      const coordinator = new Coordinator(connection, queue, plan, shards, options);
      try {
        await Promise.race([coordinator.run(listener), whenAborted(connection.signal)]);
      } finally {
        await briefly(Promise.all([coordinator.leave(), queue.close()]));
      }
    });
