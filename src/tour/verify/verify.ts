// Checks tours as people write them, and names the first fault in their own notation.

import { badInput, quote } from "../../base/errors.js";
import { omit, range } from "../../base/lists.js";
import { mention } from "../../base/mentions.js";
import type { OptionsOf } from "../../base/options.js";
import { choice, isText, listOf, option, SWITCH, TEXT } from "../../base/options.js";
import { offsetOfLine } from "../../base/text.js";
import type { LabelledGraph, Place } from "../../board/labelled-graph.js";
import { graphOfBoard } from "../../board/labelled-graph.js";
import { type BoardFields, boardOf, type Square } from "../../board/notation.js";
import type { Graph } from "../../graph/graph.js";
import { verticesByName } from "../../read/graph/labelled.js";
import type { GraphData } from "../../read/graph/read.js";
import { refuseReadingOptions } from "../../read/graph/settings.js";
import { GRAPH_OPTIONS, parseGraph } from "../../read/input.js";
import { visitingOrderReadings } from "../../read/tour/grid.js";
import { coordinateReading } from "../../read/tour/moves.js";
import { toursIn, type WrittenTour } from "../../read/tour/read.js";
import type { Setting } from "../../read/tour/reading.js";
import type { VertexList } from "../../read/tour/vertices.js";
import { tsplibTours, vertexLists } from "../../read/tour/vertices.js";
import type { Verdict } from "./judge.js";
import { bestVerdict, judge, REQUIREMENTS } from "./judge.js";

type FoundTour = BoardFields & { tour: readonly Place[] | null };

export const VERIFY_OPTIONS = {
  ...GRAPH_OPTIONS,
  ...REQUIREMENTS,
  /** Text in any notation, a list of squares or of edges, or a whole result of `findTour`. */
  tour: option<string | readonly (Place | number | readonly (Place | number)[])[] | null | Partial<FoundTour>>(
    "text, or a list of squares",
    (value) => isText(value) || typeof value === "object",
  ),
  /** The characters that are holes in a picture; or with a size, the holes' names, as `findTour` gives them. */
  holes: option<string | readonly string[]>("text", (value) => isText(value) || listOf(isText)(value)),
  /** In Node, the path of what is not given otherwise: the tours, or beside a `tour`, its board or graph. */
  file: TEXT,
  /** These let a result of `findTour` serve as the options. */
  least: SWITCH,
  most: SWITCH,
  tourWeight: option<number>("a number", Number.isFinite),
  outcome: choice(["found"]),
  reason: option<null>("null", (value) => value === null),
};

export type VerifyOptions = OptionsOf<typeof VERIFY_OPTIONS>;

function listsIn(text: string, first: number, graph: Graph): VertexList[] {
  const numbered = "\n".repeat(first - 1) + text;
  return tsplibTours(numbered) ?? vertexLists(numbered, graph);
}

function verdictsOnGraph(graph: LabelledGraph, options: VerifyOptions): Verdict[] {
  const given =
    typeof options.tour === "object" && options.tour && "tour" in options.tour ? options.tour.tour : options.tour;
  if (typeof given !== "string" && !Array.isArray(given)) throw badInput("a tour must be text, or a list of vertices");
  const indexOf = verticesByName(range(graph.order).map(graph.nameOf));
  const lists =
    typeof given === "string"
      ? listsIn(...chosenText(given, options), graph)
      : [
          {
            line: 1,
            lastLine: 1,
            names: given.flatMap((item) => (indexOf.has(String(item)) ? [item] : item)).map(String),
            words: "a list of vertices",
          },
        ];
  if (lists.length === 0) throw badInput("there is no path in the text");
  return lists.map(({ names, words, ...lines }) => {
    const steps = names.map((name) => indexOf.get(name) ?? "is not a vertex of the graph");
    return judge(
      { graph, steps, words, names: { step: (step) => names[step], vertex: graph.nameOf } },
      lines,
      options,
    )[0];
  });
}

/** Values are rows and columns from 0, and are read in no other way. A pair of them is an edge. */
function listedTour(given: unknown, line: number, setting: Setting): WrittenTour {
  const squares = Array.isArray(given) && Array.isArray(given[0]?.[0]) ? given.flat() : given;
  const isSquare = (square: unknown, _: number, [first]: unknown[]): boolean =>
    Array.isArray(square) &&
    [2, 3].includes(square.length) &&
    square.length === (first as Square).length &&
    square.every(Number.isInteger);
  if (!Array.isArray(squares) || squares.length === 0 || !squares.every(isSquare)) {
    throw badInput("a tour must be text, or a list of [row, col] pairs");
  }
  return { line, lastLine: line, readings: [coordinateReading(squares, setting)] };
}

