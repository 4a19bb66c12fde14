// Measures how the frontier engine's tables grow with the board, and carries that on by one more size.

import { formatBytes } from "../src/base/bytes.js";
import { everyShard, makePlan } from "../src/count/plan.js";
import { parseProblem } from "../src/count/problem.js";
import { runPlan } from "../src/count/run.js";
import { withNodeHost } from "../src/node/host/host.js";
import { compact } from "../src/render/figures.js";
import { table, writePage } from "./measure.js";

const FAMILIES = [
  { kind: "closed", boards: ["6x7", "7x8", "8x9"], next: "9x10" },
  { kind: "open", boards: ["6x6", "7x7", "8x8"], next: "9x9" },
  { kind: "closed", boards: ["6x6", "8x8"], next: "10x10" },
] as const;

interface Size {
  transitions: number;
  trunkBytes: number;
  cpuSeconds: number;
}

function measure(board: string, kind: "open" | "closed"): Promise<Size> {
  const before = process.cpuUsage();
  return withNodeHost({}, async (host) => {
    const plan = await makePlan(parseProblem({ board, kind }), { engine: "frontier" }, host);
    await runPlan({ plan, host }, everyShard(plan), {});
    const { user, system } = process.cpuUsage(before);
    return { ...host.usage, cpuSeconds: (user + system) / 1e6 };
  });
}

/** The next term if the last ratio holds. */
const nextOf = (terms: number[]): number => terms[terms.length - 1] ** 2 / terms[terms.length - 2];

export async function growth(): Promise<void> {
  const rows: string[][] = [];
  const row = (name: string, { transitions, trunkBytes, cpuSeconds }: Size): string[] => [
    name,
    compact(transitions),
    formatBytes(trunkBytes),
    compact(Number((cpuSeconds / 3600).toPrecision(2))),
  ];
  for (const { kind, boards, next } of FAMILIES) {
    const sizes: Size[] = [];
    for (const board of boards) sizes.push(await measure(board, kind));
    const last = sizes[sizes.length - 1];
    const transitions = nextOf(sizes.map((size) => size.transitions));
    const projected = {
      transitions,
      trunkBytes: nextOf(sizes.map((size) => size.trunkBytes)),
      cpuSeconds: (transitions * last.cpuSeconds) / last.transitions,
    };
    rows.push(
      ...sizes.map((size, index) => row(`${kind} ${boards[index]}`, size)),
      row(`**${kind} ${next}, projected**`, projected),
    );
  }
  writePage("growth", "How the tables grow", [
    "A transition is one state taken through one step, and the trunk is the table that all shards share. A projection repeats the last ratio of its family, at the last board's time for a transition. [The frontier page](../docs/frontier.md#what-the-next-boards-would-take) says how far to trust it.",
    table(["count", "transitions", "trunk", "core-hours"], rows),
  ]);
}
