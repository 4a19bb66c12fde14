// A connection to a queue's Redis, and the names that coordinators and workers agree on.
// BullMQ and ioredis are optional, so they are loaded here and nowhere else.

import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { badInput, fault, messageOf, systemCode, TourcountError } from "../../base/errors.js";
import { eitherSignal } from "../../base/events.js";
import { importPackage } from "../host/packages.js";

export const QUEUE_NAME = "tourcount";
export const JOB_FORMAT = "tourcount-job";
/** A worker takes jobs of its own version alone, so one with a known fault never counts for a later coordinator. */
export const JOB_VERSION = 3;
export const planKey = (fingerprint: string): string => `tourcount:plan:${fingerprint}`;
/** A hash from shard to entry, so a shard that runs twice is there once. */
export const countsKey = (fingerprint: string): string => `tourcount:counts:${fingerprint}`;
/** Exists while a coordinator waits for the run. Without it, workers drop the run's jobs. */
export const leaseKey = (fingerprint: string): string => `tourcount:lease:${fingerprint}`;
/** Why a worker lately handed one of the run's jobs back. */
export const refusalKey = (fingerprint: string): string => `tourcount:refusal:${fingerprint}`;

const CONNECT_MS = 4000;
const CLOSE_MS = 500;
const PING_MS = 1000;
/** Long enough for Redis to restart. */
const PINGS_UNTIL_LOST = 10;

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** The URL without its password. */
  address: string;
  /** Fires when the caller aborts, Redis is lost, or the work ends. */
  signal: AbortSignal;
  /** Ends the connection if the error is Redis refusing a command for good, which no retry would mend. */
  onError(error: unknown): void;
}

/** The text is never repeated, since it may hold a password. */
function parseUrl(text: string): { address: string; href: string; password?: string } {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol))
    throw badInput("`queue` must be a URL such as redis://HOST:6379");
  if (!/^\/?\d*$/.test(url.pathname))
    throw badInput("`queue` must end in a database's number, if anything, as in redis://HOST:6379/2");
  const unescaped = (part: string): string | undefined => {
    try {
      return decodeURIComponent(part) || undefined;
    } catch {
      throw badInput("`queue` has a faulty escape in its user or password: write % as %25");
    }
  };
  const [, password] = [url.username, url.password].map(unescaped);
  // ioredis turns TLS on only for a scheme in lower case, which is how `href` has it.
  return { address: `${url.protocol}//${url.host}`, href: url.href, password };
}

async function loadPeers(): Promise<[Connection["bullmq"], typeof Redis]> {
  const [bullmq, ioredis] = await Promise.all([
    importPackage<Connection["bullmq"]>("bullmq"),
    importPackage<{ Redis: typeof Redis }>("ioredis"),
  ]);
  if (!bullmq || !ioredis)
    throw badInput("`queue` needs two more packages beside tourcount: npm install bullmq ioredis");
  return [bullmq, ioredis.Redis];
}

/** Redis starts each refusal with a code. These pass by themselves. */
const PASSING_CODES = ["LOADING", "BUSY", "TRYAGAIN", "MASTERDOWN", "NOSCRIPT", "UNBLOCKED"];

const isLastingRefusal = (error: unknown): boolean =>
  error instanceof Error && error.name === "ReplyError" && !PASSING_CODES.includes(error.message.split(" ")[0]);

/** Tidying up must not keep a process from ending, whatever state Redis is in. */
export const briefly = (tidying: Promise<unknown>): Promise<unknown> =>
  Promise.race([tidying.catch(() => {}), sleep(CLOSE_MS, undefined, { ref: false })]);

function firstAnswer(redis: Redis, signal: AbortSignal): Promise<unknown> {
  const refusal = new Promise((_, reject) => redis.once("error", reject));
  const silence = sleep(CONNECT_MS, undefined, { signal }).then(() => Promise.reject(new Error("no answer")));
  return Promise.race([redis.ping(), refusal, silence]);
}

/** Runs `work` with a connection that does not outlive it. `work` must end when the connection's signal fires. */
export async function withConnection<T>(
  text: string,
  callerSignal: AbortSignal | undefined,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const { address, href, password } = parseUrl(text);
  const [bullmq, Redis] = await loadPeers();
  const ending = new AbortController();
  const signal = eitherSignal(callerSignal, ending.signal);
  const redis = new Redis(href, { maxRetriesPerRequest: null, retryStrategy: () => 500, disconnectTimeout: 100 });
  // An outage is reported by the pings below.
  redis.on("error", () => {});
  const cause = (error: unknown): string =>
    systemCode(error) ??
    messageOf(error)
      .split(password ?? "\n")
      .join("...");
  const onError = (error: unknown): void => {
    if (!isLastingRefusal(error)) return;
    ending.abort(badInput(`Redis at ${address} refuses (${cause(error)}): see "A queue" in docs/long-counts.md`));
  };

  let unanswered = 0;
  const watchdog = setInterval(() => {
    if (++unanswered > PINGS_UNTIL_LOST)
      ending.abort(fault(`lost Redis at ${address}: once it is back, the same command goes on`));
    redis.ping().then(
      () => (unanswered = 0),
      () => {},
    );
  }, PING_MS);
  try {
    await firstAnswer(redis, signal).catch((error) => {
      throw badInput(`cannot reach Redis at ${address} (${cause(error)}): check that it runs, and the URL`);
    });
    return await work({ bullmq, redis, address, signal, onError });
  } catch (error) {
    onError(error);
    signal.throwIfAborted();
    throw error instanceof TourcountError ? error : fault(`the queue at ${address} failed: ${cause(error)}`);
  } finally {
    clearInterval(watchdog);
    ending.abort();
    redis.disconnect();
  }
}