/** A result of `findTour` or `listTours`, which names its own board. */
function foundTour(found: Partial<FoundTour>, line: number, setting: Setting): WrittenTour {
  const { board, holes = [], tour } = found;
  const [piece, topology] = [setting.piece ?? found.piece ?? "knight", setting.topology ?? found.topology ?? "plane"];
  const own = board === undefined ? undefined : boardOf({ board, piece, topology, holes });
  return listedTour(tour, line, { piece, topology, given: setting.given ?? own });
}

/** What `find --json` and `list --json` print: a tour a line. */
function* resultsIn(text: string, first: number, setting: Setting): Generator<WrittenTour> {
  let number = first;
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r*\n|\r|$)/g)) {
    const found = line.trim() ? parseJson(line) : undefined;
    if (line.trim() && !found) throw badInput(`line ${number} is not a whole result of find or list`);
    if (found) yield foundTour(found as Partial<FoundTour>, number, setting);
    number++;
  }
}

const isResult = (text: string): boolean => /^\s*\{"board":/.test(text);

function parseJson(line: string): object | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value?.board === "string" && Array.isArray(value.holes) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The lines that the options choose, and the number of the first. */
function chosenText(text: string, { lines }: VerifyOptions): [string, number] {
  if (lines === undefined) return [text, 1];
  const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(String(lines).trim()) ?? [];
  if (!(Number(first) >= 1 && Number(last) >= Number(first)))
    throw badInput(`\`lines\` must be a range such as 4-8, not ${quote(lines)}`);
  return [text.slice(offsetOfLine(text, Number(first) - 1), offsetOfLine(text, Number(last))), Number(first)];
}

function givenGraph(options: VerifyOptions): LabelledGraph | undefined {
  const { board, graph, piece = "knight", topology = "plane", holes } = options;
  if (board === undefined && holes !== undefined) throw badInput("`holes` applies to the picture that `board` names");
  if (board === undefined && typeof graph === "string")
    throw badInput("`graph` names the format of the file that `board` names");
  if (board === "graph" && !(graph as GraphData | undefined)?.edges)
    throw badInput("a path of a graph is checked against that graph: give it too");
  if (board === undefined && graph === undefined) return void refuseReadingOptions(options, "a tour");
  if (board === "graph") return parseGraph({ graph, arcs: options.arcs, weight: options.weight });
  if (typeof holes !== "object") return parseGraph({ ...options, holes });
  return graphOfBoard(boardOf({ board: board as string, piece, topology, holes: [...holes] }));
}

function writtenTours(options: VerifyOptions, setting: Setting): Iterable<WrittenTour> {
  const { tour } = options;
  if (typeof tour !== "string")
    return [
      tour && typeof tour === "object" && "tour" in tour ? foundTour(tour, 1, setting) : listedTour(tour, 1, setting),
    ];
  const [text, first] = chosenText(tour, options);
  if (isResult(text)) return resultsIn(text, first, setting);
  const indented = /^\s*\{\s*"board"/.test(text) && parseJson(text);
  if (indented) return [foundTour(indented, first, setting)];
  const listed = tsplibTours(text)?.map(({ names, ...lines }) => ({
    ...lines,
    readings: [...visitingOrderReadings(names, setting)],
  }));
  return listed?.length && listed.every(({ readings }) => readings.length > 0) ? listed : toursIn(text, first, setting);
}

/** A verdict for each tour in the text, one by one, in little memory. */
export function* eachVerdict(given: VerifyOptions): Generator<Verdict> {
  if (given.open && (given.closed || given.kind === "closed"))
    throw badInput('`kind: "closed"` cannot be used with `kind: "open"`: choose one');
  const kind = given.kind ?? (given.open ? "open" : given.closed ? "closed" : undefined);
  if ((given.least || given.most) && !given.outcome)
    throw badInput(
      `${mention(given.least ? "least" : "most")} is not taken: only a count shows that a tour is the best`,
    );
  const options = { ...omit(given, "least", "most"), kind, closed: given.closed || kind === "closed" };
  if (options.file !== undefined) throw badInput('file needs Node: import "tourcount", or give the text as tour');
  if (options.lines !== undefined && typeof options.tour !== "string")
    throw badInput("`lines` applies to a tour's text");
  const graph = givenGraph(options);
  if (graph && !graph.board) return yield* verdictsOnGraph(graph, options);
  const setting = { piece: options.piece, topology: options.topology, given: graph?.board };
  for (const written of writtenTours(options, setting)) yield bestVerdict(written, options);
}

export const verifyTours = (options: VerifyOptions): Verdict[] => [...eachVerdict(options)];

export function verifyTour(options: VerifyOptions): Verdict {
  const verdicts = verifyTours(options);
  if (verdicts.length > 1) throw badInput(`the text holds ${verdicts.length} tours: use verifyTours`);
  return verdicts[0];
}
