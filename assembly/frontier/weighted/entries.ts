// In a count by weight, every block is sparse, and has an entry for each rank and tag that occur together.
//
//   entry  | tag: u64 | count: u32 |       in the place of a count
//   tag    | weight | limb | labels |      from the lowest bit; the host chooses the widths
//
// A count is below 2^24, and is worth 2^24 for each limb, so a large one takes several entries. Weight and limb together
// are the entry's index: when two entries are joined, their indices add. A label is what a path end remembers of its edge.

import { Block, HEADER, hash, rankBytesFor } from "../block";
import { DIGIT_BITS } from "../counts";
import { clear, SPILL, Stack } from "../memory";

export const ENTRY: usize = 12;

export let isWeighted = false;
/** Whether a state keeps only its least weight. */
export let keepsLeast = false;
export let weightMask: u64 = 0;
export let indexMask: u64 = 0;
/** The bits of a tag that tell two entries of one rank apart. */
let keyMask: u64 = 0;

/** With no index bits, tours are not weighed. */
export function setTags(weightBits: u64, indexBits: u64, isLeast: bool): void {
  isWeighted = indexBits > 0;
  keepsLeast = isLeast;
  weightMask = (u64(1) << weightBits) - 1;
  indexMask = (u64(1) << indexBits) - 1;
  keyMask = isLeast ? ~weightMask : u64.MAX_VALUE;
}

/** An entry on its way into a block. */
@unmanaged
class Item {
  tag: u64;
  rank: u64;
  count: u32;
  padding: u32;
}

const ITEM: usize = offsetof<Item>();

let block = changetype<Block>(0);
let items: usize = 0;
let itemsEnd: usize = 0;
let cells: usize = 0;
let cellBits: u32 = 0;

function carry(item: Item): void {
  item.count -= 1 << DIGIT_BITS;
  Gathering.add(item.rank, item.tag + weightMask + 1, 1);
}

/** Builds a block at the top of the stack, adding up the entries that are alike. They keep the order in which they first came. */
export class Gathering {
  /** A carry follows a sum, so the block has no more entries than come in. */
  static open(profile: u64, k: i32, incoming: u32): void {
    block = Block.at(Stack.room(HEADER + u64(incoming) * (8 + ENTRY + ITEM + 16) + 4 * SPILL));
    block.open(profile, k, rankBytesFor(k), ENTRY >> 2);
    block.most = 0;
    items = itemsEnd = block.ranks + ((incoming * (8 + ENTRY) + 7) & ~7);
    cells = items + (incoming + 1) * ITEM;
    cellBits = 33 - clz(incoming | 1);
    clear(cells, usize(4) << cellBits);
  }

  /** Whether an entry is new cannot be predicted, so an empty cell stands for a new item with no count. */
  @inline static add(rank: u64, tag: u64, count: u32): void {
    const fresh = changetype<Item>(itemsEnd);
    const mask = keyMask;
    const index = cells;
    fresh.tag = tag;
    fresh.rank = rank;
    fresh.count = 0;
    let cell = hash(rotl<u64>(tag & mask, 23) + ((tag & mask) >> 29) + rank * 0x2545f491, 64 - cellBits);
    let item = select(load<Item>(index + cell * 4), fresh, load<usize>(index + cell * 4));
    while (((item.tag ^ tag) & mask) | (item.rank ^ rank)) {
      cell = (cell + 1) & ((1 << cellBits) - 1);
      item = select(load<Item>(index + cell * 4), fresh, load<usize>(index + cell * 4));
    }
    store<Item>(index + cell * 4, item);
    itemsEnd += u32(item === fresh) * ITEM;
    // The tags differ at most in their weights, and only where the least is kept.
    const known = item.tag;
    const sum = select(item.count, 0, known <= tag) + select(count, 0, tag <= known);
    item.tag = min(known, tag);
    item.count = sum;
    if (sum >> DIGIT_BITS) carry(item);
  }

  /** The block is dropped if it is empty. */
  static close(): void {
    const own = block;
    own.size = (itemsEnd - items) / ITEM;
    for (let at = items, index: u32 = 0, entry = own.counts; at < itemsEnd; at += ITEM, entry += ENTRY, index++) {
      const item = changetype<Item>(at);
      own.setRank(index, item.rank);
      store<u64>(entry, item.tag);
      store<u32>(entry, item.count, 8);
    }
    if (own.size) Stack.top = own.seal();
  }
}
