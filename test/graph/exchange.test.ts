// DOT, GraphML, GML and node-link JSON, and how a file's format is told.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countTours, graphFormatOf, moveGraph, readPicture } from "../../src/index.js";
import { expectRefusal, fixture, run } from "../processes.js";

const countOf = async (options) => (await countTours({ kind: "closed", ...options })).count;

function edgesIn(board, options) {
  const { names, neighbours, successors } = moveGraph({ board, ...options });
  const pairs = (successors ?? neighbours).flatMap((heads, tail) => heads.map((head) => [names[tail], names[head]]));
  return pairs.flatMap(([a, b]) => (successors ? [`${a}>${b}`] : a < b ? [`${a}-${b}`] : [])).sort();
}

// NetworkX, igraph and Graphviz wrote these. Each name has the number of cycles, by a search in Python.
test.each(readdirSync(fixture("written")))("%s is read, by its name or by its text", async (name) => {
  const file = fixture(`written/${name}`);
  const cycles = BigInt(name.split("-")[1]);
  expect([await countOf({ file }), await countOf({ board: readFileSync(file, "utf8") })]).toEqual([cycles, cycles]);
  if (name.startsWith("un-"))
    expect(moveGraph({ file }).names.sort()).toEqual(["007", "7", 'St. "Ives"', "Zürich", "a & b", "graph", "x<y"]);
});

test.each([
  ["roads.dot", 18n],
  ["one-way.gv", 2n],
  ["dot-in-text.txt", 18n],
  ["chains.dot", 18n],
  ["roads.graphml", 18n],
  ["one-way.graphml", 2n],
  ["roads.gml", 18n],
  ["node-edges.json", 18n],
  ["node-links.json", 18n],
  ["ring.graph", 1n],
  ["two-sides.txt", 6n],
])("%s needs no flag", async (name, count) => expect(await countOf({ file: fixture(`inputs/${name}`) })).toBe(count));

test.each([
  ["graph { a -- b -- c }", "a-b b-c"],
  ["strict digraph { a -> { b c }; subgraph s { d -> e } -> f }", "a>b a>c d>e d>f e>f"],
  ["graph { subgraph s { x } y -- subgraph s { z } }", "x-y y-z"],
  ['GRAPH g { NODE [shape=box]; x=y; "a" + "b":n -- c:p:s [k=1][l=2;m] /* c -- d */ // c -- e\n}', "ab-c"],
  ['# 1 "x"\ngraph { a, b -- <<i>h</i>>; "l\\\nm" -- -1.5 }', "-1.5-lm <i>h</i>-a <i>h</i>-b"],
  ['{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0}]}', "a-b"],
  ['{"links":[{"source":{"id":"a"},"target":{"id":"b"}}],"directed":true}', "a>b"],
  ['{"edges":[[1,2],[2,3]]}', "1-2 2-3"],
  [
    '<graphml><graph edgedefault="undirected"><edge source="a" target="b" directed="true"/><edge source="b" target="c"/><node id="a"/><node id="b"/><node id="c"/></graph></graphml>',
    "a>b b>c c>b",
  ],
  ["% asym unweighted\n% 2 2 2\n1 2\n2 1\n", "1>2 2>1"],
  ["Graph 1, order 3.\n3 2\n1 2  1 3\n", "1-2 1-3"],
  ["Graph 1, order 3.\n3 2\n0 1  1 0\n", "0>1 1>0"],
  ["Graph 1, order 3.\n011\n100\n100\n", "1-2 1-3"],
  ["%%MatrixMarket matrix coordinate unsigned-integer symmetric\n2 2 1\n2 1 7\n", "1-2"],
])("%j", (text, edges) => expect(edgesIn(text).join(" ")).toBe(edges));

test.each([
  ["3 3 010 0\n9 2 3\n9 1 3\n9 1 2\n", "metis", "1-2 1-3 2-3"],
  ["1 2.\n2 3.\n", "edges", "1-2 2-3"],
  ["1,2.0\n2,3.0\n", "edges", "1-2 2-3"],
  ["1: 2\n2: 3\n", "edges", "1-2 2-3"],
])("%j as %s", (text, graph, edges) => expect(edgesIn(text, { graph }).join(" ")).toBe(edges));

