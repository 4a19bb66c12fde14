// The kernel of `approximate`: a frontier sweep that is thinned at random after every vertex.
// src/engine/approximate/kernel.ts is its one caller; docs/beyond-counting.md gives the method.
//
//   state    | weight: f64 | links chosen: u32 | the correction in that weight: f32 | a byte for each slot | padding to 16 bytes |
//   a slot   0 for degree 0, FULL for no room, and otherwise one more than the slot at its path's other end
//   program  for each vertex a Step, a Link for each of its undecided links, and any lookahead, all in f64s

import { correctionFor } from "./lookahead";

const FULL: u32 = 255;
const CORRECTION: usize = 12;
const SLOTS: usize = 16;
const NO_LINK: u32 = 0xffff;

@unmanaged
class Step {
  slot: f64;
  links: f64;
  lookaheadBytes: f64;
  /** By the vertex's degree: what retiring it does to a weight. Two more follow. */
  factor: f64;
  factorAt1: f64;
  factorAt2: f64;
}

@unmanaged
class Link {
  /** The slot that it leads to, and the one whose degree weighs it: the same, or a counter. */
  far: f64;
  owner: f64;
  /** By the owner's degree: what leaving the link out does to a weight, and how many times better taking it is. */
  without: f64;
  withoutAt1: f64;
  withoutAt2: f64;
  odds: f64;
  oddsAt1: f64;
  oddsAt2: f64;
}

/** A state and the one or two links that it takes, before it is known to survive. */
@unmanaged
class Child {
  weight: f64;
  parent: usize;
  first: u16;
  second: u16;
}

const LINK: usize = offsetof<Link>();
const CHILD: usize = offsetof<Child>();
/** For each link of the current step: its two slots, and its odds in the current state. */
const FARS = memory.data(256 * 4, 16);
const OWNERS = memory.data(256 * 4, 16);
const ODDS = memory.data(256 * 8, 16);

let randomState: u64 = 0;
let stride: usize = 0;
let tourLinks: u32 = 0;

