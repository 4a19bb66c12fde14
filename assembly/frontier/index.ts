// The frontier kernel. src/engine/frontier/kernel/kernel.ts is its one caller; docs/frontier.md gives the method and its sources.

import { transitions } from "./merge";

export { setVertexSlots } from "./block";
export { setLanes } from "./counts";
export { listPredecessors, lookAhead, pushCopy } from "./draw";
export { allowShortcuts } from "./edit";
export { meet, pushMeeting, pushRound } from "./meet";
export { allocate, failAllocation, isExhausted, popTo, reset, stackTop, zeroedBytes } from "./memory";
export { pushParcel, unpack } from "./parcel";
export { advanceBy, packedStates, sweepAndPack } from "./phase";
export { census, keepClass } from "./probe";
export { addCountOf, advance, pushEmptyState } from "./sweep";
export { openTotal } from "./total";
export { pushStep } from "./transition";
export { setTags } from "./weighted/entries";
export { leastWeight, setLeast } from "./weighted/least";
export { openSeam } from "./weighted/seam";

export function transitionCount(): f64 {
  return f64(transitions);
}
