// Guesses what a table holds from its key. It is no larger than its frontier allows, nor than the number of ways to
// choose its links, and the guess is a soft minimum of the two.

import { DIGIT_BITS, isDirected, STEPS_A_LOG } from "./forecast";

/** A wider frontier is taken to be this wide, and then to cost more. */
const MOST_WIDTH: u32 = 32;
const MOST_PAIRS = MOST_WIDTH / 2;
/** A census is some f64s: the blocks, the states, and for each number of pairs of ends, the counts in dense blocks and in sparse. */
const CENSUS_BYTES = 16 + (MOST_PAIRS + 1) * 16;
const CENSUS = memory.data(CENSUS_BYTES, 8);
/** For each figure of a census, its estimated cost in work and in joining. */
const PRICES = memory.data(2 * CENSUS_BYTES, 8);
const PROFILES = memory.data((MOST_WIDTH + 1) * 8, 8);

/** What is known of the blocks with some number of ends. */
@unmanaged
class Shape {
  ranks: f64;
  /** The root of the pairings that can occur, and the share of profiles that can. Arcs must pair a tail with a head. */
  root: f64;
  balanced: f64;

  @inline static of(ends: u32): Shape {
    return changetype<Shape>(SHAPES + ends * 16);
  }
}

const SHAPES = memory.data((MOST_PAIRS + 1) * 32, 8);

let fill: f64 = 1;
let denseFill: f64 = 1;

/** The soft minimum of two numbers is one over the cube of the sum of these roots of theirs. */
function rootOf(logarithm: f64): f64 {
  return Math.exp(-logarithm / 3);
}

function softMinimum(root: f64, otherRoot: f64): f64 {
  const both = root + otherRoot;
  return 1 / (both * both * both);
}

/** The share of a frontier's profiles that are reached, and of its ranks that a dense block has. */
export function setFills(profiles: f64, ranks: f64): void {
  fill = profiles;
  denseFill = ranks;
  for (let pairs: u32 = 0, all: f64 = 1, directed: f64 = 1; pairs <= MOST_PAIRS; directed *= ++pairs) {
    const shape = Shape.of(2 * pairs);
    shape.ranks = all;
    shape.root = rootOf(Math.log(isDirected ? directed : all));
    shape.balanced = isDirected ? all / directed / f64(1 << pairs) : 1;
    all *= 2 * pairs + 1;
  }
}

export function setPrices(figure: u32, work: f64, join: f64): void {
  store<f64>(PRICES + figure * 16, work);
  store<f64>(PRICES + figure * 16, join, 8);
}

function verticesIn(key: u32, otherDegrees: u32): u32 {
  return (key >> (DIGIT_BITS * otherDegrees)) & ((1 << DIGIT_BITS) - 1);
}

/** Counts the profiles that a frontier allows, by their ends, and returns its width. */
function listProfiles(key: u32): u32 {
  let width: u32 = 0;
  store<f64>(PROFILES, fill);
  for (let otherDegrees: u32 = 0; otherDegrees < 3; otherDegrees++) {
    for (let left = verticesIn(key, otherDegrees); left && width < MOST_WIDTH; left--) {
      const ways = isDirected && otherDegrees === 2 ? 2.0 : 1.0;
      store<f64>(PROFILES + ++width * 8, 0);
      for (let at = PROFILES + width * 8; at > PROFILES; at -= 8)
        store<f64>(at, load<f64>(at) * otherDegrees + load<f64>(at - 8) * ways);
      store<f64>(PROFILES, load<f64>(PROFILES) * otherDegrees);
    }
  }
  for (let ends: u32 = 0; ends <= width; ends += 2)
    store<f64>(PROFILES + ends * 8, load<f64>(PROFILES + ends * 8) * Shape.of(ends).balanced);
  return width;
}

/** Returns the address of the census. Where choices are few, a block holds about as many states whatever its ends. */
export function guess(key: u32): usize {
  const width = listProfiles(key);
  let all: f64 = 1;
  for (let ends: u32 = 0; ends <= width; ends += 2) all += load<f64>(PROFILES + ends * 8);
  const choicesRoot = rootOf(f64(key >> (3 * DIGIT_BITS)) / STEPS_A_LOG - Math.log(all));
  const reached = softMinimum(1, choicesRoot);
  let states: f64 = 0;
  memory.fill(CENSUS, 0, CENSUS_BYTES);
  for (let at: usize = 0; at <= width * 8; at += 16) {
    const shape = Shape.of(at / 8);
    const perProfile = softMinimum(shape.root, choicesRoot);
    const own = load<f64>(PROFILES + at) * perProfile;
    const filled = perProfile / reached / shape.ranks;
    // Blocks differ, so the change from sparse to dense is gradual.
    const denseShare = filled / (filled + denseFill);
    states += own;
    store<f64>(CENSUS + at, (own * denseShare) / max(filled, denseFill), 16);
    store<f64>(CENSUS + at, own * (1 - denseShare), 24);
  }
  store<f64>(CENSUS, 1 + (all - 1) * reached);
  store<f64>(CENSUS, states, 8);
  return CENSUS;
}

@unmanaged
export class Price {
  key: u32;
  work: f32;
  join: f32;
}

const CACHE_BITS: u32 = 15;
export const CACHE_BYTES: usize = 16 << CACHE_BITS;

/** `cache` must have been zeroed since the fills were set. */
export function priceOf(key: u32, cache: usize): Price {
  const price = changetype<Price>(cache + ((key * 0x9e3779b1) >> (32 - CACHE_BITS)) * 16);
  if (price.key === key) return price;
  guess(key);
  let sums = f64x2.splat(0);
  for (let at: usize = 0; at < usize(CENSUS_BYTES); at += 8)
    sums = f64x2.add(sums, f64x2.mul(v128.load64_splat(CENSUS + at), v128.load(PRICES + 2 * at)));
  const excess = max<i32>(0, verticesIn(key, 0) + verticesIn(key, 1) + verticesIn(key, 2) - MOST_WIDTH);
  price.key = key;
  price.work = f32(f64x2.extract_lane(sums, 0) * (1 + excess));
  price.join = f32(f64x2.extract_lane(sums, 1) * (1 + excess));
  return price;
}
