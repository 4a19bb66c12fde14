// Every constant of the model of size and cost. Costs are microseconds of a nominal core, never of the clock,
// so that every machine plans alike. No count depends on any of them.

/**
 * Nanoseconds and packed bytes for a block, and for each count in a dense block or a sparse one, by its pairs of ends.
 * Past the last, the ratio goes on. They are rounded from a fit of the times of 188 layouts of 30 boards and graphs
 * to their forecasts, which ranked the layouts of one problem within a fifth or so. Those past 12 ends are guesses.
 */
export const BLOCK = { work: 140, join: 40, bytes: 7 };
export const DENSE = {
  work: [0.7, 0.7, 0.7, 0.7, 0.7, 0.8, 1.2, 1.6, 2],
  join: [0, 1, 1, 2, 3, 4, 5, 6, 8],
  bytes: 0.25,
};
export const SPARSE = {
  work: [6, 6, 6, 6, 6, 6, 6, 8, 20, 30],
  join: [0, 1, 1, 2, 6, 12, 22, 60, 150, 500],
  bytes: 3,
};
/** Counts of more bits than this take whole registers, and each adds so many nanoseconds to a state. */
export const LONG_COUNTS = { bits: 24, bitsARegister: 96, work: 4 };
/** A block is dense if it has more than about this share of its ranks. */
export const DENSE_FILL = 1 / 6;
/** What tallies multiply each by: so much, and so much more for each four lanes. Round figures, not fitted. */
export const LANES = { states: [0.5, 2], bytes: [0.5, 1.6], work: [1, 0.6], join: [2, 0.5] };
/** A stored table is packed between phases, and one within a thread is not. */
export const STORE_SURCHARGE = 1.3;
/** A step that decides one link, over one that retires a vertex and makes as large a table. */
export const LONE_STEP = 0.45;
/** To unpack a table, over the work of making it. */
export const READING = 1.4;
/** What is left of a round's work, and of its table, if that is folded. */
export const FOLDED = { work: 0.7, bytes: 0.55 };
/** What a slice costs however small it is: to sweep it on in the store, and to give it to a kernel. */
export const [SWEEP_OVERHEAD, TASK_OVERHEAD] = [4000, 300];

// The rest are round figures, kept for as long as `npm run bench -- planner` finds no better layout among the rivals.

/** The forecast: the share of a frontier's profiles that are reached. In a bipartite graph the colours must balance. */
export const FILL = { bipartite: 1 / 4, other: 2 / 3 };
/** How far the forecasts of rival layouts may be out, one against the other, as a logarithm. */
export const FORECAST_ERROR = 0.4;

/** Symmetries help only late in a sweep, so they divide its cost by this power of their number. */
export const SYMMETRY_POWER = 0.8;
/** The chance that two degrees are equal. */
export const TIE_CHANCE = 0.45;
/**
 * The part of a table that can still reach each degree at one vertex: once that has settled, with one link to go,
 * with more, and before its half reaches it. A path end makes for larger blocks.
 */
export const DEGREE_SHARES = [
  [0.23, 0.6, 0.23],
  [0.25, 0.78, 0.68],
  [0.35, 0.85, 1],
  [1, 1, 1],
];
/** At the same stages, if the vertex is fixed: how many slices hold each state, and the part of the table that a typical one holds. */
export const REPEATS = [1, 1.7, 2.2, 2.8];
export const SLICE_SHARES = [0.42, 0.7, 0.85, 1];
export const SETTLED = 0;

// For estimates, from the trunks and shards of closed 8x9, 7x30, open 7x9, the king on 12x12 and the giraffe on 10x10.

/** The factor by which the time of a microsecond of estimated cost varies. */
export const PRICE_ERROR = 2;
/** A kernel's peak over the packed size of its shard's part of the trunk, and its size with no table. */
export const KERNEL_BYTES_A_PACKED_BYTE = 8;
export const IDLE_KERNEL_BYTES = 8 * 2 ** 20;

/**
 * A count by weight. A state's entries are bounded by a power of its ways, and by the spread of its scores, in standard
 * deviations, times its sets of labels. The last figures are for each entry. They are round ones, from the knight on 7x8 and 8x8.
 */
export const WEIGHED = {
  wayPower: 0.8,
  spread: 2,
  wedgeVariance: 0.08,
  labelPower: 0.45,
  mostLabelBits: 10,
  states: 4,
  bytes: 7,
  labelledBytes: 12,
  work: 20,
  labelledWork: 32,
  join: 1.5,
  joinPower: 1.5,
};
