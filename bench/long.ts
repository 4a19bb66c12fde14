// Counts that take minutes: with room to spare, in little memory, and in shares.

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

function inLittleMemory(
  line: string,
  memory: string,
  roomy = tourcount(`count ${line} --threads 2 --quiet`)(),
): string[] {
  const run = tourcount(`count ${line} --threads 2 --memory ${memory} --quiet`)();
  if (run.stdout !== roomy.stdout) throw new Error(`${line}: in ${memory} it counts ${run.stdout}`);
  return [
    `\`${line}\``,
    formatBytes(roomy.bytes),
    memory,
    formatBytes(run.bytes),
    ratio(run.cpuSeconds / roomy.cpuSeconds),
  ];
}

function shares(line: string, whole: Run, count: number, folder?: string): string[] {
  const command = `count ${line} --threads 2 ${folder ? `--tables ${folder}` : "--memory 1G"}`;
  const parts = range(count).map((share) => tourcount(`${command} --shard ${share}/${count}`)());
  const merged = tourcount("merge - --quiet", parts.map(({ stdout }) => stdout).join("\n"))();
  if (merged.stdout !== whole.stdout) throw new Error(`${line}: the shares add up to ${merged.stdout}`);
  const total = sum([...parts, merged].map(({ cpuSeconds }) => cpuSeconds));
  return [`\`${line}\``, String(count), folder ? "yes" : "no", duration(total), ratio(total / whole.cpuSeconds)];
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
    "## In little memory",
    "The last column is the CPU time in little memory, divided by that with all the memory that the count wants. Only the last row writes temporary files, because on a long board the trunk does not get smaller if it stops sooner.",
    table(
      ["`tourcount count`", "memory that it takes", "`--memory`", "memory then", "CPU time then"],
      [
        inLittleMemory("8x8 --open", "512M", open.run),
        inLittleMemory("8x8 --open --by-start", "2G"),
        inLittleMemory("9x10 --closed", "4G"),
        inLittleMemory("7x16 --closed", "128M"),
      ],
    ),
    "## On many machines",
    "This compares the CPU time of all the shares and of `merge` with that of one run. Without a folder of tables, each share has 1 GB.",
    table(
      ["`tourcount count`", "shares", "one folder", "all together", "over one run"],
      [
        shares("8x9 --closed", closed.run, 4),
        shares("8x9 --closed", closed.run, SHARES),
        withFolder((folder) => shares("8x9 --closed", closed.run, SHARES, folder)),
      ],
    ),
  ]);
}
