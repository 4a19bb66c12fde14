// Cycles of graphs, beside other people's programs. PEERS names a folder of them, and those that are absent are skipped.

import { largest, smallest } from "../src/base/lists.js";
import { duration } from "../src/render/figures.js";
import { boardEdges, type Edges, namedEdges, shuffledList } from "./graphs.js";
import {
  bareNode,
  beside,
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
import { type PeerName, peerOn } from "./programs.js";

const MOST_SECONDS = 60;

type Case = [name: string, Edges];

const onBoard = (piece: string, board: string): Case => [
  `${/\d/.test(piece) ? `(${piece}) leaper` : piece} on ${board}`,
  boardEdges(board, piece),
];
const grid = (side: number): Case => [`${side}x${side} grid`, boardEdges(`${side}x${side}`, "wazir")];

const PEERS: [peer: PeerName, suits: string, flags: string, cases: () => Case[]][] = [
  [
    "SSHAM",
    "Knuth's search for the cycles of sparse graphs",
    "--closed",
    () =>
      ["1,2 6x7", "3,4 14x14", "2,3 10x11", "1,4 9x12", "2,3 10x13", "2,3 12x12", "5,6 22x22", "6,7 26x26"].map(
        (line) => onBoard(line.split(" ")[0], line.split(" ")[1]),
      ),
  ],
  [
    "SSDIHAM",
    "Knuth's search for the cycles of directed graphs",
    "--closed --arcs",
    () => [8, 10].map((side) => [`whirling knight on ${side}x${side}`, namedEdges(`whirling:${side}`)]),
  ],
  [
    "DYNADIHAM",
    "Knuth's sweep of directed graphs",
    "--closed --arcs",
    () =>
      ["6,6", "8,6", "8,8"].map((size) => [
        `knight and wazir in turn on ${size.replace(",", "x")}`,
        namedEdges(`knight-and-wazir:${size}`),
      ]),
  ],
  [
    "TdZdd",
    "a library that sweeps any graph",
    "--closed",
    () => [onBoard("knight", "6x6"), onBoard("knight", "8x6"), onBoard("king", "8x8"), grid(10), grid(14)],
  ],
  ["GGCount", "a sweep of square grids alone", "--closed", () => [10, 14, 16, 18].map(grid)],
];

function race(peer: PeerName, flags: string, [name, edges]: Case): { cells: string[]; times: number } {
  const ours = tourcount(`count - --graph edges ${flags} --threads 1 --quiet`, shuffledList(edges));
  const [own, theirs] = timed([ours, peerOn(peer, edges, MOST_SECONDS)]) as Run[];
  if (theirs.stdout && theirs.stdout !== own.stdout) throw new Error(`${name}: ${peer} counts ${theirs.stdout}`);
  const [cells, times] = beside(own, theirs, MOST_SECONDS);
  return { cells: [name, duration(own.seconds), peer, ...cells], times };
}

export function peers(): void {
  const present = PEERS.filter(([peer]) => peerOn(peer, [], MOST_SECONDS));
  const races = present.map(([peer, , flags, cases]) => cases().map((own) => race(peer, flags, own)));
  const summary = present.map(([peer, suits], index) => {
    const times = races[index].map((own) => own.times);
    return [peer, suits, String(times.length), ...[geometricMean, smallest, largest].map((of) => ratio(of(times)))];
  });
  writePage("peers", "Beside other programs", [
    `Every program counts the Hamiltonian cycles of a graph on one thread, and the counts must agree. ${TIMED_METHOD} Our times include the ${duration(sideBySide([bareNode()], 21)[0].seconds)} that Node takes to start, which is why we lose the smallest counts.`,
    `tourcount, SSHAM and SSDIHAM get the edges in a shuffled order, on which the time of the last two depends a good deal. TdZdd and DYNADIHAM sweep in the order that they are given, so they get the board's own, by its shorter rows. A peer is stopped after ${MOST_SECONDS} s, and is then taken to have needed just that.`,
    "Each ratio says how many times as fast tourcount is, so we lose where it is below 1.",
    table(["peer", "what it is", "graphs", "geometric mean", "our worst", "our best"], summary),
    table(
      ["graph", "tourcount", "peer", "its time", "times as fast"],
      races.flat().map(({ cells }) => cells),
    ),
  ]);
}
