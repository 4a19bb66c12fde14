// How a count would spread over more cores than this machine has. Its tasks are run one at a time and timed,
// and each is taken to end when it would on the first free core. What the calling thread does is not spread.

import { leastBy, range, smallest } from "../src/base/lists.js";
import type { BufferStore } from "../src/host/buffer-store.js";
import type { Job } from "../src/host/host.js";
import { LocalHost } from "../src/host/local-host.js";
import type { BufferKind } from "../src/host/segments.js";
import { parseProblem } from "../src/problem/problem.js";
import { duration } from "../src/render/figures.js";
import type { CountOptions } from "../src/run/count.js";
import { everyShard, makePlan } from "../src/run/plan.js";
import { runPlan } from "../src/run/run.js";
import { optionsIn, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";

const CORES = [8, 64];
/** What a machine of 64 cores usually has. The pretended threads share one kernel, so only the buffer must fit this machine. */
const [BYTES, BUFFER_BYTES] = [128 * 2 ** 30, 14 * 2 ** 30];
const ROUNDS = 3;

const PROBLEMS = [
  "9x10 --closed",
  "8x10 --closed",
  "8x8 --open",
  "8x8 --open --from d4",
  "7x40 --closed",
  "6x7 --open --engine backtrack",
];

class PretendHost extends LocalHost {
  /** In milliseconds of pretended time: now, and when each core is next free. */
  clock = 0;
  readonly #freeAt: number[];
  /** The calling thread's own work, and the threads'. */
  serial = 0;
  spread = 0;
  #mark = performance.now();
  #pending: { end: number; resolve(): void }[] = [];

  constructor(threads: number) {
    super({ threads, memory: BYTES, workBytes: BYTES }, {});
    this.#freeAt = range(threads).fill(0);
  }

  protected override get bufferKind(): BufferKind {
    return SharedArrayBuffer;
  }

  override openBuffer(bytes: number): BufferStore {
    return super.openBuffer(Math.min(bytes, BUFFER_BYTES));
  }

  catchUp(): void {
    const now = performance.now();
    this.serial += now - this.#mark;
    this.clock += now - this.#mark;
    this.#mark = now;
  }

  #endNextTask(): void {
    const next = leastBy(this.#pending, ({ end }) => end);
    this.catchUp();
    this.#pending = this.#pending.filter((own) => own !== next);
    this.clock = Math.max(this.clock, next.end);
    next.resolve();
    if (this.#pending.length > 0) setImmediate(() => this.#endNextTask());
  }

  override async run<Task, Outcome>(job: Job<Task, Outcome>, task: Task, cost: number): Promise<Outcome> {
    if (cost === 0) return job.perform(task, this);
    const sent = structuredClone(task);
    this.catchUp();
    const outcome = job.perform(sent, this);
    const taken = performance.now() - this.#mark;
    this.#mark += taken;
    this.spread += taken;
    const core = this.#freeAt.indexOf(smallest(this.#freeAt));
    const end = Math.max(this.clock, this.#freeAt[core]) + taken;
    this.#freeAt[core] = end;
    if (this.#pending.length === 0) setImmediate(() => this.#endNextTask());
    await new Promise<void>((resolve) => this.#pending.push({ end, resolve }));
    return outcome;
  }
}

async function pretended(line: string, cores: number): Promise<PretendHost> {
  const options: CountOptions = optionsIn(line);
  const host = new PretendHost(cores);
  await host.serve(async () => {
    const plan = await makePlan(parseProblem(options), options, host);
    await runPlan({ plan, host }, everyShard(plan), {});
    host.catchUp();
  });
  return host;
}

function withTwoThreads(line: string): string[] {
  const [one, two] = sideBySide(
    [1, 2].map((threads) => tourcount(`count ${line} --threads ${threads}`)),
    ROUNDS,
  );
  return [`\`${line}\``, duration(one.seconds), duration(two.seconds), ratio(one.seconds / two.seconds)];
}

export async function cores(): Promise<void> {
  const rows: string[][] = [];
  for (const line of PROBLEMS) {
    const hosts: PretendHost[] = [];
    for (const count of [1, ...CORES]) hosts.push(await pretended(line, count));
    const [alone, ...others] = hosts.map(({ clock }) => clock / 1000);
    const { serial, spread } = hosts[hosts.length - 1];
    const spreads = others.map((seconds) => `${duration(seconds)} (${ratio(alone / seconds)})`);
    rows.push([`\`${line}\``, duration(alone), ...spreads, duration(serial / 1000), duration(spread / 1000)]);
  }
  const real = [
    ...PROBLEMS.filter((line) => !line.startsWith("9x10")),
    "6x8 --closed --engine backtrack --pruning degree,forced",
  ].map(withTwoThreads);
  writePage("cores", "More cores", [
    `## Two threads, measured\n\nTimes are of whole processes: the median of ${ROUNDS} runs, which take turns.`,
    table(["`tourcount count`", "one thread", "two threads", "times as fast"], real),
    "## Many threads, projected",
    "These are estimates. Each count is cut up as it would be for that many cores, with 128 GB in all, of which 14 GB are for the tables that the threads share. Its tasks are timed one by one, and placed on the first free core. That leaves out the start of the threads, the memory bandwidth that they would share, and the memos that backtracking would keep apart.",
    table(
      [
        "`tourcount count`",
        "one core",
        ...CORES.map((count) => `${count} cores`),
        "serial work then",
        "other work then",
      ],
      rows,
    ),
  ]);
}
