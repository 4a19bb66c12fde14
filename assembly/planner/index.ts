// The planner's kernel: forecasts of tables, and annealing by them. No count depends on it.
// src/engine/frontier/plan/forecast.ts and anneal.ts are its callers.

export { anneal, offer, openSketch, retiredAt } from "./anneal";
export { begin, decide, logChoices, openGraph, setEnd, tableKey } from "./forecast";
export { guess, setFills, setPrices } from "./guess";
export { forgetPrices, setImages, setMould } from "./sketch";
