// Sparse graphs, beside other people's programs. PEERS names a folder of them, and those that are absent are skipped.

import { duration, grouped } from "../src/render/figures.js";
import type { Edges } from "./graphs.js";
import { boardEdges, namedEdges, shuffledList } from "./graphs.js";
import { bareNode, geometricMean, ratio, sideBySide, table, tourcount, writePage } from "./measure.js";
import { type PeerName, peerOn } from "./programs.js";

const ROUNDS = 3;
const MOST_PEER_SECONDS = 120;
const LEAPERS = [
  ["3,4", "14x14"],
  ["2,3", "10x11"],
  ["1,4", "9x12"],
  ["2,3", "10x13"],
  ["2,3", "12x12"],
  ["5,6", "22x22"],
  ["6,7", "26x26"],
];

function race(peer: PeerName, flags: string, graphs: [name: string, Edges][]): string {
  const isPresent = Boolean(peerOn(peer, [], MOST_PEER_SECONDS));
  const races = graphs.map(([name, edges]) => {
    const input = shuffledList(edges);
    const [own] = sideBySide([tourcount(`count - --graph edges ${flags} --threads 1 --quiet`, input)], ROUNDS);
    const theirs = peerOn(peer, edges, MOST_PEER_SECONDS)?.();
    if (theirs?.stdout && theirs.stdout !== own.stdout) throw new Error(`${name}: ${peer} counts ${theirs.stdout}`);
    return { name, count: grouped(BigInt(own.stdout)), own: own.seconds, theirs: theirs?.seconds ?? 0 };
  });
  const mean = geometricMean(races.map(({ own, theirs }) => Math.min(theirs, MOST_PEER_SECONDS) / own));
  const comparison = (one: (typeof races)[number]): string[] => {
    if (!isPresent) return ["absent", ""];
    const seconds = one.theirs < Infinity ? one.theirs : MOST_PEER_SECONDS;
    return [duration(seconds), ratio(seconds / one.own)].map((cell) => (one.theirs < Infinity ? cell : `over ${cell}`));
  };
  return table(
    ["graph", "cycles", "tourcount", peer.toUpperCase(), "times as fast"],
    [
      ...races.map((one) => [one.name, one.count, duration(one.own), ...comparison(one)]),
      ["the geometric mean", "", "", "", isPresent ? ratio(mean) : ""],
    ],
  );
}

export function peers(): void {
  const [bare] = sideBySide([bareNode()], 21);
  writePage("peers", "Beside Knuth's programs", [
    `Shuffled lists of edges, on one thread, as whole processes. Ours is the median of ${ROUNDS} runs, of which Node's own start is ${duration(bare.seconds)}. A peer is run once, for ${MOST_PEER_SECONDS} s at most, and must agree. SSHAM's time depends a good deal on the shuffle.`,
    race(
      "ssham",
      "--closed",
      LEAPERS.map(([piece, board]) => [`leaper ${piece} on ${board}`, boardEdges(board, piece)]),
    ),
    "## Directed graphs",
    race(
      "ssdiham",
      "--closed --arcs",
      [8, 10].map((side) => [`whirling knight on ${side}x${side}`, namedEdges(`whirling:${side}`)]),
    ),
  ]);
}
