// The backtracking kernel. src/engine/backtrack/kernel.ts is its one caller.

export { setMoves } from "./bitboard";
export { resizeMemo, setEpoch } from "./memo";
export { CUTS, listedCount, NODES_BY_REST, setListing, startProbe, TOURS } from "./observe";
export { nodeCount, search, stopReason } from "./search";
export { addToSequence, allowStep, forgetSteps } from "./steps";
