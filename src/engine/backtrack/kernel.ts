// The one typed boundary to the backtracking kernel: pointers, signed results and traps stay in here.

import { overLimit } from "../../base/errors.js";
import { lazy, range } from "../../base/lists.js";
import { type Adjacency, twoColouring } from "../../graph/graph.js";
import { type Build, instantiate, newMemory } from "../../host/wasm.js";
import type { Workspace } from "../../host/workspace.js";
import { RULES, type Rule, ruleBits } from "./rules.js";

export const MOST_VERTICES = 64;

/** 2^16 entries are 1 MB. A larger memo saves nodes, but loses more to cache misses. */
const MEMO_BITS = 16;

const STOP = { outOfNodes: 1, overflow: 2, listFull: 3 };
const LAST_EPOCH = 2 ** 26 - 1;
const NO_LIMIT = 2 ** 63;

interface Exports {
  memory: WebAssembly.Memory;
  NODES_BY_REST: WebAssembly.Global;
  CUTS: WebAssembly.Global;
  TOURS: WebAssembly.Global;
  setMoves(vertex: number, moves: bigint): void;
  resizeMemo(bits: number): void;
  setEpoch(epoch: number): void;
  forgetSteps(): void;
  allowStep(left: number, squares: bigint): void;
  addToSequence(square: bigint): void;
  search(rules: number, at: number, unvisited: bigint, ends: bigint, colour: bigint, limit: number): bigint;
  nodeCount(): number;
  stopReason(): number;
  startProbe(seed: number): void;
  setListing(on: boolean): void;
  listedCount(): number;
}

/** The vertices that each step of a path may be, and vertices that it meets in this order. */
export interface Steps {
  allowed: number[][];
  sequence: number[];
}

/** A graph, and the vertices where its paths may finish. */
export interface PathProblem {
  neighbours: Adjacency;
  ends: readonly number[];
  steps?: Steps;
}

export interface Statistics {
  /** Indexed by the number of squares not yet visited. */
  nodesByRest: number[];
  cuts: Record<Rule, number>;
}

const word = new DataView(new ArrayBuffer(8));

/** Arithmetic on bigints would take longer than the search of a small graph. */
function bitboard(vertices: readonly number[]): bigint {
  let [low, high] = [0, 0];
  for (const vertex of vertices)
    if (vertex < 32) low |= 1 << vertex;
    else high |= 1 << vertex;
  word.setInt32(0, high);
  word.setInt32(4, low);
  return word.getBigUint64(0);
}

function oneColourOf(neighbours: Adjacency): bigint {
  const colours = twoColouring(neighbours);
  return colours ? bitboard(range(neighbours.length).filter((vertex) => colours[vertex] === 0)) : 0n;
}

export class BacktrackKernel {
  readonly #wasm: Exports;
  #epoch = LAST_EPOCH;
  #paths: PathProblem | undefined;
  #vertices = 0n;
  #ends = 0n;
  #colour = (): bigint => 0n;
  /** The caller's name for the current paths, by which it can tell whether to enter it again. */
  problemId: string | undefined;

  constructor(build: Build) {
    this.#wasm = instantiate<Exports>("backtrack", build, newMemory());
  }

  /** Sets the graph to search, and forgets the memo. */
  enter(paths: PathProblem, problemId?: string): void {
    this.problemId = problemId;
    if (++this.#epoch > LAST_EPOCH) {
      this.#wasm.resizeMemo(MEMO_BITS);
      this.#epoch = 1;
    }
    this.#wasm.setEpoch(this.#epoch);
    this.#ends = bitboard(paths.ends);
    if (paths.neighbours !== this.#paths?.neighbours) this.#load(paths.neighbours);
    this.#wasm.forgetSteps();
    for (const [index, vertices] of paths.steps?.allowed.toReversed().entries() ?? [])
      this.#wasm.allowStep(index + 1, bitboard(vertices));
    for (const vertex of paths.steps?.sequence.toReversed() ?? []) this.#wasm.addToSequence(bitboard([vertex]));
    this.#paths = paths;
  }

  #load(neighbours: Adjacency): void {
    for (let vertex = 0; vertex < neighbours.length; vertex++)
      this.#wasm.setMoves(vertex, bitboard(neighbours[vertex]));
    this.#colour = lazy(() => oneColourOf(neighbours));
    this.#vertices = (1n << BigInt(neighbours.length)) - 1n;
  }

