// Other people's programs, from the folder that PEERS names. Each counts the cycles of a graph.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { adjacencyOf, type Edge } from "../src/graph/graph.js";
import { type Edges, orderedList, shuffledList } from "./graphs.js";
import { type Command, execute, pathOf } from "./measure.js";

export type PeerName = "SSHAM" | "SSDIHAM" | "DYNADIHAM" | "TdZdd" | "GGCount";

/** Line i of its file lists the neighbours of vertex i, from 1. It reports on its standard error. */
function tdzdd(program: string, edges: Edges, mostSeconds: number): Command {
  const file = pathOf("build/tdzdd.txt");
  const lists = adjacencyOf(new Set(edges.flat()).size, edges as Edge[]);
  writeFileSync(file, lists.map((own) => `${own.map((vertex) => vertex + 1).join(" ")}\n`).join(""));
  return () => {
    const run = execute("sh", ["-c", '"$0" -t cycle -hamilton -count "$1" 2>&1', program, file], "", mostSeconds);
    return { ...run, stdout: [...run.stdout.matchAll(/#solution = (\d+)$/gm)].at(-1)?.[1] ?? "" };
  };
}

/** It takes square grids alone, by the number of cells along a side. */
function ggcount(program: string, edges: Edges, mostSeconds: number): Command {
  const side = Math.sqrt(new Set(edges.flat()).size);
  return () => {
    const run = execute(program, ["-c", "-h", String(side - 1)], "", mostSeconds);
    return { ...run, stdout: /(\d+)\s*$/.exec(run.stdout)?.[1] ?? "" };
  };
}

const FILES: Partial<Record<PeerName, string>> = { TdZdd: "ddpaths", GGCount: "ggcount_single" };

/** Undefined if it is absent. */
export function peerOn(name: PeerName, edges: Edges, mostSeconds: number): Command | undefined {
  const program = join(process.env.PEERS ?? "", FILES[name] ?? name.toLowerCase());
  if (!process.env.PEERS || !existsSync(program)) return undefined;
  if (name === "TdZdd") return tdzdd(program, edges, mostSeconds);
  if (name === "GGCount") return ggcount(program, edges, mostSeconds);
  const input = (name === "DYNADIHAM" ? orderedList : shuffledList)(edges);
  return () => execute(program, [], input, mostSeconds);
}
