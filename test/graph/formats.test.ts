import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TourcountError } from "../../src/base/errors.js";
import { edgesOf } from "../../src/graph/graph.js";
import { countTours, verifyTour } from "../../src/index.js";
import { readGraph } from "../../src/read/graph/read.js";
import { graphs } from "../oracle.js";
import { expectRefusal, fixture, run } from "../processes.js";
import { SEEDED } from "../sizes.js";

const sextets = (bits) =>
  (bits.match(/.{1,6}/g) ?? []).map((six) => String.fromCharCode(63 + Number.parseInt(six.padEnd(6, "0"), 2))).join("");
const sizeIn6 = (order) => (order < 63 ? "" : "~") + sextets(order.toString(2).padStart(order < 63 ? 6 : 18, "0"));
const numbered = (order) => Array.from({ length: order }, (_, vertex) => vertex);

function sparse6({ order, edges }) {
  const width = 32 - Math.clz32(order - 1);
  const binary = (vertex) => vertex.toString(2).padStart(width, "0");
  let [bits, at] = ["", 0];
  for (const [a, b] of edges.toSorted((one, other) => one[1] - other[1])) {
    bits += b === at ? `0${binary(a)}` : b === at + 1 ? `1${binary(a)}` : `1${binary(b)}0${binary(a)}`;
    at = b;
  }
  return `:${sizeIn6(order)}${sextets(bits.padEnd(Math.ceil(bits.length / 6) * 6, "1"))}`;
}

const pairs = (edges, each) => edges.map(([a, b]) => each(a + 1, b + 1)).join("\n");
const listsOf = ({ order, edges }) =>
  numbered(order).map((vertex) => edges.flatMap(([a, b]) => (a === vertex ? [b + 1] : b === vertex ? [a + 1] : [])));
const matrixOf = (graph) =>
  listsOf(graph).map((list) => numbered(graph.order).map((to) => Number(list.includes(to + 1))));
const hcp = (order, kind) =>
  `NAME : x\nTYPE : HCP\nDIMENSION : ${order}\nEDGE_DATA_FORMAT : ${kind}\nEDGE_DATA_SECTION`;

