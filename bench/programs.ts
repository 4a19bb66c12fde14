// Other people's programs, from the folder that PEERS names. Each counts the cycles of a graph.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { adjacencyOf, type Edge } from "../src/graph/graph.js";
import { type Edges, orderedList, shuffledList } from "./graphs.js";
import { type Command, execute, pathOf } from "./measure.js";

export type PeerName = "ssham" | "ssdiham" | "dynadiham" | "tdzdd";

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

/** Undefined if it is absent. */
export function peerOn(name: PeerName, edges: Edges, mostSeconds: number): Command | undefined {
  const program = join(process.env.PEERS ?? "", name === "tdzdd" ? "ddpaths" : name);
  if (!process.env.PEERS || !existsSync(program)) return undefined;
  if (name === "tdzdd") return tdzdd(program, edges, mostSeconds);
  const input = (name === "dynadiham" ? orderedList : shuffledList)(edges);
  return () => execute(program, [], input, mostSeconds);
}
