// Follows one sweep of a graph, link by link, and sums up what its table's size depends on: the kinds of vertex on
// its frontier, and the number of ways to choose its links. The second is Bethe's estimate.
//
//   memory  | static data | a Node for each vertex and counter | two Ends for each link | free ...

/** A frontier is known by how many of its vertices may end a path and have no, one or two other degrees: a digit each. */
export const DIGIT_BITS: u32 = 7;
/** Tables are told apart by the logarithm of their choices, in these steps, up to where any frontier is saturated. */
export const STEPS_A_LOG: f64 = 8;
const MOST_LOG_CHOICES: f64 = 100;

@unmanaged
export class Node {
  /** The sums of its decided links' odds by ones and by twos, or of its arcs' out and in, and the ways that these make. */
  singles: f64;
  pairs: f64;
  ways: f64;
  taken: i32;
  /** What it adds to the frontier's number. */
  digit: u32;
  degree: i32;
  /** Of the arcs that leave it. */
  outsTaken: i32;
  outs: i32;
  first: End;
  /** For sketch.ts. */
  side: i32;
  reachedBelow: i32;
  reachedAbove: i32;
  mirror: Node;
  turn: Node;
  isDone: bool;
  mayRetire: bool;

  @inline static at(index: u32): Node {
    return changetype<Node>(NODES + index * NODE);
  }

  @inline get index(): u32 {
    return (changetype<usize>(this) - NODES) / NODE;
  }

  @inline get next(): Node {
    return changetype<Node>(changetype<usize>(this) + NODE);
  }

  @inline isBefore(other: Node): bool {
    return changetype<usize>(this) < changetype<usize>(other);
  }
}

/** One side of a link. Those of a node make a chain, which ends at address 0. */
@unmanaged
export class End {
  odds: f32;
  isOut: bool;
  owner: Node;
  next: End;

  @inline get far(): End {
    return changetype<End>(changetype<usize>(this) ^ END);
  }
}

/** A multiple of two ends, so that those of a link differ in one bit of their addresses. */
const NODE: usize = 96;
const END: usize = 16;
const NODES: usize = (__heap_base + 63) & ~63;

/** The hub follows the term's own vertices, and the counters follow that. */
export let hub = Node.at(0);
let counters = Node.at(0);
export let nodesEnd = Node.at(0);
export let free: usize = 0;

export let isDirected = false;

let frontier: u32 = 0;
/** The ways to choose are `choices` times 2 to the power `scale`. */
let choices: f64 = 1;
let scale: i32 = 0;

export function reserve(end: usize): void {
  const missing = i32((end + 0xffff) >> 16) - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
}

export function openGraph(order: u32, vertices: u32, nodes: u32, links: u32, hasArcs: bool): void {
  isDirected = hasArcs;
  hub = Node.at(order);
  counters = Node.at(vertices);
  nodesEnd = Node.at(nodes);
  free = changetype<usize>(nodesEnd) + 2 * links * END;
  reserve(free);
  memory.fill(NODES, 0, nodes * NODE);
}

function endAt(index: u32): End {
  return changetype<End>(changetype<usize>(nodesEnd) + index * END);
}

/** A counter owns the hub's side of its links, and the hub is on the frontier all the same. */
export function setEnd(index: u32, owner: u32, odds: f32, isOut: bool): void {
  const end = endAt(index);
  const node = Node.at(owner);
  end.odds = odds;
  end.owner = node;
  end.next = node.first;
  node.first = end;
  node.degree++;
  end.isOut = isOut;
  node.outs += i32(isOut);
  if (!node.isBefore(counters)) hub.degree++;
}

export function begin(): void {
  for (let node = Node.at(0); node !== nodesEnd; node = node.next) {
    node.singles = node.pairs = 0;
    node.ways = 1;
    node.taken = node.outsTaken = node.digit = 0;
    node.isDone = false;
  }
  frontier = scale = 0;
  choices = 1;
}

class Sweep {
  /** Returns how many of the vertex's links are left undecided. */
  @inline static count(node: Node): i32 {
    const undecided = node.degree - ++node.taken;
    const digit = u32(undecided > 0) << (DIGIT_BITS * (u32(undecided > 1) + u32(node.taken > 1)));
    frontier += digit - node.digit;
    node.digit = digit;
    return undecided;
  }

  /** A vertex needs one arc out and one in. Each of those that is still in doubt doubles its codes. */
  static decideArc(end: End): f64 {
    const node = end.owner;
    const before = node.ways;
    if (end.isOut) node.singles += end.odds;
    else node.pairs += end.odds;
    node.outsTaken += i32(end.isOut);
    const insTaken = ++node.taken - node.outsTaken;
    const mayLeave = node.outsTaken < node.outs;
    const mayEnter = insTaken < node.degree - node.outs;
    const doubts = u32(mayLeave && node.outsTaken > 0) + u32(mayEnter && insTaken > 0);
    const digit = u32(mayLeave || mayEnter) << (DIGIT_BITS * doubts);
    frontier += digit - node.digit;
    node.digit = digit;
    node.ways = (f64(i32(mayLeave)) + node.singles) * (f64(i32(mayEnter)) + node.pairs) + 1e-9;
    return node.ways / before;
  }

  /** Returns by how much the ways at the end's owner grow. */
  @inline static decide(end: End): f64 {
    const node = end.owner;
    if (isDirected && node.isBefore(counters)) return Sweep.decideArc(end);
    const before = node.ways;
    node.pairs += node.singles * end.odds;
    node.singles += end.odds;
    if (node.isBefore(counters)) {
      const undecided = Sweep.count(node);
      node.ways = f64(i32(undecided > 1)) + f64(i32(undecided > 0)) * node.singles + node.pairs + 1e-9;
    } else {
      Sweep.count(hub);
      node.ways = f64(i32(++node.taken < node.degree)) + node.singles + 1e-9;
    }
    return node.ways / before;
  }
}

export function decideAt(end: End): void {
  const grown = choices * ((Sweep.decide(end) * Sweep.decide(end.far)) / (1 + end.odds * end.far.odds));
  const bits = reinterpret<i64>(grown);
  const exponent = (bits >> 52) - 1023;
  scale += i32(exponent);
  choices = reinterpret<f64>(bits - (exponent << 52));
}

export function decide(link: u32): void {
  decideAt(endAt(2 * link));
}

/** Within a hundredth. */
export function logChoices(): f64 {
  return (f64(scale) + (choices - 1) * (1.6931 - 0.34655 * choices)) * Math.LN2;
}

/** Tables with the same key have the same guess. */
export function tableKey(): u32 {
  const steps = nearest(STEPS_A_LOG * min(MOST_LOG_CHOICES, max(0, logChoices())));
  return (u32(steps) << (3 * DIGIT_BITS)) + frontier;
}
