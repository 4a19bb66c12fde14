// The frontier kernel. src/count/frontier/kernel.ts is its one caller; docs/frontier.md gives the method.

import { transitions } from "./merge";

export { setVertexSlots } from "./block";
export { allowContraction } from "./join";
export { meet } from "./meet";
export { allocate, failAllocation, isExhausted, popTo, reset, stackTop } from "./memory";
export { allowDense } from "./merge";
export { advance, harvest, pushEmptyState, pushParcel, turnAndFilter } from "./sweep";
export { openTotal } from "./total";

export function transitionCount(): f64 {
  return f64(transitions);
}
