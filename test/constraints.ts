// Requests with any constraints, and their tours by a plain search. It shares no code with the product.

import fc from "fast-check";
import { allPaths, graphOf } from "./oracle.js";
import { BOARDS } from "./small-boards.js";

export const MOTIONS = {
  identity: ([r, c]) => [r, c],
  "left-right-mirror": ([r, c]) => [r, -c],
  "top-bottom-mirror": ([r, c]) => [-r, c],
  "half-turn": ([r, c]) => [-r, -c],
  "diagonal-mirror": ([r, c]) => [c, r],
  "antidiagonal-mirror": ([r, c]) => [-c, -r],
  "quarter-turn": ([r, c]) => [c, -r],
  "three-quarter-turn": ([r, c]) => [-c, r],
};

/** Undefined if the squares are not their own image. */
function imageOf(squares, motion) {
  const cornered = (own) =>
    own.map((square) => String(square.map((at, axis) => at - Math.min(...own.map((other) => other[axis])))));
  const image = cornered(squares.map(motion)).map((name) => cornered(squares).indexOf(name));
  return image.includes(-1) ? undefined : image;
}

/** Every permutation that keeps the arcs. */
function automorphisms(successors) {
  const found = [];
  const extend = (image) => {
    const next = image.length;
    if (next === successors.length) found.push(image);
    const agrees = (to, from, own) =>
      successors[from].includes(next) === successors[to].includes(own) &&
      successors[next].includes(from) === successors[own].includes(to);
    for (const own of next < successors.length ? successors.keys() : [])
      if (!image.includes(own) && image.every((to, from) => agrees(to, from, own))) extend([...image, own]);
  };
  extend([]);
  return found;
}

function boardSetting(options) {
  const { squares, neighbours } = graphOf(options);
  const rows = options.board.trim().split("\n").length;
  const names = squares.map(([row, col]) => `${"abcdefgh"[col]}${rows - row}`);
  const isFlat = options.topology === "plane";
  const motions = isFlat
    ? Object.fromEntries(Object.entries(MOTIONS).map(([name, motion]) => [name, imageOf(squares, motion)]))
    : undefined;
  const group = () => (isFlat ? Object.values(motions).filter(Boolean) : automorphisms(neighbours));
  return { options, names, places: squares, successors: neighbours, motions, group, paths: allPaths(neighbours) };
}

function graphSetting(order, pairs, arcs) {
  const vertices = [...Array(order).keys()];
  const has = (a, b) => pairs.some(([from, to]) => (from === a && to === b) || (!arcs && from === b && to === a));
  const successors = vertices.map((a) => vertices.filter((b) => a !== b && has(a, b)));
  const names = vertices.map(String);
  const options = { graph: { vertices: order, edges: pairs, arcs } };
  return {
    options,
    names,
    places: names,
    successors,
    arcs,
    group: () => automorphisms(successors),
    paths: allPaths(successors),
  };
}

const whole = (rows, cols) => `${".".repeat(cols)}\n`.repeat(rows);

export const SMALL_BOARDS = [
  ...BOARDS.map(([, options]) => options),
  ...[
    [1, 1],
    [1, 2],
    [1, 3],
    [2, 2],
    [2, 3],
    [2, 4],
    [3, 3],
    [3, 4],
    [4, 4],
  ].map(([rows, cols]) => ({ board: whole(rows, cols), piece: "0,1", topology: "plane" })),
  ...[whole(2, 2), whole(2, 3), "...\n.#.\n...\n"].map((board) => ({ board, piece: "king", topology: "plane" })),
  { board: "...\n.#.\n...\n", piece: "1,2+0,1", topology: "plane" },
]
  .map(boardSetting)
  .filter(({ paths }) => paths.length < 9000);

const smallGraphs = fc.integer({ min: 1, max: 6 }).chain((order) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.nat(order - 1), fc.nat(order - 1)), { maxLength: 24, size: "max" }),
      fc.boolean(),
      fc.boolean(),
    )
    .map(([pairs, arcs, isCirculant]) => {
      const turned = pairs
        .slice(0, 3)
        .flatMap((pair) => [...Array(order).keys()].map((by) => pair.map((end) => (end + by) % order)));
      return graphSetting(order, isCirculant ? turned : pairs, arcs);
    }),
);

