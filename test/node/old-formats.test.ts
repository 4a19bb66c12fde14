// Files that release 2.0.0 wrote. Each must give what a new count gives.

import { copyFileSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countRange, countShard, countTours, mergeShards } from "../../src/index.js";
import { fixture, scratch } from "../processes.js";

const answerIn = ({ seconds, threads, nodes, engine, ...answer }) => answer;

test.each([
  ["by-start", { board: "5x7", kind: "open", byStart: true }],
  ["by-start-apart", { board: "5x5", kind: "open", byStart: true }],
  ["by-edge", { board: "6x6", kind: "closed", byEdge: true }],
  ["distinct", { board: "6x6", kind: "closed", distinct: true, piece: "wazir" }],
  ["distinct-torus", { board: "3x6", kind: "closed", distinct: true, topology: "torus" }],
  ["clues", { board: "5x5", kind: "open", clues: "c3=7,b1=2", strict: true }],
  ["multipath", { board: "5x6", kind: "open", strict: true }],
])("format 2, %s: shards merge, a journal is finished, and a lost share is counted again", async (name, options) => {
  const expected = answerIn(await countTours(options));
  const [shards, checkpoint] = [fixture(`format-2/${name}-shards.jsonl`), scratch()("journal")];
  expect(answerIn(await mergeShards({ files: [shards] }))).toEqual(expected);

  copyFileSync(fixture(`format-2/${name}-journal.jsonl`), checkpoint);
  for (const _ of ["finishes", "is read whole"]) {
    const notes = [];
    expect(answerIn(await countTours({ ...options, checkpoint, onNote: (note) => notes.push(note) }))).toEqual(
      expected,
    );
    expect(notes).toEqual([expect.stringMatching(/^Resuming/)]);
  }

  const kept = readFileSync(shards, "utf8").split("\n")[1];
  const again = await countShard({ ...options, plan: shards, shard: "0/2" });
  expect(answerIn(await mergeShards({ shards: [again, kept] }))).toEqual(expected);
});

test("format 2: the journal of a range is finished", async () => {
  const options = { board: "3x10..16", kind: "closed", checkpoint: scratch()("journal") };
  copyFileSync(fixture("format-2/range-journal.jsonl"), options.checkpoint);
  expect((await countRange(options)).map(({ count }) => count)).toEqual([16n, 0n, 176n, 0n, 1536n, 0n, 15424n]);
});