  #search(rules: readonly Rule[], path: readonly number[], nodeLimit: number): () => bigint | undefined {
    const unvisited = this.#vertices ^ bitboard(path);
    const [bits, colour] = [ruleBits(rules), rules.includes("parity") ? this.#colour() : 0n];
    return () => {
      try {
        const at = path[path.length - 1];
        return BigInt.asUintN(64, this.#wasm.search(bits, at, unvisited, this.#ends, colour, nodeLimit));
      } catch (error) {
        const reason = this.#wasm.stopReason();
        if (reason === STOP.outOfNodes || reason === STOP.listFull) return undefined;
        throw reason === STOP.overflow ? overLimit('a shard has over 2^64 tours: use `engine: "frontier"`') : error;
      }
    };
  }

  /** The completions of a path, or undefined if that takes more than `nodeLimit` nodes. */
  count(rules: readonly Rule[], path: readonly number[], nodeLimit = NO_LIMIT): bigint | undefined {
    return this.#search(rules, path, Math.min(nodeLimit, NO_LIMIT))();
  }

  /** The nodes of the last search. */
  get nodes(): number {
    return this.#wasm.nodeCount();
  }

  /** Checked build: adds `probes` random descents to the statistics, each an estimate of the whole tree. */
  probe(rules: readonly Rule[], path: readonly number[], probes: number): void {
    // A probe's subtree counts are partial, and must not be remembered.
    const withoutMemo = rules.filter((rule) => rule !== "memo");
    const descend = this.#search(withoutMemo, path, NO_LIMIT);
    try {
      for (let seed = 1; seed <= probes; seed++) {
        this.#wasm.startProbe(seed);
        descend();
      }
    } finally {
      this.#wasm.startProbe(0);
    }
  }

  /** Checked build: what was tallied since the last call. */
  takeStatistics(): Statistics {
    const take = (address: WebAssembly.Global, length: number): number[] => {
      const view = new Float64Array(this.#wasm.memory.buffer, address.value, length);
      const values = Array.from(view);
      view.fill(0);
      return values;
    };
    const cuts = take(this.#wasm.CUTS, RULES.length).map((count, bit) => [RULES[bit], count]);
    return { nodesByRest: take(this.#wasm.NODES_BY_REST, MOST_VERTICES), cuts: Object.fromEntries(cuts) };
  }

  /** Checked build: the first few hundred completions of a path in ascending order, end to end, and whether those are all. */
  list(rules: readonly Rule[], path: readonly number[]): { tours: Uint16Array; isComplete: boolean } {
    this.#wasm.setListing(true);
    try {
      // A memo knows how many tours lie ahead, but not which.
      const withoutMemo = rules.filter((rule) => rule !== "memo");
      const isComplete = this.count(withoutMemo, path) !== undefined;
      const order = (this.#paths as PathProblem).neighbours.length;
      const tours = new Uint16Array(this.#wasm.listedCount() * order);
      const backwards = new Uint8Array(this.#wasm.memory.buffer, this.#wasm.TOURS.value);
      for (let at = 0, row = order - 1; at < tours.length; row += 64)
        for (let step = 0; step < order; step++) tours[at++] = step < path.length ? path[step] : backwards[row - step];
      return { tours, isComplete };
    } finally {
      this.#wasm.setListing(false);
    }
  }
}

/** A thread's kernel. Its state is only good until the next `await` or `yield`. */
export const backtrackKernel = (workspace: Workspace, build: Build): BacktrackKernel =>
  workspace.shared(`backtrack ${build}`, () => new BacktrackKernel(build));
