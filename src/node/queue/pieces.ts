// Workers that share a folder of tables build a trunk together. The one that holds its lock puts each piece on
// a second queue, which only workers of that folder serve. Parcels travel through the folder, never through Redis.

import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import type { Queue, Job as QueueJob, Worker } from "bullmq";
import * as v from "valibot";
import { fault, messageOf, systemCode, TourcountError } from "../../base/errors.js";
import { whenAborted } from "../../base/events.js";
import { kernelBytesOnDisk } from "../../engine/frontier/equipment.js";
import type { SweepTask } from "../../engine/frontier/task.js";
import { SWEEP_JOB } from "../../engine/frontier/task.js";
import type { Host, Job } from "../../engine/host.js";
import { freeBytesIn } from "../files/folder-store.js";
import type { FolderAddress } from "../files/parcel-file.js";
import { TABLE_VERSION, tablesFault } from "../files/parcel-file.js";
import { digestOf } from "../files/record.js";
import type { HostOptions } from "../host/host.js";
import { NodeHost } from "../host/host.js";
import type { Reply } from "../host/reply.js";
import { outcomeOf, replyFor } from "../host/reply.js";
import type { Connection } from "./connection.js";
import { briefly, QUEUE_NAME } from "./connection.js";
import { OpenParts } from "./open-part.js";

const PIECE_FORMAT = "tourcount-piece";
const POLL_MS = 10;
const KEEP_SECONDS = 3600;
/** Enough for a small cluster to stay busy. */
const PIECES_IN_FLIGHT = 256;

const PieceData = v.object({
  format: v.literal(PIECE_FORMAT),
  version: v.literal(TABLE_VERSION),
  fingerprint: v.string(),
  task: v.string(),
});
/** A job may name a sweep within the worker's own folder, and nothing else. */
const Address = v.object({
  kind: v.literal("folder"),
  fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  sweep: v.pipe(v.string(), v.regex(/^\d+-[a-z]+$/)),
});

type PieceOutcome = ReturnType<typeof SWEEP_JOB.perform>;
type PieceReply = Reply<PieceOutcome>;

const replyKey = (id: string | undefined): string => `tourcount:piece:${id}`;

/** The same for every worker that sees the folder, under whatever path. */
function folderId(root: string): string {
  const path = join(root, "tourcount-folder.id");
  try {
    freeBytesIn(root);
    writeFileSync(path, randomUUID(), { flag: "wx" });
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw tablesFault(error, root);
  }
  return digestOf(readFileSync(path, "utf8"));
}

export class PieceExchange {
  readonly #queue: Queue;
  readonly #worker: Worker;
  readonly #hosts: OpenParts<Host>;
  readonly #awaited = new Map<string, (reply: PieceReply) => void>();
  #polling: Promise<void> | undefined;

  constructor(
    readonly connection: Connection,
    readonly root: string,
    options: HostOptions,
    settings: { concurrency: number },
  ) {
    const name = `${QUEUE_NAME}-pieces-${folderId(root)}`;
    this.#hosts = new OpenParts((signal) => new NodeHost({ ...options, signal }), connection.signal);
    this.#queue = new connection.bullmq.Queue(name, { connection: connection.redis });
    this.#worker = new connection.bullmq.Worker(name, (job) => this.#process(job), {
      connection: connection.redis,
      ...settings,
    });
    this.#queue.on("error", connection.onError);
    this.#worker.on("error", connection.onError);
  }

  async #advance(job: QueueJob): Promise<PieceOutcome> {
    const data = v.parse(PieceData, job.data);
    const task: SweepTask = deserialize(Buffer.from(data.task, "base64"));
    const shelf: FolderAddress = { ...v.parse(Address, task.branch.shelf), root: this.root };
    return this.#hosts.use(
      "pieces",
      "",
      async (host) => host,
      (host) => {
        const settings = { ...task.settings, bytes: kernelBytesOnDisk(host) };
        return host.run(SWEEP_JOB, { ...task, settings, branch: { ...task.branch, shelf } }, true);
      },
    );
  }

  async #process(job: QueueJob): Promise<void> {
    const { redis, signal } = this.connection;
    let reply: PieceReply;
    try {
      reply = { outcome: await this.#advance(job) };
    } catch (error) {
      // A worker that is leaving says nothing, so the piece goes to another.
      if (signal.aborted) return new Promise(() => {});
      reply = replyFor(error instanceof TourcountError ? error : fault(`a piece failed: ${messageOf(error)}`));
    }
    await redis.set(replyKey(job.id), serialize(reply), "EX", KEEP_SECONDS);
  }

  async #poll(): Promise<void> {
    const { redis, signal } = this.connection;
    while (!signal.aborted) {
      await sleep(POLL_MS, undefined, { ref: false });
      const ids = [...this.#awaited.keys()];
      const replies = ids.length > 0 ? await redis.mgetBuffer(ids.map(replyKey)) : [];
      for (const [index, reply] of replies.entries()) {
        if (!reply) continue;
        this.#awaited.get(ids[index])?.(deserialize(reply));
        await redis.del(replyKey(ids[index]));
      }
    }
  }

  /** Has any worker advance a piece. It is withdrawn if the signal fires first. */
  async offer(task: SweepTask, signal: AbortSignal): Promise<PieceOutcome> {
    const jobId = randomUUID();
    const { fingerprint } = task.branch.shelf as FolderAddress;
    const data = {
      format: PIECE_FORMAT,
      version: TABLE_VERSION,
      fingerprint,
      task: serialize(task).toString("base64"),
    };
    const job = await this.#queue.add("piece", data, {
      jobId,
      removeOnComplete: true,
      removeOnFail: true,
      attempts: 3,
    });
    const replied = new Promise<PieceReply>((resolve) => this.#awaited.set(jobId, resolve));
    this.#polling ??= this.#poll().catch(this.connection.onError);
    try {
      // A signal of its own, so that hundreds of listeners do not gather on one.
      return outcomeOf(await Promise.race([replied, whenAborted(AbortSignal.any([signal]))]));
    } catch (error) {
      await briefly(job.remove());
      throw error;
    } finally {
      this.#awaited.delete(jobId);
    }
  }

  /** Frees the threads and their memory while there are no pieces. */
  async rest(): Promise<void> {
    if (!this.#hosts.busyWith && this.#awaited.size === 0) await this.#hosts.close();
  }

  async close(): Promise<void> {
    await Promise.all([briefly(Promise.all([this.#worker.close(true), this.#queue.close()])), this.#hosts.close()]);
  }
}

/** A host whose trunk's pieces go to whichever worker is free. */
export class SharingHost extends NodeHost {
  constructor(
    options: HostOptions & { signal: AbortSignal },
    readonly exchange: PieceExchange,
    readonly signal = options.signal,
  ) {
    super(options);
  }

  protected override get lanes(): number {
    return PIECES_IN_FLIGHT;
  }

  override async run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, isLarge: boolean): Promise<Outcome> {
    if (job.name !== SWEEP_JOB.name) return super.run(job, task, isLarge);
    return (await this.exchange.offer(task as SweepTask, this.signal)) as Outcome;
  }
}
