// What a probe needs: to thin a table by chance, and to size it up.

import { Block } from "./block";
import { clear, Stack } from "./memory";

const CENSUS_BYTES: usize = 36 * 8;

function statesIn(table: usize): u64 {
  let states: u64 = 0;
  for (let at = table; at < Stack.top; at = Block.at(at).next) states += Block.at(at).size;
  return states;
}

/**
 * Keeps the blocks that agree in `slots` with the state that is `fraction` of the way through the table.
 * Returns how many states each that is left stands for.
 */
export function keepClass(table: usize, slots: u64, fraction: f64): f64 {
  const before = statesIn(table);
  if (!before) return 0;
  let chosen = Block.at(table);
  for (let rest = u64(fraction * f64(before)); rest >= u64(chosen.size); chosen = Block.at(chosen.next))
    rest -= chosen.size;
  const degrees = chosen.profile & slots;
  let out = table;
  for (let at = table, next = table; at < Stack.top; at = next) {
    next = Block.at(at).next;
    if ((Block.at(at).profile & slots) !== degrees) continue;
    for (let word = at; word < next; word += 8, out += 8) store<u64>(out, load<u64>(word));
  }
  Stack.top = out;
  return f64(before) / f64(statesIn(table));
}

/** Returns the address of some f64s: the blocks, the states, and for each number of pairs of ends, the counts in dense blocks and in sparse. */
export function census(table: usize): usize {
  const tallies = Stack.room(CENSUS_BYTES);
  clear(tallies, CENSUS_BYTES);
  for (let at = table; at < tallies; at = Block.at(at).next) {
    const block = Block.at(at);
    const tally = tallies + 16 + u32(block.endCount) * 8 + select(0, 8, block.isDense);
    store<f64>(tally, load<f64>(tally) + block.length);
    store<f64>(tallies, load<f64>(tallies) + 1);
    store<f64>(tallies, load<f64>(tallies, 8) + block.size, 8);
  }
  return tallies;
}
