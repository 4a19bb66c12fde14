// Counts the paths that start at one square, visit a set of squares, and finish in a set of ends.
// A cycle is such a path that finishes beside its start. docs/pruning.md says why no rule loses a tour.
//
// A square's ways are its usable edges, plus one if the path may end on it; it needs two. The spare ways
// of all squares are held in three bit planes, so that any set of squares loses a way in six operations.
//   tight   squares with no way to spare: both their edges are forced
//   half    other squares with one forced edge
//   full    other squares with two forced edges: their other edges are dead

import { first, isOnePiece, lowest, movesFrom, only, several, withoutFirst } from "./bitboard";
import { Memo } from "./memo";
import { OBSERVED, observeBranches, observeCut, observeNode, observeTour } from "./observe";
import { isNumbered, Steps } from "./steps";

// In the order of RULES in src/engine/backtrack/rules.ts.
const DEGREE: u32 = 1;
const FORCED: u32 = 2;
const PARITY: u32 = 4;
const CONNECTIVITY: u32 = 8;
const MEMO: u32 = 16;

/** With fewer squares left, searching again is cheaper than remembering. */
const MEMO_FROM: u64 = 12;
const MOST_SPARE: u64 = 7;

/** The forced edges of each tight or full square. An entry is only read below the node that wrote it. */
const FORCED_MOVES = memory.data(64 * 8, 8);

/** Why the last search trapped. */
enum Stop {
  None,
  OutOfNodes,
  Overflow,
  ListFull,
}

let rules: u32 = 0;
/** The squares whose ways are counted: those with few enough for three planes, if any rule asks. */
let watched: u64 = 0;
/** The end, when only one is permitted from the start. Ending there counts as one of its forced edges. */
let pinned: u64 = 0;
let nodes: u64 = 0;
let nodeLimit: u64 = 0;
let stop = Stop.None;

function halt(reason: Stop): void {
  stop = reason;
  unreachable();
}

function cut(rule: u32): u64 {
  if (OBSERVED) observeCut(rule, 1);
  return 0;
}

function waysRule(): u32 {
  return rules & DEGREE ? DEGREE : FORCED;
}