/** Each with the format that reads it, the number of its first vertex, and whether it can have lone vertices. */
const PRINTERS = [
  ["edges", 1, false, ({ edges }) => `# made today\n${pairs(edges, (a, b) => `v${a} v${b}`)}`],
  ["edges", 1, false, ({ edges }) => `source,target,weight\n${pairs(edges, (a, b) => `"no. ${a}","no. ${b}",0.5`)}`],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `${a}\t${b}\r\n${b}\t${a}\r\n${a}\t${a}\r`)],
  [
    "adjacency",
    1,
    true,
    (graph) =>
      listsOf(graph)
        .map((list, vertex) => `${vertex + 1}: ${list.join(" ")}`)
        .join("\n"),
  ],
  [
    "dimacs",
    1,
    true,
    ({ order, edges }) => `c x\np edge ${order} ${edges.length}\n${pairs(edges, (a, b) => `e ${a} ${b}`)}`,
  ],
  ["dimacs", 1, true, ({ order, edges }) => `p tw ${order} ${edges.length}\n${pairs(edges, (a, b) => `${a} ${b}`)}`],
  ["hcp", 1, true, ({ order, edges }) => `${hcp(order, "EDGE_LIST")}\n${pairs(edges, (a, b) => `${a} ${b}`)}\n-1\nEOF`],
  [
    "hcp",
    1,
    true,
    (graph) =>
      `${hcp(graph.order, "ADJ_LIST")}\n${listsOf(graph)
        .map((list, vertex) => [vertex + 1, ...list, -1].join(" "))
        .join("\n")}\n-1`,
  ],
  [
    "graph6",
    0,
    true,
    ({ order, edges }) => {
      const known = new Set(edges.map(String));
      return (
        sizeIn6(order) +
        sextets(
          numbered(order)
            .flatMap((b) => numbered(b).map((a) => Number(known.has(`${a},${b}`))))
            .join(""),
        )
      );
    },
  ],
  ["graph6", 0, true, sparse6],
  ["edges", 0, false, ({ edges }) => JSON.stringify(edges)],
  ["edges", 0, false, ({ edges }) => JSON.stringify(edges, null, 2)],
  ["edges", 0, false, ({ edges }) => `[${edges.map(([a, b]) => `('v${a}', 'v${b}', {'weight': 2})`).join(", ")}]`],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `(${a}, ${b})`)],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `(${a}, 'x') (${b}, 'x') {}`)],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `x_{${a},j} x_{${b},j}`)],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `stop ${a} -- stop ${b};`)],
  ["edges", 0, false, ({ edges }) => edges.map((edge) => edge.join("-")).join(", ")],
  ["edges", 1, false, ({ edges }) => `My roads;\n;\nFrom;To\n${pairs(edges, (a, b) => `#${a};#${b}`)}`],
  [
    "edges",
    1,
    false,
    ({ edges }) => `from,to\r\n${pairs(edges, (a, b) => `"Gate\n# ${a}, east","Gate\n# ${b}, east"\r`)}`,
  ],
  ["edges", 1, false, ({ edges }) => `id,a,b\n${edges.map(([a, b], row) => [row, a + 1, b + 1]).join("\n")}`],
  ["edges", 1, false, ({ edges }) => pairs(edges, (a, b) => `7 ${a} ${b}`), { columns: "2,3" }],
  [
    "edges",
    1,
    true,
    ({ order, edges }) => `${order} ${edges.length}\n${pairs(edges, (a, b) => `${a} ${b}`)}`,
    { header: true },
  ],
  [
    "edges",
    0,
    true,
    ({ order, edges }) => `\nGraph 1, order ${order}.\n${order} ${edges.length}\n${edges.flat().join(" ")}`,
  ],
  [
    "adjacency",
    0,
    true,
    (graph) =>
      `Graph 1, order ${graph.order}.\n${listsOf(graph)
        .map((list, vertex) => ` ${vertex} : ${list.map((to) => to - 1).join("\n ")};`)
        .join("\n")}`,
  ],
  [
    "adjacency",
    1,
    true,
    (graph) => JSON.stringify(Object.fromEntries(listsOf(graph).map((list, vertex) => [vertex + 1, list]))),
  ],
  [
    "adjacency",
    1,
    true,
    (graph) => JSON.stringify(Object.fromEntries(listsOf(graph).map((list, vertex) => [vertex + 1, list])), null, 2),
  ],
  [
    "adjacency",
    1,
    true,
    (graph) =>
      listsOf(graph)
        .map((list, vertex) => [vertex + 1, ...list].map((own) => `x_{${own}}`).join(" "))
        .join("\n"),
  ],
  [
    "metis",
    1,
    true,
    (graph) =>
      `% x\n${graph.order} ${graph.edges.length}\n${listsOf(graph)
        .map((list) => list.join(" "))
        .join("\n")}`,
  ],
  [
    "metis",
    1,
    true,
    (graph) =>
      `${graph.order} ${graph.edges.length} 011 2\n${listsOf(graph)
        .map((list) => `4 4 ${list.map((to) => `${to} 9`).join(" ")}`)
        .join("\n")}`,
  ],
  ...["", " ", ","].map((gap) => [
    "matrix",
    1,
    true,
    (graph) =>
      matrixOf(graph)
        .map((row) => row.join(gap))
        .join("\n"),
  ]),
  ["matrix", 1, true, (graph) => JSON.stringify(matrixOf(graph))],
  [
    "mtx",
    1,
    true,
    ({ order, edges }) =>
      `%%MatrixMarket matrix coordinate real symmetric\n% x\n${order} ${order} ${edges.length}\n${pairs(edges, (a, b) => `${b} ${a} 0.5`)}`,
  ],
  [
    "mtx",
    1,
    true,
    (graph) =>
      `%%MatrixMarket matrix array integer symmetric\n${graph.order} ${graph.order}\n${matrixOf(graph)
        .flatMap((row, at) => row.slice(at))
        .join("\n")}`,
  ],
];

describe.each(PRINTERS)("%s, way %#", (format, origin, keepsLoneVertices, print, options) => {
  const samples = graphs(70).filter(({ edges }) => edges.length > 1);

  test("reads back what was printed", () => {
    const property = fc.property(samples, (graph) => {
      const { names, neighbours } = readGraph(print(graph), format, options);
      const numberOf = (vertex) => Number(names[vertex].replace(/\D/g, "")) - origin;
      const read = edgesOf(neighbours).map((edge) => String(edge.map(numberOf).sort((a, b) => a - b)));
      expect(read.sort()).toEqual(graph.edges.map(String).sort());
      expect(names.length).toBe(keepsLoneVertices ? graph.order : new Set(graph.edges.flat()).size);
    });
    fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
  });

  test("reads a damaged file or refuses it in one line", () => {
    const junk = fc.constantFrom(...'019 ,;:\t\n"-#~?e', "-1", "99999999999", "EOF", "\ufeff", "");
    const property = fc.property(samples, fc.nat(200), fc.nat(5), junk, (graph, at, cut, piece) => {
      try {
        const { names, neighbours } = readGraph([...print(graph)].toSpliced(at, cut, piece).join(""), format, options);
        return neighbours.flat().every((vertex) => names[vertex] !== undefined);
      } catch (error) {
        if (error instanceof TourcountError) return !error.message.includes("\n");
        throw error;
      }
    });
    fc.assert(property, SEEDED);
  });
});

