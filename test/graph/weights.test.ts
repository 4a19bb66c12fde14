// Every reader that can hold weights keeps them, exactly.

import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countTours, findTour, listTours } from "../../src/index.js";
import { expectRefusal, jsonLines, run, scratch } from "../processes.js";

const EDGES = [
  [1, 2, 1.5],
  [1, 3, 20],
  [1, 4, -3],
  [2, 3, 400],
  [2, 4, 0.25],
  [3, 4, 6000],
];
const CYCLES = [417.25, 6021.75, 6398.5];
const WHOLE = EDGES.map(([a, b, weight]) => [a, b, Math.abs(4 * weight)]);
const WHOLE_CYCLES = [1693, 24087, 25618];

const each = (write, edges = EDGES, between = "\n") => edges.map((edge) => write(...edge)).join(between);
const weightOf = (edges, a, b) =>
  edges.find((edge) => edge[0] === Math.min(a, b) && edge[1] === Math.max(a, b))?.[2] ?? 0;
const rowsOf = (edges, write, between = " ") =>
  [1, 2, 3, 4].map((a) => [1, 2, 3, 4].flatMap((b) => write(a, b, weightOf(edges, a, b))).join(between)).join("\n");
const tsp = (head, body) => `NAME: four\nTYPE: TSP\nDIMENSION: 4\n${head}\n${body}\nEOF\n`;
const explicit = (format, keeps) =>
  tsp(
    `EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ${format}`,
    `EDGE_WEIGHT_SECTION\n${rowsOf(WHOLE, (a, b, weight) => (keeps(a, b) ? weight : []))}`,
  );

async function weightsIn(graph, board, options = {}) {
  const { byWeight } = await countTours({ graph, board, kind: "closed", weight: "given", ...options });
  return byWeight.map(({ weight }) => weight);
}

test.each([
  ["edges", each((a, b, w) => `${a} ${b} ${w}`)],
  ["edges", `source,target,weight\r\n${each((a, b, w) => `${a},${b},${w}`, EDGES, "\r\n")}`],
  ["edges", `from;to;km\n${each((a, b, w) => `v${a};v${b};${String(w).replace(".", ",")}`)}`],
  ["edges", `weight,source,target\n${each((a, b, w) => `${w},${a},${b}`)}`],
  ["edges", each((a, b, w) => `${a} ${b} {'weight': ${w}}`)],
  ["edges", `[${each((a, b, w) => `(${a}, ${b}, ${w})`, EDGES, ", ")}]`],
  ["edges", each((a, b, w) => `${a} ${b} ${w.toExponential(18)}`)],
  ["edges", `km,toll,a,b\n${each((a, b, w) => `${w},7,${a},${b}`)}`, { columns: "a,b,km" }],
  ["edges", `% sym weighted\n% 6 4 4\n${each((a, b, w) => `${a} ${b} ${w}`)}`],
  ["matrix", rowsOf(EDGES, (_a, _b, weight) => weight)],
  ["matrix", `,A,B,C,D\n${rowsOf(EDGES, (a, b, weight) => (b === 1 ? ["ABCD"[a - 1], weight] : weight), ",")}`],
  ["matrix", rowsOf(EDGES, (_a, _b, weight) => String(weight).replace(".", ","), ";")],
  ["matrix", rowsOf(EDGES, (a, b, weight) => (a < b ? "" : weight), ",")],
  ["matrix", ";New York;B;C;D\nNew York;;1,5;20;-3\nB;;;400;0,25\nC;;;;6000\nD;;;;"],
  ["matrix", "km\tA\tB\tC\tD\nA\t\t1.5\t20\t-3\nB\t1.5\t\t400\t0.25\nC\t20\t400\t\t6000\nD\t-3\t0.25\t6000\t\n"],
  ["mtx", `%%MatrixMarket matrix coordinate real symmetric\n4 4 6\n${each((a, b, w) => `${b} ${a} ${w}`)}`],
  ["dot", `graph {\n${each((a, b, w) => `${a} -- ${b} [color=red, weight="${w}"];`)}\n}`],
  [
    "gml",
    `graph [\n${[1, 2, 3, 4].map((id) => `node [ id ${id} ]`).join("\n")}\n${each((a, b, w) => `edge [ source ${a} target ${b} weight ${w} ]`)}\n]`,
  ],
  [
    "graphml",
    `<graphml><key id="d0" for="edge" attr.name="weight" attr.type="double"><default>20</default></key><graph edgedefault="undirected">${[1, 2, 3, 4].map((id) => `<node id="${id}"/>`).join("")}${each((a, b, w) => `<edge source="${a}" target="${b}">${w === 20 ? "" : `<data key="d0">${w}</data>`}</edge>`)}</graph></graphml>`,
  ],
  [
    "node-link",
    JSON.stringify({
      nodes: [1, 2, 3, 4].map((id) => ({ id })),
      links: EDGES.map(([source, target, weight]) => ({ source, target, weight })),
    }),
  ],
  [{ edges: EDGES }, undefined],
])("%j keeps signs and decimals: %j", async (graph, text, options) =>
  expect(await weightsIn(graph, text, options)).toEqual(CYCLES),
);

