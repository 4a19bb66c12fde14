// Counts of every kind, beside the last release and the fastest peer. RELEASE names a built checkout of a release,
// and PEERS a folder of other people's programs. Whatever is absent is skipped.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatBytes } from "../src/base/bytes.js";
import { duration } from "../src/render/figures.js";
import type { Edges } from "./graphs.js";
import { boardEdges, namedEdges, orderedList, shuffledList } from "./graphs.js";
import type { Command, Run } from "./measure.js";
import { bareNode, execute, geometricMean, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";
import { type PeerName, peerOn } from "./programs.js";

const MOST_SECONDS = 240;
/** A count that is quicker than this is run so many times, and any other once. */
const [BRIEF_SECONDS, ROUNDS] = [5, 5];

interface Case {
  name: string;
  line: string;
  input?: string;
  peer?: [PeerName, Edges];
}

const board = (line: string, peer?: Case["peer"]): Case => ({ name: `\`${line}\``, line, peer });

const graph = (name: string, edges: Edges, flags: string, peer?: PeerName, list = shuffledList): Case => ({
  name,
  line: `- --graph edges ${flags}`,
  input: list(edges),
  peer: peer && [peer, edges],
});

function stream(name: string, flags: string, ...args: string[]): Case[] {
  const { stdout } = execute("nauty-geng", ["-q", ...args], "", MOST_SECONDS);
  return stdout ? [{ name, line: `- --graph graph6 ${flags}`, input: `${stdout}\n` }] : [];
}

const ARCS = "--closed --arcs";

const KINDS: Record<string, () => Case[]> = {
  clues: () => [
    board("8x8 --open --clues a8=1,b8=4,c8=9,d8=16,e8=25,f8=36,g8=49,h8=64"),
    board("7x7 --open --clues a1=1,g7=13,d4=25,a7=37,g1=49"),
  ],
  "directed graphs": () => [
    graph("the knight and wazir on 8x8", namedEdges("knight-and-wazir:8,8"), ARCS, "dynadiham", orderedList),
    graph("the same on 6x12, shuffled", namedEdges("knight-and-wazir:6,12"), ARCS),
    graph("the whirling knight on 10x10, shuffled", namedEdges("whirling:10"), ARCS, "ssdiham"),
  ],
  strips: () => ["6x80 --closed", "7x40 --closed", "6x30 --open"].map((line) => board(line)),
  "large sweeps": () => [
    ...["8x10 --closed", "8x8 --open", "8x8 --open --from d4", "8x8 --closed --through d4,e6"].map((own) => board(own)),
    board("10x10 --closed --piece giraffe"),
    graph("square sums to 63, shuffled", namedEdges("square-sums:63"), "--open --undirected"),
  ],
  "small graphs": () => [
    graph("the king on 8x8, shuffled", boardEdges("8x8", "king"), "--closed", "tdzdd"),
    graph("the 14x14 grid, shuffled", boardEdges("14x14", "wazir"), "--closed", "tdzdd"),
    board("10x10 --closed --piece zebra", ["ssham", boardEdges("10x10", "zebra")]),
  ],
  "the smallest": () => [board("5x5 --open"), board("6x6 --closed")],
  streams: () => [
    ...stream("the connected cubic graphs on 18 vertices", "--closed", "-c", "-d3", "-D3", "18"),
    ...stream("the connected graphs on 8 vertices", "--open", "-c", "8"),
  ],
};

/** Each command's median run. One that is absent has none. */
function timed(commands: (Command | undefined)[]): (Run | undefined)[] {
  const first = commands.map((command) => command?.());
  const brief = commands.filter((_, index) => (first[index]?.seconds ?? Infinity) < BRIEF_SECONDS) as Command[];
  const medians = sideBySide(brief, ROUNDS);
  return commands.map((command, index) => medians[brief.indexOf(command as Command)] ?? first[index]);
}

/** How many times as long another run took, with its time. One that was stopped took at least so long. */
function beside(own: Run, other: Run | undefined): [cells: string[], times?: number] {
  if (!other) return [["", ""]];
  const seconds = Math.min(other.seconds, MOST_SECONDS);
  const cells = [duration(seconds), ratio(seconds / own.seconds)];
  return [cells.map((cell) => (other.stdout ? cell : `over ${cell}`)), seconds / own.seconds];
}

function raced({ name, line, input, peer }: Case): { cells: string[]; times?: number; peerCells?: string[] } {
  const program = join(process.env.RELEASE ?? "", "dist/cli.js");
  const count = (threads: number, own?: string): Command =>
    tourcount(`count ${line} --threads ${threads} --quiet`, input, MOST_SECONDS, own);
  const rival = peer && peerOn(...peer, MOST_SECONDS);
  const released = process.env.RELEASE && existsSync(program) ? count(2, program) : undefined;
  const [own, release, alone, theirs] = timed([count(2), released, rival && count(1), rival]) as [Run, ...Run[]];
  if (!own.stdout || [release, alone, theirs].some((run) => run?.stdout && run.stdout !== own.stdout))
    throw new Error(`${name}: the counts differ`);
  const [cells, times] = beside(own, release);
  const memories = [own, release].map((run) => (run?.bytes ? formatBytes(run.bytes) : ""));
  return {
    cells: [name, duration(own.seconds), ...cells, ...memories],
    times,
    peerCells: theirs && [name, duration(alone.seconds), String(peer?.[0]), ...beside(alone, theirs)[0]],
  };
}

export function varied(): void {
  const kinds = Object.entries(KINDS).map(([kind, cases]) => ({ kind, races: cases().map(raced) }));
  const meanOf = (races: { times?: number }[]): string =>
    races[0]?.times ? ratio(geometricMean(races.map(({ times = 1 }) => times))) : "";
  const all = kinds.flatMap(({ races }) => races);
  writePage("varied", "Counts of every kind", [
    `Times are of whole processes, which take turns: the median of ${ROUNDS} runs, or one run if it takes over ${BRIEF_SECONDS} s. All counts must agree. Node alone starts in ${duration(sideBySide([bareNode()], 21)[0].seconds)}.`,
    "## Beside the last release",
    "Both have two threads. Each mean is geometric.",
    table(
      ["kind of count", "times as fast, in the mean"],
      [...kinds.map(({ kind, races }) => [kind, meanOf(races)]), ["all", meanOf(all)]],
    ),
    table(
      ["count", "time", "the release's", "times as fast", "memory", "the release's"],
      all.map(({ cells }) => cells),
    ),
    "## Beside peers",
    "Both have one thread. TdZdd and DYNADIHAM sweep in the order that they are given, so they get the board's own.",
    table(
      ["count", "time", "peer", "its time", "times as fast"],
      all.flatMap(({ peerCells }) => (peerCells ? [peerCells] : [])),
    ),
  ]);
}
