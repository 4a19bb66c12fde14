// Counts that take minutes: in memory, on disk and in shares.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes } from "../src/base/bytes.js";
import { range, sum } from "../src/base/lists.js";
import { duration } from "../src/render/figures.js";
import { counted, HEADER, METHOD } from "./counts.js";
import type { Run } from "./measure.js";
import { ratio, table, tourcount, writePage } from "./measure.js";

const SHARES = 16;

function withFolder<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "tourcount-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function onDisk(line: string, inMemory: Run, folder: string): string[] {
  const run = tourcount(`count ${line} --threads 2 --tables ${folder} --quiet`)();
  if (run.stdout !== inMemory.stdout) throw new Error(`${line}: on disk it counts ${run.stdout}`);
  const figures = [duration(run.seconds), formatBytes(run.bytes), ratio(run.seconds / inMemory.seconds)];
  return [`\`${line} --tables DIR\``, ...figures];
}

function shares(line: string, folder: string): string[] {
  const whole = tourcount(`count ${line} --threads 1 --quiet`)();
  const count = `count ${line} --threads 1 --tables ${folder}`;
  const prepared = tourcount(`${count} --prepare`)();
  const parts = range(SHARES).map((share) => tourcount(`${count} --shard ${share}/${SHARES}`)());
  const merged = tourcount("merge - --quiet", parts.map(({ stdout }) => stdout).join("\n"))();
  if (merged.stdout !== whole.stdout) throw new Error(`${line}: the shares add up to ${merged.stdout}`);
  const total = sum([prepared, ...parts, merged].map(({ cpuSeconds }) => cpuSeconds));
  const times = [whole.cpuSeconds, prepared.cpuSeconds, total].map(duration);
  return [`\`${line}\``, ...times, ratio(total / whole.cpuSeconds)];
}

export function long(): void {
  const [closed, open, ...others] = ["8x9 --closed", "8x8 --open", "8x8 --open --from a1", "8x10 --closed"].map(
    counted,
  );
  writePage("long", "Long counts", [
    METHOD,
    table(
      HEADER,
      [closed, open, ...others].map(({ cells }) => cells),
    ),
    "## On disk",
    table(
      ["`tourcount count`", "time", "memory", "over the time in memory"],
      [withFolder((folder) => onDisk("8x8 --open --memory 1G", open.run, folder))],
    ),
    "## In shares",
    `CPU time with \`--threads 1\`, of one run and of \`--prepare\`, ${SHARES} shares and \`merge\`, which all use one folder of tables.`,
    table(
      ["`tourcount count`", "one run", "`--prepare`", "all together", "ratio"],
      [withFolder((folder) => shares("8x9 --closed", folder))],
    ),
  ]);
}
