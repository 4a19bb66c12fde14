// The multi-path kernel. src/engine/multipath/kernel.ts is its one caller; docs/multipath.md gives the method.

export { seed } from "../random";
export { setRivals } from "./frame";
export { exchangeAddress, reserve } from "./graph";
export { dropFailingEdges, growOrder } from "./root";
export { arrange, begin, listBranches, nodeCount, probe, run, takeListed, totalAddress, treeCovered } from "./search";