test.each([
  ["metis", `4 6 1\n${rowsOf(WHOLE, (a, b, weight) => (a === b ? [] : [b, weight]))}`],
  ["dimacs", `p edge 4 6\n${each((a, b, w) => `e ${a} ${b} ${w}`, WHOLE)}`],
  ["hcp", explicit("FULL_MATRIX", () => true)],
  ["hcp", explicit("UPPER_ROW", (a, b) => b > a)],
  ["hcp", explicit("LOWER_DIAG_ROW", (a, b) => b <= a)],
  ["hcp", explicit("UPPER_DIAG_COL", (a, b) => b <= a)],
])("%s keeps whole numbers: %j", async (graph, text) => expect(await weightsIn(graph, text)).toEqual(WHOLE_CYCLES));

test.each([
  ["EUC_2D", [14, 16, 18]],
  ["CEIL_2D", [16, 20]],
  ["MAN_2D", [14, 20, 22]],
])("TSPLIB's %s rounds each distance", async (type, weights) =>
  expect(
    await weightsIn("hcp", tsp(`EDGE_WEIGHT_TYPE: ${type}`, "NODE_COORD_SECTION\n1 0 0\n2 3.1 0\n3 3.1 4\n4 0 4")),
  ).toEqual(weights),
);

test("a matrix that is not symmetric has arcs, and tenths add up exactly", async () =>
  expect(await weightsIn("matrix", "0 0.1 1\n2 0 0.2\n0.3 4 0")).toEqual([0.6, 7]));

test.each([
  ["edges", "1 2 5\n2 3\n3 1 4", /line 2/],
  ["edges", "a b\nb c\nc a", /line 1.*no weight/],
  ["edges", "a b 5\nb c 1\nc a 4\nb a 6", /line 4.*weighs 6, but 5 by line 1/],
  ["edges", "a b 5\nb c inf\nc a 4", /line 2/],
  ["edges", "a;b;1,200\nb;c;2,500\nc;a;7", /line 1.*thousands or decimals/],
  ["edges", "a b 0.30000000000000004\nb c 1\nc a 4", /line 1.*round the weights/],
  ["dot", "graph {\na -- b [weight=1]\nb -- c\nc -- a [weight=2]}", /line 3.*no weight/],
  ["matrix", ",1,,2\n1,,0,3\n,0,,4\n2,3,4,", /line 2.*0 may be a weight or no edge/],
  ["edges", "a;b;1.200\nb;c;2,5\nc;a;7", /line 2.*thousands or decimals/],
  ["graph6", "Bw", /holds none/],
  [
    {
      edges: [
        [1, 2, 1],
        [2, 3],
        [3, 1, 1],
      ],
    },
    undefined,
    /"2" to "3" has no weight/,
  ],
])("%j refuses %j by its cause", (graph, text, cause) => expect(weightsIn(graph, text)).rejects.toThrow(cause));

test("a best path does not pass for a cycle, and a matrix gets its hint and its note", async () => {
  const graph = {
    edges: [
      ["A", "B", 1],
      ["B", "C", 2],
      ["C", "A", 10],
    ],
  };
  expect(await findTour({ graph, weight: "given", least: true })).toMatchObject({ closed: false, tourWeight: 3 });
  expect(listTours({ graph, weight: "given", least: true }).next().value).toMatchObject({
    closed: false,
    tourWeight: 3,
  });
  const [board, notes] = [",A,B,C\nA,0,1,2\nB,1,0,5\nC,2,6,0", []];
  await expect(countTours({ board, kind: "closed", weight: "given" })).rejects.toThrow('`graph: "matrix"`');
  await weightsIn("matrix", board, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/directed.*"C" to "B" weighs 6, but 5/)]);
});

test("the command prints, draws, finds and weighs", async () => {
  const path = scratch();
  const file = path("roads.edges");
  writeFileSync(file, `from,to,miles\n${each((...row) => row.join(","))}\n`);
  const stdoutOf = async (command) => (await run(`${command} --weight given`)).stdout;
  expect(jsonLines(await stdoutOf(`count ${file} --closed --json --svg ${path("roads.svg")}`))).toMatchObject([
    { count: "3", byWeight: CYCLES.map((weight) => ({ weight, count: "1" })) },
  ]);
  expect(await stdoutOf(`count ${file} --closed --format csv`)).toMatch(
    /count,weight,tourWeight\n.*,3,given,\n.*,1,given,417\.25\n/,
  );
  expect(await stdoutOf(`count ${file} --closed`)).toContain("mean: 4279.166667");
  expect(await stdoutOf(`count ${file} --closed --least`)).toContain("it weighs 417.25");
  const tour = await stdoutOf(`find ${file} --closed --most`);
  expect((await run(`verify --board ${file} --closed --weight given`, { input: tour })).stdout).toContain(
    "weighs 6398.5",
  );
  expectRefusal(await run(`list ${file} --weight given`), /--least/);
});
