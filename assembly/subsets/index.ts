// Counts the paths of a dense graph by Held and Karp's table over subsets, from both ends to the middle.
//
// A layer has a row for each subset of one size, in colexicographic order. A row has a u32 for each member: the paths
// that cover the subset and end there. Subsets have 13 members at most, and 12! fits.

const MOST_VERTICES = 25;
const ROW: usize = 128;
/** For each vertex, a u32 for each other: all ones if they are adjacent. */
const NEIGHBOURS: usize = 1024;
/** BINOMIALS[n][k], in rows of the same length. */
const BINOMIALS: usize = NEIGHBOURS + 32 * ROW;
/** For each vertex, the paths of one subset that go on to it. */
const ONWARD: usize = BINOMIALS + 32 * ROW;
const TOTAL: usize = ONWARD + ROW;
const LAYERS: usize = TOTAL + 64;

let order: u32 = 0;

function binomial(n: u32, k: u32): u32 {
  return load<u32>(n * ROW + 4 * k, BINOMIALS);
}

export function begin(vertices: u32): void {
  order = vertices;
  for (let n: u32 = 0; n <= min<u32>(vertices, MOST_VERTICES); n++) {
    store<u32>(n * ROW, 1, BINOMIALS);
    for (let k: u32 = 1; k <= n; k++)
      store<u32>(n * ROW + 4 * k, binomial(n - 1, k - 1) + binomial(n - 1, k), BINOMIALS);
  }
}

export function setNeighbours(vertex: u32, set: u32): void {
  for (let other: u32 = 0; other < order; other++)
    store<u32>(vertex * ROW + 4 * other, -((set >> other) & 1), NEIGHBOURS);
}

/** Gosper's next set of the same size. */
function nextSet(set: u32): u32 {
  const carried = set + (set & -set);
  return carried | (((set ^ carried) >> 2) >> ctz(set));
}

/** Fills ONWARD. False if the subset has no path. */
function goOn(set: u32, row: usize): bool {
  let any: u32 = 0;
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  for (let rest = set; rest; rest &= rest - 1, row += 4) {
    any |= load<u32>(row);
    const paths = v128.load32_splat(row);
    const masks = ctz(rest) * ROW;
    a = i32x4.add(a, v128.and(paths, v128.load(masks, NEIGHBOURS)));
    b = i32x4.add(b, v128.and(paths, v128.load(masks, NEIGHBOURS + 16)));
    c = i32x4.add(c, v128.and(paths, v128.load(masks, NEIGHBOURS + 32)));
    d = i32x4.add(d, v128.and(paths, v128.load(masks, NEIGHBOURS + 48)));
    e = i32x4.add(e, v128.and(paths, v128.load(masks, NEIGHBOURS + 64)));
    f = i32x4.add(f, v128.and(paths, v128.load(masks, NEIGHBOURS + 80)));
    g = i32x4.add(g, v128.and(paths, v128.load(masks, NEIGHBOURS + 96)));
  }
  v128.store(ONWARD, a);
  v128.store(ONWARD, b, 16);
  v128.store(ONWARD, c, 32);
  v128.store(ONWARD, d, 48);
  v128.store(ONWARD, e, 64);
  v128.store(ONWARD, f, 80);
  v128.store(ONWARD, g, 96);
  return any !== 0;
}

/** Layers are given by their offsets. This one is of single vertices, where paths may start. */
export function seedLayer(layer: usize, starts: u32): void {
  for (let vertex: u32 = 0; vertex < order; vertex++) store<u32>(layer + 4 * vertex, (starts >> vertex) & 1, LAYERS);
}

/** Makes the layer of subsets that have one more member than `size`. */
export function extend(from: usize, to: usize, size: u32): void {
  const others = (u32(1) << order) - 1;
  for (let set = (u32(1) << size) - 1, row = LAYERS + from; set <= others; set = nextSet(set), row += 4 * size) {
    goOn(set, row);
    // The rank of the set with a vertex added: members below it keep their places, and those above move up one.
    let rank: u32 = 0;
    for (let rest = set, place: u32 = 2; rest; rest &= rest - 1) rank += binomial(ctz(rest), place++);
    let above = set;
    let place: u32 = 0;
    for (let rest = others ^ set; rest; rest &= rest - 1) {
      const vertex = ctz(rest);
      for (; ctz(above) < vertex; above &= above - 1, place++)
        rank += binomial(ctz(above), place + 1) - binomial(ctz(above), place + 2);
      const cell = (rank + binomial(vertex, place + 1)) * (size + 1) + place;
      store<u32>(to + 4 * cell, load<u32>(4 * vertex, ONWARD), LAYERS);
    }
  }
}

/** Joins the paths of each subset of `size` members to those of its complement. Returns the address of a u128. */
export function join(lower: usize, upper: usize, size: u32): usize {
  const all = (u32(1) << order) - 1;
  let low: u64 = 0;
  let high: u64 = 0;
  // Complements come in the opposite order.
  let other = LAYERS + upper + 4 * binomial(order, size) * (order - size);
  for (let set = (u32(1) << size) - 1, row = LAYERS + lower; set <= all; set = nextSet(set), row += 4 * size) {
    other -= 4 * (order - size);
    if (!goOn(set, row)) continue;
    let paths: u64 = 0;
    for (let rest = all ^ set, at = other; rest; rest &= rest - 1, at += 4)
      paths += u64(load<u32>(4 * ctz(rest), ONWARD)) * u64(load<u32>(at));
    low += paths;
    high += u64(low < paths);
  }
  store<u64>(TOTAL, low);
  store<u64>(TOTAL, high, 8);
  return TOTAL;
}

export function layersAddress(): usize {
  return LAYERS;
}
