export { countTours } from "./count/count.js";
export { countRange } from "./count/sequence.js";
