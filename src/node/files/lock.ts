// Keeps a file to one run. The usual lock files wait for a dead owner to time out; this one knows at once
// when the owner was on the same machine. Two runs that do slip through only repeat work.

import { closeSync, fsyncSync, lstatSync, openSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { badInput, quote, systemCode } from "../../base/errors.js";
import { unlessGone } from "./files.js";
import { parseObject } from "./record.js";

const HEARTBEAT_MS = 10_000;
const STALE_MS = 60_000;
const MOST_CLAIM_BYTES = 1000;
const UNKNOWN = "unknown";
const DEAD = "dead";

/** Undefined if the process has ended. On Linux it also tells a process from a later one with its id. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") return process.kill(pid, 0) && UNKNOWN;
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? undefined : fields[18];
  } catch (error) {
    return systemCode(error) === "EPERM" ? UNKNOWN : undefined;
  }
}

/** What stands in the way of a lock: a live owner, or a file that tourcount did not write. */
export type Holder = { owner: string } | { isForeign: true };

function holderOf(lock: string): Holder | typeof DEAD {
  const status = lstatSync(lock);
  const mayBeClaim = status.isFile() && status.size < MOST_CLAIM_BYTES;
  const { host, pid, birth } = (mayBeClaim && parseObject(readFileSync(lock, "utf8"))) || {};
  if (typeof pid !== "number" || typeof host !== "string" || typeof birth !== "string") return { isForeign: true };
  const isFresh = Date.now() - status.mtimeMs < STALE_MS;
  // Where a process cannot be told from a later one with its id, it must keep its lock fresh too.
  const isLive = host === hostname() ? birthOf(pid) === birth && (birth !== UNKNOWN || isFresh) : isFresh;
  return isLive ? { owner: `process ${pid} on ${quote(host)}` } : DEAD;
}

/** False if the file exists. A claim is whole and on disk, or not there at all. */
function claim(lock: string, text: string): boolean {
  let descriptor: number;
  try {
    descriptor = openSync(lock, "wx");
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw error;
  }
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
    return true;
  } catch (error) {
    rmSync(lock, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Takes the lock file and returns the function that unlocks, or says who holds it. */
export function tryLock(lock: string): (() => void) | Holder {
  const text = JSON.stringify({ host: hostname(), pid: process.pid, birth: birthOf(process.pid) ?? UNKNOWN });
  while (!claim(lock, text)) {
    // A lock that has gone meanwhile may be another's by now, so only one that was seen to be dead is removed.
    const holder = unlessGone(() => holderOf(lock));
    if (holder === DEAD) unlessGone(() => rmSync(lock));
    else if (holder) return holder;
  }
  const quietly = (action: () => void): void => {
    try {
      action();
    } catch {
      // Losing the lock is no reason to lose the count.
    }
  };
  const heartbeat = setInterval(() => quietly(() => utimesSync(lock, new Date(), new Date())), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    quietly(() => readFileSync(lock, "utf8") === text && rmSync(lock));
  };
}

/** Locks a journal, or refuses. Its lock is `PATH.lock`, or where that is someone else's file, `PATH.tourcount-lock`. */
export function lockFile(path: string, name: string): () => void {
  for (const lock of [`${path}.lock`, `${path}.tourcount-lock`]) {
    const taken = tryLock(lock);
    if (typeof taken === "function") return taken;
    if ("owner" in taken) {
      throw badInput(`${name} is in use by ${taken.owner}: wait for that run, or if it is gone, delete ${quote(lock)}`);
    }
  }
  throw badInput(`${name} cannot be locked, as ${quote(`${path}.tourcount-lock`)} is in the way: name another file`);
}