function extend(
  at: u32,
  unvisited: u64,
  ends: u64,
  ones: u64,
  twos: u64,
  fours: u64,
  tight: u64,
  half: u64,
  full: u64,
): u64 {
  let options: u64;
  while (true) {
    nodes++;
    if (OBSERVED) observeNode(at, unvisited);
    if (!unvisited) {
      if (!(ends & only(at))) return 0;
      if (OBSERVED && !observeTour()) halt(Stop.ListFull);
      return 1;
    }
    ends &= unvisited;
    if (!ends && watched) return cut(waysRule());

    // Follow the consequences of each square that has just become tight.
    while (true) {
      const fresh = ~(ones | twos | fours | tight | full) & unvisited & watched;
      if (!fresh) break;
      let losers: u64 = 0;
      let rule = waysRule();
      if (fresh & ends && several(ends)) {
        losers = ends ^ lowest(fresh & ends);
        ends ^= losers;
      } else if (rules & FORCED) {
        const square = first(fresh);
        const forced = movesFrom(square) & (unvisited | only(at)) & ~full;
        store<u64>(square * 8, forced, FORCED_MOVES);
        tight |= only(square);
        const touched = forced & unvisited & ~tight;
        let filled = touched & half;
        half |= touched;
        if (!filled) continue;
        rule = FORCED;
        ends &= ~filled | pinned;
        if (!ends) return cut(FORCED);
        do {
          // The second of two filled squares settles the first one's losses early.
          if (losers & ~(ones | twos | fours)) return cut(FORCED);
          ones ^= losers;
          twos ^= losers & ones;
          fours ^= losers & ones & twos;
          const moves = movesFrom(first(filled));
          store<u64>(first(filled) * 8, moves & tight, FORCED_MOVES);
          full |= lowest(filled);
          losers = moves & unvisited & watched & ~(tight | full);
          filled = withoutFirst(filled);
        } while (filled);
      } else {
        tight |= fresh;
        continue;
      }
      losers &= watched;
      if (losers & ~(ones | twos | fours)) return cut(rule);
      ones ^= losers;
      twos ^= losers & ones;
      fours ^= losers & ones & twos;
    }

    const settled = rules & FORCED && (tight | full) & only(at);
    options = (settled ? load<u64>(at * 8, FORCED_MOVES) : movesFrom(at) & ~full) & unvisited;
    if (!options) return 0;
    // Every option that is not taken loses the way from here, which a tight one cannot afford.
    ones ^= options;
    twos ^= options & ones;
    fours ^= options & ones & twos;
    const urgent = options & tight;
    if (isNumbered) {
      options &= Steps.allowed(unvisited);
      if (!options || urgent & ~options) return 0;
    }
    if (urgent) {
      if (several(urgent)) return cut(waysRule());
      if (OBSERVED) observeCut(waysRule(), popcnt(options) - 1);
      options = urgent;
    } else if (several(options)) {
      break;
    }
    at = first(options);
    unvisited ^= options;
  }

  if (nodes > nodeLimit) halt(Stop.OutOfNodes);
  if (rules & CONNECTIVITY && !isOnePiece(unvisited)) return cut(CONNECTIVITY);
  let entry: usize = 0;
  if (rules & MEMO && popcnt(unvisited) >= MEMO_FROM) {
    entry = Memo.entryFor(at, unvisited);
    if (Memo.holds(entry, at, unvisited)) return cut(MEMO) + Memo.count(entry);
  }

  if (OBSERVED) options = observeBranches(options);
  let total: u64 = 0;
  do {
    const part = extend(first(options), unvisited ^ lowest(options), ends, ones, twos, fours, tight, half, full);
    total += part;
    if (total < part) halt(Stop.Overflow);
    options = withoutFirst(options);
  } while (options);
  if (entry) Memo.keep(entry, at, unvisited, total);
  return total;
}

/** `colour` is one side of the graph's two-colouring, or empty if it has none. Traps after `limit` nodes. */
export function search(ruleSet: u32, at: u32, unvisited: u64, ends: u64, colour: u64, limit: f64): u64 {
  rules = ruleSet;
  nodes = 0;
  nodeLimit = u64(limit);
  stop = Stop.None;

  if (rules & PARITY && colour && unvisited) {
    const own = colour & only(at) ? colour : ~colour;
    const surplus = popcnt(unvisited & ~own) - popcnt(unvisited & own);
    if (surplus > 1) return cut(PARITY);
    const wrong = ends & unvisited & (surplus ? own : ~own);
    if (OBSERVED) observeCut(PARITY, popcnt(wrong));
    ends ^= wrong;
    if (!(ends & unvisited)) return 0;
  }

  let ones: u64 = 0;
  let twos: u64 = 0;
  let fours: u64 = 0;
  watched = 0;
  for (let rest = rules & (DEGREE | FORCED) ? unvisited : 0; rest; rest = withoutFirst(rest)) {
    const square = first(rest);
    const ways = popcnt(movesFrom(square) & (unvisited | only(at))) + ((ends >> square) & 1);
    if (ways < 2) return cut(waysRule());
    const spare = ways - 2;
    if (spare > MOST_SPARE) continue;
    watched |= only(square);
    ones |= (spare & 1) << square;
    twos |= ((spare >> 1) & 1) << square;
    fours |= (spare >> 2) << square;
  }
  pinned = several(ends & unvisited) ? 0 : ends & unvisited;
  return extend(at, unvisited, ends, ones, twos, fours, 0, pinned, 0);
}

export function nodeCount(): f64 {
  return f64(nodes);
}

export function stopReason(): i32 {
  return stop;
}