test.each([
  ["graph { a -> b }", /line 1.*digraph with ->/],
  ["graph {\na -- b\n", /line 2.*whole/],
  ["graph { a-b }", /"-" stands/],
  ["graph { a -- b } graph { c }", /several graphs/],
  ["digraph { a -> b [dir=both] }", /`arcs`.*`arcs: false`/],
  [`graph ${"{".repeat(9999)}`, /200 deep/],
  ['<graphml>\n<graph><node id="a">', /line 2.*XML/],
  ['<graphml><graph><node id="a"/><edge source="a" target="b"/></graph></graphml>', /"b", which is no node/],
  ['<graphml><graph><node id="a"><graph/></node></graph></graphml>', /within a node/],
  ["<graphml><graph><hyperedge/></graph></graphml>", /hyperedge/],
  ["graph [ node [ id 1 ] node [ id 1 ] ]", /two nodes with the id "1"/],
  ["graph [ node [ id 1 ]\nedge [ source 1 ] ]", /line 2.*one target/],
  ["graph [ node [ id 1 ]", /whole/],
  ['{"nodes":[{"id":1},{"id":"1"}],"edges":[{"source":1,"target":1}]}', /two nodes/],
  ['{"edges":[[1,2]],"arcs":true}', /"arcs", which is not read/],
  ['{"nodes":[],"adjacency":[]}', /node_link_data/],
  ['<?xml version="1.0"?>\n<gexf version="1.2">', /GEXF.*read_gexf/],
  [readFileSync(fixture("inputs/roads.net"), "utf8"), /Pajek.*Read_Pajek/],
  [readFileSync(fixture("inputs/facts.lp"), "utf8"), /ASP facts.*bedge/],
])("%j is refused by its cause", (board, cause) => expect(() => moveGraph({ board })).toThrow(cause));

test("a flag does not overrule a signature, and JSON may still be a board", () => {
  expect(() => moveGraph({ board: "graph { a -- b }", graph: "edges" })).toThrow('`graph: "dot"`');
  expect(() => moveGraph({ board: "1 2\n2 3.\n3 1\n", graph: "edges" })).toThrow('both "3" and "3."');
  const texts = ["[[0, 1]]", '{"rows": [[0, 1]]}', '{"a": ["b"], "b": []}'];
  expect(texts.map((text) => graphFormatOf(text, "x.json"))).toEqual([undefined, undefined, "node-link"]);
});

test.each([
  "int main() {\n  return zero;\n}\n",
  "settings {\n}\n",
  "Dear Ann,\nsee you soon\n...\n",
  "Roads\n-----\n",
  '{"grid": [[0, 0], [0, 0]], "start": "a1"}\n',
])("%j is no picture", (text) => expect(() => readPicture(text)).toThrow(/words|no picture|beside its rows/));

test.each([
  ["ring.graph", "1"],
  ["matrix.txt", "18"],
  ["matrices.txt", "18\n1"],
  ["python-pairs.txt", "18"],
  ["quoted-hash.csv", "18"],
])("the advice for %s on standard input works", async (name, counts) => {
  const input = readFileSync(fixture(`inputs/${name}`));
  const [flag] = /--graph \w+/.exec((await run("count - --closed", { input })).stderr);
  expect((await run(`count - --closed --quiet ${flag}`, { input })).stdout).toBe(`${counts}\n`);
});

test("where two readings fit, a flag settles it", async () => {
  const [upper, ring] = ["showg-upper.txt", "ring.graph"].map((name) => fixture(`inputs/${name}`));
  await expect(countOf({ file: upper })).rejects.toThrow(/`arcs: false` if showg -t/);
  expect([await countOf({ file: upper, arcs: false }), await countOf({ file: upper, arcs: true })]).toEqual([18n, 0n]);
  await expect(countOf({ file: ring, graph: "edges" })).rejects.toThrow('`graph: "metis"`');
  expect(await countOf({ file: ring, graph: "edges", header: true })).toBe(0n);
  expect(await countOf({ file: fixture("inputs/showg-arcs.txt"), kind: "open" })).toBe(6n);
  expect(await countOf({ file: fixture("inputs/sentences.txt"), graph: "edges", columns: "1,5" })).toBe(12n);
});

test("several graphs get a result each, and none get none", async () => {
  const input = "\nGraph 1, order 3.\n3 3\n0 1  0 2  1 2\n\nGraph 2, order 3.\n3 1\n0 1\n";
  expect((await run("count - --closed --quiet", { input })).stdout).toBe("1\n0\n");
  expectRefusal(await run("count - --closed --shard 0/2", { input }), /--shard takes one graph/);
  await expect(countOf({ file: fixture("inputs/matrices.txt"), graph: "matrix" })).rejects.toThrow("2 matrices");
  for (const command of ["count", "find"])
    expect(await run(`${command} - --graph graph6`)).toEqual({
      status: 0,
      stdout: "",
      stderr: "The stream holds no graph.\n",
    });
});
