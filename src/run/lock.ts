// Keeps a journal to one run. The usual lock files wait for a dead owner to time out; this one knows at once
// when the owner was on the same machine. Two runs that do slip through only repeat work: entries are facts.

import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { badInput, quote, systemCode } from "../errors.js";
import { parseObject } from "./record.js";

const HEARTBEAT_MS = 10_000;
const STALE_MS = 60_000;

/** Undefined if the process has ended. On Linux it also tells a process from a later one with its id. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") return process.kill(pid, 0) && "unknown";
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? undefined : fields[18];
  } catch (error) {
    return systemCode(error) === "EPERM" ? "unknown" : undefined;
  }
}

function liveOwner(lock: string): string | undefined {
  const status = statSync(lock, { throwIfNoEntry: false });
  const { host, pid, birth } = (status && parseObject(readFileSync(lock, "utf8"))) ?? {};
  if (!status || typeof pid !== "number") return undefined;
  const isLive = host === hostname() ? birthOf(pid) === birth : Date.now() - status.mtimeMs < STALE_MS;
  return isLive ? `process ${pid} on ${quote(host)}` : undefined;
}

/** Returns the function that unlocks. */
export function lockFile(path: string, name: string): () => void {
  const lock = `${path}.lock`;
  const claim = JSON.stringify({ host: hostname(), pid: process.pid, birth: birthOf(process.pid) });
  try {
    writeFileSync(lock, claim, { flag: "wx" });
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
    const owner = liveOwner(lock);
    if (owner) throw badInput(`${name} is in use by ${owner}: wait for that run, or name another file`);
    writeFileSync(lock, claim);
  }
  const heartbeat = setInterval(() => {
    try {
      utimesSync(lock, new Date(), new Date());
    } catch {
      // Losing the lock is no reason to lose the count.
    }
  }, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(lock, { force: true });
  };
}
