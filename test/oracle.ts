// The simplest route to every answer. It shares no code with the product.

import fc from "fast-check";

/** Every directed Hamiltonian path, in lexicographic order. */
export function allPaths(neighbours) {
  const paths = [];
  const path = [];
  const isVisited = neighbours.map(() => false);
  const visit = (vertex) => {
    isVisited[vertex] = true;
    if (path.push(vertex) === neighbours.length) paths.push([...path]);
    for (const next of neighbours[vertex]) if (!isVisited[next]) visit(next);
    isVisited[path.pop()] = false;
  };
  for (const start of neighbours.keys()) visit(start);
  return paths;
}

export const isCycle = (neighbours, path) => path.length >= 3 && neighbours[path[0]].includes(path.at(-1));

const leapsOf = (piece) => (piece === "king" ? "0,1+1,1" : piece).split("+").map((leap) => leap.split(",").map(Number));

/** The squares of a flat board as [row, col], and the moves between them. */
export function graphOf({ board, piece, topology }) {
  const rows = board.trim().split("\n");
  const squares = rows.flatMap((line, row) => [...line].flatMap((mark, col) => (mark === "." ? [[row, col]] : [])));
  const laps = (wraps, side) => (wraps ? [-3, -2, -1, 0, 1, 2, 3].map((lap) => lap * side) : [0]);
  const leaps = leapsOf(piece);
  const isLeap = (down, right) => leaps.some(([a, b]) => a === Math.min(down, right) && b === Math.max(down, right));
  const isMove = (from, to) =>
    laps(topology === "torus", rows.length).some((down) =>
      laps(topology !== "plane", rows[0].length).some((right) =>
        isLeap(Math.abs(to[0] + down - from[0]), Math.abs(to[1] + right - from[1])),
      ),
    );
  const neighbours = squares.map((from) =>
    [...squares.keys()].filter((to) => squares[to] !== from && isMove(from, squares[to])),
  );
  return { squares, neighbours };
}

/** Small boards with holes, pieces and wraps, whose paths are few enough to list. Many are in pieces. */
export const boards = fc
  .record({
    rows: fc.integer({ min: 1, max: 5 }),
    cols: fc.integer({ min: 1, max: 5 }),
    holes: fc.array(fc.nat(24), { maxLength: 4 }),
    isSymmetric: fc.boolean(),
    piece: fc.constantFrom("1,2", "1,2", "1,2", "0,1", "0,1", "king", "1,1", "1,3", "2,3", "0,2+1,2", "0,1+2,2"),
    topology: fc.constantFrom("plane", "plane", "cylinder", "torus"),
  })
  .map(({ rows, cols, holes, isSymmetric, piece, topology }) => {
    const cells = Array(rows * cols).fill(".");
    for (const hole of holes)
      if (hole < cells.length) cells[hole] = cells[isSymmetric ? cells.length - 1 - hole : hole] = "#";
    return { board: cells.join("").replace(new RegExp(`.{${cols}}`, "g"), "$&\n"), piece, topology };
  })
  .filter((options) => {
    const { neighbours } = graphOf(options);
    return neighbours.length > 0 && neighbours.reduce((ways, { length }) => ways * Math.max(1, length - 1), 1) < 2e7;
  });

/** A board with a request on it, and the directed paths that meet the request. */
export const requests = fc
  .record({
    options: boards,
    kind: fc.constantFrom("open", "open", "closed"),
    walk: fc.array(fc.nat(99), { maxLength: 4 }),
    end: fc.option(fc.nat(99), { freq: 2 }),
    strict: fc.boolean(),
  })
  .map(({ options, kind, walk, end, strict }) => {
    const { squares, neighbours } = graphOf(options);
    const prefix = [];
    for (const choice of walk) {
      const moves = (prefix.length > 0 ? neighbours[prefix.at(-1)] : [...squares.keys()]).filter(
        (to) => !prefix.includes(to),
      );
      if (moves.length > 0) prefix.push(moves[choice % moves.length]);
    }
    const to = kind === "open" && end !== null ? end % squares.length : undefined;
    const request = { ...options, kind, strict: strict && kind === "open", to: squares[to] };
    if (prefix.length > 0) request.prefix = prefix.map((vertex) => squares[vertex]);
    const fits = (path) =>
      prefix.every((vertex, step) => path[step] === vertex) &&
      (to ?? path.at(-1)) === path.at(-1) &&
      (kind === "closed" ? isCycle(neighbours, path) : !(strict && neighbours[path[0]].includes(path.at(-1))));
    return {
      request,
      paths: () =>
        allPaths(neighbours)
          .filter(fits)
          .map((path) => path.map((vertex) => squares[vertex])),
    };
  });

/** What `count` means by a request, from its directed paths. */
export function expectedCount({ kind, prefix }, paths) {
  if (kind === "open" || prefix?.length > 1 || paths.length === 0) return BigInt(paths.length);
  return BigInt(paths.length / 2 / (prefix ? 1 : paths[0].length));
}

/** For each vertex, the Hamiltonian paths that begin with `prefix` and end there: Held and Karp's sum over subsets. */
export function pathsByEnd(neighbours, prefix) {
  const order = neighbours.length;
  const ways = new Float64Array(order << order);
  const visited = prefix.reduce((set, vertex) => set | (1 << vertex), 0);
  ways[visited * order + prefix.at(-1)] = 1;
  for (let set = visited; set < 1 << order; set = (set + 1) | visited) {
    for (let at = 0; at < order; at++) {
      const count = ways[set * order + at];
      if (count) for (const to of neighbours[at]) if (!((set >> to) & 1)) ways[(set | (1 << to)) * order + to] += count;
    }
  }
  return [...ways.subarray(-order)];
}

/** Graphs of any density, with vertices from 0 and each edge's lesser end first. */
export const graphs = (mostVertices) =>
  fc.integer({ min: 1, max: mostVertices }).chain((order) =>
    fc.array(fc.tuple(fc.nat(order - 1), fc.nat(order - 1)), { maxLength: 60, size: "max" }).map((pairs) => {
      const edges = pairs.filter(([a, b]) => a !== b).map((pair) => pair.toSorted((a, b) => a - b));
      return { order, edges: [...new Map(edges.map((edge) => [String(edge), edge])).values()] };
    }),
  );
