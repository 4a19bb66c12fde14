// What a probe needs: to thin a table by chance, and to size it up.

import { Block } from "./block";
import { clear, Stack } from "./memory";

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

/** Returns the address of 20 u32s: the states with 0 to 16 pairs of ends, and then the blocks. */
export function census(table: usize): usize {
  const tallies = Stack.room(80);
  clear(tallies, 80);
  for (let at = table; at < tallies; at = Block.at(at).next) {
    const tally = tallies + (Block.at(at).endCount >> 1) * 4;
    store<u32>(tally, load<u32>(tally) + Block.at(at).size);
    store<u32>(tallies, load<u32>(tallies, 68) + 1, 68);
  }
  return tallies;
}