const sometimes = (arbitrary, freq = 4) =>
  fc.oneof({ weight: freq - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

/** Most constraints are taken from one of the tours, so that they can be met. */
export const askings = fc
  .record({
    setting: fc.oneof(fc.constantFrom(...SMALL_BOARDS), smallGraphs),
    kind: fc.constantFrom("open", "closed"),
    model: fc.nat(9999),
    prefix: sometimes(fc.integer({ min: 1, max: 3 })),
    to: sometimes(fc.boolean()),
    strict: sometimes(fc.constant(true)),
    through: sometimes(fc.array(fc.tuple(fc.nat(99), fc.nat(2), fc.nat(9)), { minLength: 1, maxLength: 3 }), 2),
    without: sometimes(fc.array(fc.nat(999), { minLength: 1, maxLength: 2 }), 3),
    clues: sometimes(fc.array(fc.tuple(fc.nat(99), fc.nat(19)), { minLength: 1, maxLength: 3 }), 5),
    invariant: sometimes(fc.constantFrom(...Object.keys(MOTIONS))),
  })
  .map(({ setting, kind, model, ...wanted }) => {
    const { successors, paths } = setting;
    const order = successors.length;
    const moves = successors.flatMap((heads, tail) => heads.map((head) => [tail, head]));
    const ask = { kind, invariant: setting.motions && wanted.invariant };
    const tours = toursOf(setting, ask);
    const tour = tours[model % tours.length] ?? paths[model % paths.length];
    if (kind === "open") ask.strict = wanted.strict;
    if (moves.length > 0) ask.without = wanted.without?.map((pick) => moves[pick % moves.length]);
    if (!tour) return { setting, ask };
    if (wanted.prefix) ask.prefix = tour.slice(0, wanted.prefix);
    if (wanted.to !== undefined && kind === "open") ask.to = wanted.to ? tour.at(-1) : model % order;
    if (order > 1)
      ask.through = wanted.through?.map(([at, length, stray]) =>
        stray === 0 ? moves[at % moves.length] : tour.slice(at % (order - 1)).slice(0, length + 2),
      );
    if (!ask.invariant)
      ask.clues = wanted.clues && [
        ...new Map(wanted.clues.map(([at, stray]) => [tour[at % order], (at + Number(stray === 0)) % order])),
      ];
    return { setting, ask };
  });

export function optionsOf({ options, names }, { kind, strict, prefix, to, through, without, clues, invariant }) {
  const named = (vertices) => vertices.map((vertex) => names[vertex]);
  return {
    ...options,
    kind,
    strict,
    invariant,
    prefix: prefix && named(prefix),
    to: names[to],
    through: through?.map(named),
    without: without?.map(named),
    clues: clues && Object.fromEntries(clues.map(([vertex, step]) => [names[vertex], step + 1])),
  };
}

const keyOf = ({ arcs }, [a, b]) => (arcs || a < b ? `${a}-${b}` : `${b}-${a}`);
const along = (path) => path.slice(1).map((vertex, step) => [path[step], vertex]);

export const movesOf = (setting, kind, path) =>
  along(kind === "closed" ? [...path, path[0]] : path).map((move) => keyOf(setting, move));

export function meets(
  setting,
  { kind, strict, prefix = [], to, through = [], without = [], clues = [], invariant },
  path,
) {
  const closes = setting.successors[path.at(-1)].includes(path[0]);
  if (kind === "closed" ? !closes || path.length < (setting.arcs ? 2 : 3) : strict && closes) return false;
  const made = movesOf(setting, kind, path);
  const image = invariant && setting.motions[invariant];
  return (
    prefix.every((vertex, step) => path[step] === vertex) &&
    (to ?? path.at(-1)) === path.at(-1) &&
    clues.every(([vertex, step]) => path[step] === vertex) &&
    through.flatMap(along).every((move) => made.includes(keyOf(setting, move))) &&
    without.every((move) => !made.includes(keyOf(setting, move))) &&
    (!invariant ||
      (image &&
        String(
          movesOf(
            setting,
            kind,
            path.map((vertex) => image[vertex]),
          ).sort(),
        ) === String(made.sort())))
  );
}

/** In the order of `list`, with its defaults: a cycle starts at the first vertex, and goes one way if it is free to. */
export function toursOf(setting, ask) {
  const { kind, prefix = [], clues } = ask;
  const isFree = kind === "closed" && !clues;
  const isOneWay = isFree && !setting.arcs && prefix.length < 2;
  return setting.paths.filter(
    (path) =>
      !(isFree && path[0] !== (prefix[0] ?? 0)) && !(isOneWay && path[1] > path.at(-1)) && meets(setting, ask, path),
  );
}

/** The first tour of each class, under the symmetries that keep the required and the barred moves. */
export function classesOf(setting, ask) {
  const keeps = (image, moves) => {
    const keys = moves.map((move) => keyOf(setting, move));
    return moves.every((move) =>
      keys.includes(
        keyOf(
          setting,
          move.map((end) => image[end]),
        ),
      ),
    );
  };
  const group = setting
    .group()
    .filter((image) => keeps(image, (ask.through ?? []).flatMap(along)) && keeps(image, ask.without ?? []));
  const seen = new Set();
  const shapeOf = (path) => String(movesOf(setting, ask.kind, path).sort());
  return toursOf(setting, ask).filter((path) => {
    if (seen.has(shapeOf(path))) return false;
    for (const image of group) seen.add(shapeOf(path.map((vertex) => image[vertex])));
    return true;
  });
}