test.each([
  ["edges", "a b\nb c\nd\n", /line 3/],
  ["edges", "0 1 1\n1 0 1\n1 1 0\n", /matrix/],
  ["dimacs", "p edge 3 2\ne 1 2\ne 2 4", /line 3.*"4"/],
  ["hcp", `${hcp(3, "EDGE_LIST")}\n1 2\n-1\nFIXED_EDGES :\n1 2\n-1`, /FIXED_EDGES/],
  ["graph6", "&B?", /need 2 more characters/],
  ["metis", "3 2\n2 3\n3\n1\n", /no reverse/],
  ["edges", "1 2 9\n2 3 4\n3 1 6\n", /line 1.*`columns/],
  ["edges", "2.5 1 2\n0.5 2 3\n1 3 1\n", /line 1.*`columns/],
  ["edges", "a b\nb c d\nc a\n", /line 2/],
  ["edges", "6 13\n0 1\n1 2\n2 3\n3 4\n4 5\n", /line 1.*`header: false`/],
  ["edges", "# Nodes: 4 Edges: 3\n0 1\n1 2\n2 0\n", /line 1.*4 nodes/],
  ["edges", "[(0, 1), (1, 2),\n(2, 0)", /line 1.*never closed/],
  ["edges", 'from,to\na,b\n"b,c\nc,a\n', /line 3.*quote/],
  ["edges", "Ash,Elm\nElm,Fir\n#4,Ash\n", /line 3.*name or a comment/],
  ["edges", "Ann Lee,Cook\nBo Ng,Maid\nCy Po,Page\n", /`separator`/],
  ["dimacs", "p edge 3 2\ne 1 2\ne 2 3\ne 3 1", /line 1.*promises 2/],
  ["dimacs", "p edge 4 2\ne 1 2 e 3 4\ne 2 3", /line 2/],
  ["metis", "3 3\n2 3\n1 3\n", /line 1.*whole/],
  ["matrix", "0 1 1\n1 0 1\n1 x 0\n", /line 3.*"x"/],
  ["mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n2 1\n3 1\n", /line 2.*whole/],
])("%s refuses %j by its cause", (format, text, cause) => expect(() => readGraph(text, format)).toThrow(cause));

test("files are known by their names, and a bare list of edges is not taken for a board", async () => {
  expect((await countTours({ file: fixture("graphs/graph.hcp"), kind: "closed" })).count).toBe(6n);
  expect((await countTours({ file: fixture("graphs/graph.edges"), kind: "open" })).count).toBe(132n);
  expectRefusal(await run("count -", { input: readFileSync(fixture("graphs/graph.edges")) }), /--graph edges/);
  expect(verifyTour({ file: fixture("graphs/compound-leaper.txt"), piece: "0,3+2,2" }).valid).toBe(true);
});

test("a stream of graphs gets a result a line", async () => {
  const { stdout } = await run("count - --graph graph6 --closed --quiet", { input: ">>graph6<<C~\nCr\n\nCF\nD~{\n" });
  expect(stdout).toBe("3\n1\n0\n12\n");
});

test("a slip in a name, and a header alone, are refused; names that mostly differ in case are read", () => {
  expect(() => readGraph("Bath York\nYork Hull\nHull Ely\nEly bath.", "edges")).toThrow(/"Bath" and "bath\."/);
  expect(() => readGraph("1 2\n2 3\n3 01", "edges")).toThrow(/"1" and "01"/);
  expect(() => readGraph("00 1\n01 2\n02 0", "edges")).toThrow(/"0" and "00"/);
  expect(readGraph("0 1\n1 01\n01 00\n00 0", "edges").names).toHaveLength(4);
  expect(readGraph("01 02\n02 10\n10 01", "edges").names).toHaveLength(3);
  expect(() => readGraph("from,to,weight", "edges")).toThrow(/no edges/);
  expect(readGraph("abc Abc\nAbc ABc\nABc abc", "edges").names).toHaveLength(3);
});

test.each([
  ["edges", "a -> b\nb -> c\nc -> a\na -> c", {}],
  ["edges", "a b\nb c\nc a\na c", { arcs: true }],
  ["adjacency", "1: 2 3\n2: 3\n3: 1", { arcs: true }],
  ["dimacs", "p sp 3 4\na 1 2 5\na 2 3 5\na 3 1 5\na 1 3 5", {}],
  ["matrix", "011\n001\n100", {}],
  ["mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 4\n1 2\n1 3\n2 3\n3 1", {}],
  ["hcp", `${hcp(3, "EDGE_LIST")}\n1 2\n1 3\n2 3\n3 1\n-1`, { arcs: true }],
  ["graph6", "&BX_", {}],
])("%s holds a directed graph: %j", (format, text, options) => {
  expect(readGraph(text, format, options).successors).toEqual([[1, 2], [2], [0]]);
  expect(readGraph(text, format, { arcs: false })).not.toHaveProperty("successors");
});
