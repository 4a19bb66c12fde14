// A connection to a queue's Redis, and the names that coordinators and workers agree on.
// BullMQ and ioredis are optional, so they are loaded here and nowhere else.

import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { badInput, messageOf, overLimit, systemCode, TourcountError } from "../../errors.js";

export const QUEUE_NAME = "tourcount";
export const JOB_FORMAT = "tourcount-job";
export const planKey = (fingerprint: string): string => `tourcount:plan:${fingerprint}`;
/** A hash from shard to entry, so a shard that runs twice is there once. */
export const countsKey = (fingerprint: string): string => `tourcount:counts:${fingerprint}`;

const CONNECT_MS = 4000;
const PING_MS = 1000;
/** Long enough for Redis to restart. */
const PINGS_UNTIL_LOST = 10;

export interface Link {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** The URL without its password. */
  address: string;
  /** Fires when the caller aborts, Redis is lost, or the work ends. */
  signal: AbortSignal;
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text is not repeated, since it may hold a password.
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol))
    throw badInput("--queue must be a URL such as redis://HOST:6379");
  return url;
}

async function loadPeers(): Promise<[Link["bullmq"], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!systemCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw badInput("--queue needs two more packages beside tourcount: npm install bullmq ioredis");
  }
}

export const whenAborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });

function firstAnswer(redis: Redis, signal: AbortSignal): Promise<unknown> {
  const refusal = new Promise((_, reject) => redis.once("error", reject));
  const silence = sleep(CONNECT_MS, undefined, { signal }).then(() => Promise.reject(new Error("no answer")));
  return Promise.race([redis.ping(), refusal, silence]);
}

/** Runs `work` with a connection that does not outlive it. `work` must end when the link's signal fires. */
export async function withLink<T>(
  text: string,
  callerSignal: AbortSignal | undefined,
  work: (link: Link) => Promise<T>,
): Promise<T> {
  const url = parseUrl(text);
  const address = `${url.protocol}//${url.host}`;
  const [bullmq, { Redis }] = await loadPeers();
  const ending = new AbortController();
  const signal = AbortSignal.any(callerSignal ? [callerSignal, ending.signal] : [ending.signal]);
  const redis = new Redis(text, { maxRetriesPerRequest: null, retryStrategy: () => 500, disconnectTimeout: 100 });
  // An outage is reported by the pings below.
  redis.on("error", () => {});
  const cause = (error: unknown): string =>
    systemCode(error) ??
    messageOf(error)
      .split(url.password || "\n")
      .join("...");

  let unanswered = 0;
  const watchdog = setInterval(() => {
    if (++unanswered > PINGS_UNTIL_LOST)
      ending.abort(overLimit(`lost Redis at ${address}: once it is back, the same command goes on`));
    redis.ping().then(
      () => (unanswered = 0),
      () => {},
    );
  }, PING_MS);
  try {
    await firstAnswer(redis, signal).catch((error) => {
      throw badInput(`cannot reach Redis at ${address} (${cause(error)}): check that it runs, and the URL`);
    });
    return await work({ bullmq, redis, address, signal });
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof TourcountError ? error : overLimit(`the queue at ${address} failed: ${cause(error)}`);
  } finally {
    clearInterval(watchdog);
    ending.abort();
    redis.disconnect();
  }
}