/** SplitMix64, as a number from 0 up to 1. */
function random(): f64 {
  randomState += 0x9e3779b97f4a7c15;
  let bits = (randomState ^ (randomState >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return f64((bits ^ (bits >> 31)) >> 11) / f64(u64(1) << 53);
}

class State {
  @inline static at(state: usize, slot: u32): u32 {
    return load<u8>(state + slot, SLOTS);
  }

  @inline static degree(state: usize, slot: u32): u32 {
    return u32(State.at(state, slot) !== 0) + u32(State.at(state, slot) === FULL);
  }

  /** The slot at the other end of this one's path, which at degree 0 is itself. */
  @inline static mate(state: usize, slot: u32): u32 {
    return select(State.at(state, slot) - 1, slot, State.at(state, slot) !== 0);
  }

  @inline static take(state: usize, slot: u32, link: u32): void {
    const far = load<u32>(link * 4, FARS);
    const one = State.mate(state, slot);
    const other = State.mate(state, far);
    // A counter fills. Where the owner is the far slot itself, what follows puts it right.
    store<u8>(state + load<u32>(link * 4, OWNERS), FULL, SLOTS);
    store<u8>(state + slot, FULL, SLOTS);
    store<u8>(state + far, FULL, SLOTS);
    const closes = one === far;
    store<u8>(state + one, select(FULL, other + 1, closes), SLOTS);
    store<u8>(state + other, select(FULL, one + 1, closes), SLOTS);
    store<u32>(state, load<u32>(state, 8) + 1, 8);
  }

  /** Writes a child, and returns the end of the children, which it joins only if it has a weight. */
  @inline static offer(out: usize, parent: usize, weight: f64, first: u32, second: u32, isAllowed: bool): usize {
    store<f64>(out, weight);
    store<usize>(out, parent, 8);
    store<u32>(out, first | (second << 16), 12);
    return out + (usize(i32(weight > 0) & i32(isAllowed)) << 4);
  }
}

/** Lists every way for each state to give the retiring vertex its two links. Returns the end of the list. */
function listChildren(step: Step, states: usize, statesEnd: usize, children: usize): usize {
  const links = changetype<usize>(step) + offsetof<Step>();
  const count = u32(step.links);
  const slot = u32(step.slot);
  let out = children;
  for (let state = states; state < statesEnd; state += stride) {
    const degree = State.degree(state, slot);
    let weight = load<f64>(state) * load<f64>(changetype<usize>(step) + degree * 8, offsetof<Step>("factor"));
    for (let link: u32 = 0; link < count; link++) {
      const prices = links + link * LINK + State.degree(state, load<u32>(link * 4, OWNERS)) * 8;
      weight *= load<f64>(prices, offsetof<Link>("without"));
      store<f64>(link * 8, load<f64>(prices, offsetof<Link>("odds")), ODDS);
    }
    if (degree === 2) {
      out = State.offer(out, state, weight, NO_LINK, NO_LINK, true);
      continue;
    }
    // A loop may close only with the tour's last link.
    const mayClose = i32(load<u32>(state, 8) + 2 - degree === tourLinks);
    for (let first: u32 = 0; first < count; first++) {
      const far = load<u32>(first * 4, FARS);
      const withFirst = weight * load<f64>(first * 8, ODDS);
      if (degree === 1) {
        out = State.offer(
          out,
          state,
          withFirst,
          first,
          NO_LINK,
          bool(i32(State.at(state, slot) !== far + 1) | mayClose),
        );
        continue;
      }
      for (let second = first + 1; second < count; second++) {
        const other = load<u32>(second * 4, FARS);
        const isAllowed = i32(other !== far) & (i32(State.at(state, far) !== other + 1) | mayClose);
        out = State.offer(out, state, withFirst * load<f64>(second * 8, ODDS), first, second, bool(isAllowed));
      }
    }
  }
  return out;
}

/** The weight below which children stay only by chance, such that about `most` stay. It errs towards fewer. */
function thresholdFor(children: usize, end: usize, total: f64, most: u32): f64 {
  if ((end - children) / CHILD <= most) return 0;
  const first = total / most;
  let light: f64 = 0;
  let heavy: u32 = 0;
  for (let child = children; child < end; child += CHILD) {
    const isHeavy = u32(load<f64>(child) >= first);
    heavy += isHeavy;
    light += load<f64>(child) * f64(1 - isHeavy);
  }
  return heavy < most && light > 0 ? light / (most - heavy) : first;
}

/** Moves those that stay to the front: all the heavy ones, and of the light ones one in each `threshold` of weight. */
function thin(children: usize, end: usize, threshold: f64): usize {
  let passed = random();
  let marks: i64 = 0;
  let out = children;
  for (let child = children; child < end; child += CHILD) {
    const weight = load<f64>(child);
    passed += min(1, weight / threshold);
    store<f64>(out, max(weight, threshold));
    store<u64>(out, load<u64>(child, 8), 8);
    const before = marks;
    marks = i64(passed);
    out += usize(marks > before) << 4;
  }
  return out;
}

function buildStates(slot: u32, children: usize, end: usize, scale: f64, states: usize): usize {
  let out = states;
  for (let at = children; at < end; at += CHILD, out += stride) {
    const child = changetype<Child>(at);
    for (let offset: usize = 0; offset < stride; offset += 16)
      v128.store(out + offset, v128.load(child.parent + offset));
    store<f64>(out, child.weight * scale);
    if (child.first !== NO_LINK) State.take(out, slot, child.first);
    if (child.second !== NO_LINK) State.take(out, slot, child.second);
    store<u8>(out + slot, 0, SLOTS);
  }
  return out;
}

/** Trades each weight's old correction for a new one. */
function lookAhead(states: usize, statesEnd: usize, start: usize, end: usize): void {
  for (let state = states; state < statesEnd; state += stride) {
    const correction = correctionFor(state + SLOTS, state + stride, start, end);
    store<f64>(state, (load<f64>(state) * correction) / load<f32>(state, CORRECTION));
    store<f32>(state, correction, CORRECTION);
  }
}

/** Where the host may put a program, and after it the room that `run` needs. */
export function freeAddress(): usize {
  return (__heap_base + 15) & ~15;
}

/**
 * The logarithm of one estimate, but for the program's constant factor; -Infinity if no tour was found.
 * `room` holds two tables of `most` + 2 states, and then the children of one.
 */
export function run(
  program: usize,
  programEnd: usize,
  room: usize,
  stateBytes: usize,
  most: u32,
  links: u32,
  seed: u32,
  index: u32,
): f64 {
  randomState = ((u64(seed) << 32) | index) * 0xd1342543de82ef95;
  stride = stateBytes;
  tourLinks = links;
  const tableBytes = (most + 2) * stride;
  const children = room + 2 * tableBytes;
  let states = room;
  let statesEnd = states + stride;
  memory.fill(states, 0, stride);
  store<f64>(states, 1);
  store<f32>(states, 1, CORRECTION);
  let logScale: f64 = 0;
  for (let at = program; at < programEnd; ) {
    const step = changetype<Step>(at);
    for (let link: u32 = 0; link < u32(step.links); link++) {
      store<u32>(link * 4, u32(changetype<Link>(at + offsetof<Step>() + link * LINK).far), FARS);
      store<u32>(link * 4, u32(changetype<Link>(at + offsetof<Step>() + link * LINK).owner), OWNERS);
    }
    let end = listChildren(step, states, statesEnd, children);
    if (end === children) return -Infinity;
    let total: f64 = 0;
    for (let child = children; child < end; child += CHILD) total += load<f64>(child);
    const threshold = thresholdFor(children, end, total, most);
    if (threshold > 0) end = thin(children, end, threshold);
    assert((end - children) / CHILD <= most + 2);
    logScale += Math.log(total);
    states = states === room ? room + tableBytes : room;
    statesEnd = buildStates(u32(step.slot), children, end, 1 / total, states);
    const lookahead = at + offsetof<Step>() + u32(step.links) * LINK;
    at = lookahead + u32(step.lookaheadBytes);
    if (at > lookahead) lookAhead(states, statesEnd, lookahead, at);
  }
  let total: f64 = 0;
  for (let state = states; state < statesEnd; state += stride)
    if (load<u32>(state, 8) === links) total += load<f64>(state) / load<f32>(state, CORRECTION);
  return logScale + Math.log(total);
}
