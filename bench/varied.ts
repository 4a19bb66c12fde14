// Counts of every kind, beside the last release. RELEASE names a built checkout of that.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatBytes } from "../src/base/bytes.js";
import { duration } from "../src/render/figures.js";
import type { Edges } from "./graphs.js";
import { boardEdges, namedEdges, orderedList, shuffledList } from "./graphs.js";
import {
  bareNode,
  beside,
  execute,
  geometricMean,
  type Run,
  ratio,
  sideBySide,
  TIMED_METHOD,
  table,
  timed,
  tourcount,
  writePage,
} from "./measure.js";

const MOST_SECONDS = 240;

interface Case {
  name: string;
  line: string;
  input?: string;
}

const board = (line: string): Case => ({ name: `\`${line}\``, line });

const graph = (name: string, edges: Edges, flags: string, list = shuffledList): Case => ({
  name,
  line: `- --graph edges ${flags}`,
  input: list(edges),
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
    graph("the knight and wazir on 8x8", namedEdges("knight-and-wazir:8,8"), ARCS, orderedList),
    graph("the same on 6x12, shuffled", namedEdges("knight-and-wazir:6,12"), ARCS),
    graph("the whirling knight on 10x10, shuffled", namedEdges("whirling:10"), ARCS),
  ],
  strips: () => ["6x80 --closed", "7x40 --closed", "6x30 --open"].map((line) => board(line)),
  "large sweeps": () => [
    ...["8x10 --closed", "8x8 --open", "8x8 --open --from d4", "8x8 --closed --through d4,e6"].map((own) => board(own)),
    board("10x10 --closed --piece giraffe"),
    graph("square sums to 63, shuffled", namedEdges("square-sums:63"), "--open --undirected"),
  ],
  "small graphs": () => [
    graph("the king on 8x8, shuffled", boardEdges("8x8", "king"), "--closed"),
    graph("the 14x14 grid, shuffled", boardEdges("14x14", "wazir"), "--closed"),
    board("10x10 --closed --piece zebra"),
  ],
  "the smallest": () => [board("5x5 --open"), board("6x6 --closed")],
  streams: () => [
    ...stream("the connected cubic graphs on 18 vertices", "--closed", "-c", "-d3", "-D3", "18"),
    ...stream("the connected graphs on 8 vertices", "--open", "-c", "8"),
  ],
};

function raced({ name, line, input }: Case, released: string): { cells: string[]; times: number } {
  const commands = [undefined, released].map((program) =>
    tourcount(`count ${line} --threads 2 --quiet`, input, MOST_SECONDS, program),
  );
  const [own, release] = timed(commands) as Run[];
  if (!own.stdout || (release.stdout && release.stdout !== own.stdout)) throw new Error(`${name}: the counts differ`);
  const [cells, times] = beside(own, release, MOST_SECONDS);
  const memories = [own, release].map(({ bytes }) => (bytes ? formatBytes(bytes) : ""));
  return { cells: [name, duration(own.seconds), ...cells, ...memories], times };
}

export function varied(): void {
  const released = join(process.env.RELEASE ?? "", "dist/cli.js");
  if (!process.env.RELEASE || !existsSync(released)) throw new Error("RELEASE must name a built checkout of a release");
  const kinds = Object.entries(KINDS).map(([kind, cases]) => ({
    kind,
    races: cases().map((own) => raced(own, released)),
  }));
  const meanOf = (races: { times: number }[]): string => ratio(geometricMean(races.map(({ times }) => times)));
  const all = kinds.flatMap(({ races }) => races);
  writePage("varied", "Counts of every kind", [
    `This page compares tourcount with its release ${tourcount("--version", "", undefined, released)().stdout}, each on two threads. [Another page](peers.md) compares it with other programs. ${TIMED_METHOD} The counts must agree. Node alone starts in ${duration(sideBySide([bareNode()], 21)[0].seconds)}.`,
    table(
      ["kind of count", "times as fast, as a geometric mean"],
      [...kinds.map(({ kind, races }) => [kind, meanOf(races)]), ["all", meanOf(all)]],
    ),
    table(
      ["count", "time", "the release's time", "times as fast", "memory", "the release's memory"],
      all.map(({ cells }) => cells),
    ),
  ]);
}
