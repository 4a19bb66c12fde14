// Edits of dense lists, which have a count for every rank. The ranks with one leading pair stand together, so an edit
// of many ends is an edit of fewer for each such part, down to parts that fit the nearest cache and have a lookup table.

import { addInOrder, gather, gatherSums, scatter } from "./add";
import { ADD, changesLead, Edit, MOVE, narrow, pairings, restA, restB, restKind, shifted, TIE } from "./pairing";
import { preimagesOf } from "./preimages";

const PART_ENDS = 10;

/** Adds a list of k ends, after an edit, to another. */
export function addEdited(kind: i32, k: i32, a: i32, b: i32, to: usize, from: usize, countBytes: usize): void {
  const ranks = u32(pairings(k));
  if (a === b) {
    if (kind === MOVE) addInOrder(to, from, ranks * (countBytes >> 2));
  } else if (kind === ADD) {
    if (a === 0) addInOrder(to + (b - 1) * ranks * countBytes, from, ranks * (countBytes >> 2));
    else if (k < PART_ENDS) scatter<u16>(to, from, Edit.table(ADD, k, a, b), ranks, countBytes);
    else addByParts(kind, k, a, b, to, from, countBytes);
  } else if (k > PART_ENDS) {
    addByParts(kind, k, a, b, to, from, countBytes);
  } else if (kind === TIE) {
    gatherSums(k - 2, to, from, preimagesOf(k, a, b), u32(pairings(k - 2)), countBytes);
  } else {
    gather(to, from, Edit.table(MOVE, k, b, a), ranks, countBytes);
  }
}

function addByParts(kind: i32, k: i32, a: i32, b: i32, to: usize, from: usize, countBytes: usize): void {
  const partBytes = u32(pairings(k - 2)) * countBytes;
  for (let mate = 1, part: usize = 0; mate < k; mate++, part += partBytes) {
    if (changesLead(kind, a, b)) {
      // The leading pair is a path that is added to the others, or taken from among them.
      const far = a + b;
      const farMate = shifted(mate, 0, far);
      if (a === 0) addEdited(ADD, k - 2, min(far, farMate), max(far, farMate), to, from + part, countBytes);
      else addWithout(k - 2, min(far, farMate), max(far, farMate), to + part, from, countBytes);
    } else {
      const base = u32(narrow(kind, k, a, b, mate)) * countBytes;
      addEdited(restKind, k - 2, restA, restB, to + base, from + part, countBytes);
    }
  }
}

/** Adds to a list of k ends the counts of those pairings of two more that have a path from a to b. */
function addWithout(k: i32, a: i32, b: i32, to: usize, from: usize, countBytes: usize): void {
  const ranks = u32(pairings(k));
  if (a === 0) {
    addInOrder(to, from + (b - 1) * ranks * countBytes, ranks * (countBytes >> 2));
  } else if (k < PART_ENDS) {
    gather(to, from, Edit.table(ADD, k, a, b), ranks, countBytes);
  } else {
    for (let mate = 1, part = to; mate < k; mate++, part += u32(pairings(k - 2)) * countBytes) {
      const base = u32(narrow(ADD, k, a, b, mate)) * countBytes;
      addWithout(k - 2, restA, restB, part, from + base, countBytes);
    }
  }
}
