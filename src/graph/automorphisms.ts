// Finds a graph's symmetries by colour refinement and search (McKay 1981). Colours are hashes, and only guide it:
// a collision makes the search longer, and every symmetry is checked against the edges.

import { overLimit } from "../base/errors.js";
import { type Pausable, withoutPausing } from "../base/events.js";
import { grouped } from "../base/grouped.js";
import { groupBy, leastBy, range } from "../base/lists.js";
import type { Adjacency, Graph } from "./graph.js";
import { isInvolution, type Permutation, type Symmetry } from "./symmetry.js";

/** In edges looked at. For speed's sake a search takes a few hundredths of a second at most; for classes of tours, a few seconds. */
const [QUICK_WORK, MOST_WORK] = [2e6, 1e8];
/** In members, and in members times vertices. */
const [MOST_FOR_SPEED, MOST_FOR_CLASSES] = [
  { members: 512, cells: 2e5 },
  { members: 50_000, cells: 5e6 },
];

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

interface Colouring {
  colours: Int32Array;
  /** Equal for colourings that a symmetry maps to each other. */
  signature: number;
  classes: number;
}

class Search {
  readonly generators: Permutation[] = [];
  /** Vertices that no symmetry but the identity fixes, if the search was not cut short. */
  readonly base: number[] = [];
  /** Of the group, if the search was not cut short. */
  size = 1;
  readonly #arcs: Adjacency;

  constructor(
    readonly graph: Graph,
    public workLeft: number,
  ) {
    this.#arcs = graph.successors ?? graph.neighbours;
  }

  *run(): Pausable<this> {
    const { graph, base } = this;
    const levels = [yield* this.#refined(new Int32Array(graph.order))];
    for (let top = levels[0]; top.classes < graph.order && this.workLeft > 0; top = levels[base.length]) {
      const cells = [...groupBy(range(graph.order), (vertex) => top.colours[vertex]).values()];
      base.push(leastBy(cells, ({ length }) => (length > 1 ? length : Infinity))[0]);
      levels.push(yield* this.#marked(top, base[base.length - 1]));
    }
    for (const depth of range(base.length).reverse()) {
      const orbit = new Set([base[depth]]);
      for (const vertex of this.#alike(levels[depth], levels[depth].colours[base[depth]])) {
        const image =
          !orbit.has(vertex) && (yield* this.#matching(levels, depth + 1, yield* this.#marked(levels[depth], vertex)));
        if (!image) continue;
        this.generators.push(image);
        for (const member of orbit) for (const generator of this.generators) orbit.add(generator[member]);
      }
      this.size *= orbit.size;
    }
    return this;
  }

  *#refined(start: Int32Array): Pausable<Colouring> {
    for (let [colours, classes] = [start, 0]; ; yield) {
      const next = colours.map((colour) => mixed(colour + 1));
      this.#arcs.forEach((heads, tail) => {
        for (const head of heads) {
          next[tail] += mixed(colours[head] + 2);
          next[head] += mixed(colours[tail] + 3);
        }
        this.workLeft -= 4 + heads.length;
      });
      const count = new Set(next).size;
      if (count <= classes || this.workLeft <= 0)
        return { colours: next, classes: count, signature: next.reduce((all, colour) => (all + mixed(colour)) | 0, 0) };
      [colours, classes] = [next, count];
    }
  }

  #marked({ colours }: Colouring, vertex: number): Pausable<Colouring> {
    return this.#refined(colours.with(vertex, ~colours[vertex]));
  }

  *#alike({ colours }: Colouring, colour: number): Generator<number> {
    for (let vertex = 0; vertex < colours.length && this.workLeft > 0; vertex++)
      if (colours[vertex] === colour) yield vertex;
  }

  /** A symmetry that takes the colouring at this depth of the first descent to `own`. */
  *#matching(levels: Colouring[], depth: number, own: Colouring): Pausable<Permutation | undefined> {
    const { base } = this;
    if (own.signature !== levels[depth].signature) return undefined;
    if (depth === base.length) {
      const vertexOf = new Map(Array.from(own.colours, (colour, vertex) => [colour, vertex]));
      const image = Array.from(levels[depth].colours, (colour) => vertexOf.get(colour) ?? -1);
      return this.#keepsEdges(image) ? image : undefined;
    }
    for (const vertex of this.#alike(own, levels[depth].colours[base[depth]])) {
      const image = yield* this.#matching(levels, depth + 1, yield* this.#marked(own, vertex));
      if (image) return image;
    }
    return undefined;
  }

  #keepsEdges(image: Permutation): boolean {
    if (image.includes(-1) || new Set(image).size < image.length) return false;
    return this.#arcs.every((heads, tail) => {
      const images = new Set(this.#arcs[image[tail]]);
      return heads.every((head) => images.has(image[head]));
    });
  }
}

/** The identity first. Undefined if it has more members. */
function* generatedBy(
  { graph, base }: Search,
  generators: readonly Permutation[],
  mostMembers: number,
): Pausable<Permutation[] | undefined> {
  const members = new Map<string, Permutation>([[String(base), range(graph.order)]]);
  for (const member of members.values()) {
    for (const generator of generators) {
      const key = String(base.map((vertex) => generator[member[vertex]]));
      if (members.has(key)) continue;
      if (members.size === mostMembers) return undefined;
      members.set(
        key,
        member.map((vertex) => generator[vertex]),
      );
    }
    yield;
  }
  return [...members.values()];
}

const mostMembersOf = ({ order }: Graph, most: typeof MOST_FOR_SPEED): number =>
  Math.floor(Math.max(8, Math.min(most.members, most.cells / order)));

/** A group that is quick to find and to use: all of the graph's symmetries if they are few. The identity is first. */
export function someSymmetriesOf(graph: Graph): Permutation[] {
  const search = withoutPausing(new Search(graph, QUICK_WORK).run());
  const { generators, size } = search;
  const groupOf = (some: Permutation[], limit: number): Permutation[] | undefined =>
    withoutPausing(generatedBy(search, some, limit));
  const most = mostMembersOf(graph, MOST_FOR_SPEED);
  const whole = size <= most && groupOf(generators, most);
  if (whole) return whole;
  // A symmetry is worth more the more vertices it moves, and most if it is its own inverse.
  const worth = (image: Permutation): number =>
    image.filter((to, from) => to !== from).length * (isInvolution(image) ? 2 : 1);
  const kept: Permutation[] = [];
  for (const generator of generators.toSorted((a, b) => worth(b) - worth(a)).slice(0, 12))
    if (groupOf([...kept, generator], Math.min(most, 64))) kept.push(generator);
  return groupOf(kept, most) as Permutation[];
}

/** Every symmetry, or a refusal. */
export function* wholeGroupOf(graph: Graph): Pausable<Symmetry[]> {
  const search = yield* new Search(graph, MOST_WORK).run();
  const { generators, size, workLeft } = search;
  const { whole } = graph.words;
  if (workLeft <= 0)
    throw overLimit(`\`distinct\` needs every symmetry of the ${whole}, and the search for them is too long`);
  const most = mostMembersOf(graph, MOST_FOR_CLASSES);
  const group = size <= most && (yield* generatedBy(search, generators, most));
  if (group) return group.map((image) => ({ name: "", image }));
  const many = size < 1e15 ? grouped(size) : "over 10^15";
  throw overLimit(`the ${whole} has ${many} symmetries, and \`distinct\` takes ${grouped(most)} at most`);
}
