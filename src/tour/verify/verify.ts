// Checks tours as people write them, and names the first fault in their own notation.

import { badInput } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { linesOf } from "../../base/text.js";
import type { Arena, Place } from "../../board/arena.js";
import { arenaOf } from "../../board/arena.js";
import { type BoardFields, boardOf, type Square, type SquareInput } from "../../board/notation.js";
import type { ArenaOptions } from "../../board/parse-arena.js";
import { parseArena } from "../../board/parse-arena.js";
import type { GraphData } from "../../graph/formats/read.js";
import type { Names } from "../tour.js";
import { closes, firstFault } from "../tour.js";
import { coordinateReadings } from "./moves.js";
import { toursIn, type WrittenTour } from "./read.js";
import type { Reading, Setting } from "./reading.js";
import { tsplibTours, vertexLists } from "./vertices.js";

type FoundTour = BoardFields & { tour: readonly Place[] | null };

export interface VerifyOptions extends Partial<Omit<ArenaOptions, "holes">> {
  /** Text in any notation, a list of squares, or a whole result of `findTour`. */
  tour?: string | readonly (Place | number)[] | null | Partial<FoundTour>;
  /** The characters that are holes in a picture; or with a size, the holes' names, as `findTour` gives them. */
  holes?: string | readonly string[];
  /** In place of `tour`, in Node: a path, or "-" for standard input. */
  file?: string;
  /** Require a closed tour. */
  closed?: boolean;
  /** Require this start. */
  from?: SquareInput;
}

export interface Verdict extends BoardFields {
  valid: boolean;
  /** Whether it is a tour whose last square is a move from its first. */
  closed: boolean;
  fault: string | null;
  faultKind: "not-a-tour" | "wrong-start" | "not-closed" | null;
  /** How the text was read, and the line where this tour begins. */
  reading: string;
  line: number;
}

/** A path through an arena, as some text gives it. */
interface Attempt extends Pick<Reading, "words" | "fault" | "returns"> {
  arena: Arena;
  steps: (number | string)[];
  names: Names;
}

/** The verdict, and how far the attempt got. */
function judge(attempt: Attempt, line: number, options: VerifyOptions): [Verdict, number] {
  const { arena, steps, names } = attempt;
  const { graph } = arena;
  const fault = attempt.fault ?? firstFault(graph, steps, names);
  const path = steps as number[];
  const closed = !fault && closes(graph, path);
  const verdict = (faultKind: Verdict["faultKind"], text: string | null, progress: number): [Verdict, number] => [
    { valid: !faultKind, ...arena.fields, closed, fault: text, faultKind, reading: attempt.words, line },
    progress,
  ];
  if (fault) return verdict("not-a-tour", fault.text, fault.step);
  const leap = `${names.step(path.length - 1)} back to ${names.step(0)} is not ${graph.words.anEdge}`;
  if (attempt.returns && !closed) return verdict("not-a-tour", leap, path.length);
  const from = options.from === undefined ? path[0] : arena.vertexAt(options.from, "--from");
  if (from !== path[0]) {
    return verdict("wrong-start", `it starts at ${names.vertex(path[0])}, not ${names.vertex(from)}`, path.length + 1);
  }
  if (options.closed && !closed) {
    return verdict(
      "not-closed",
      path.length < 3 ? `a cycle needs three ${graph.words.vertices}` : leap,
      path.length + 2,
    );
  }
  return verdict(null, null, Infinity);
}

function attemptOn({ board, cells, names, ...rest }: Reading): Attempt {
  const arena = arenaOf(board);
  const steps = cells.map((cell) =>
    cell === undefined ? `is off the ${board.size} board` : board.holes.has(cell) ? "is a hole" : arena.vertexOf(cell),
  );
  return { ...rest, arena, steps, names: { step: names.step, vertex: (vertex) => names.cell(arena.cellOf(vertex)) } };
}

function verdictsOnGraph(arena: Arena, options: VerifyOptions): Verdict[] {
  const { graph } = arena;
  const given =
    typeof options.tour === "object" && options.tour && "tour" in options.tour ? options.tour.tour : options.tour;
  if (typeof given !== "string" && !Array.isArray(given)) throw badInput("a tour must be text, or a list of vertices");
  const lists =
    typeof given === "string"
      ? (tsplibTours(given) ?? vertexLists(given, graph))
      : [{ line: 1, names: given.map(String), words: "a list of vertices" }];
  if (lists.length === 0) throw badInput("there is no path in the text");
  const indexOf = new Map(range(graph.order).map((vertex) => [graph.nameOf(vertex), vertex]));
  return lists.map(({ line, names, words }) => {
    const returns = names.length > 3 && names[0] === names.at(-1);
    const steps = names
      .slice(0, returns ? -1 : undefined)
      .map((name) => indexOf.get(name) ?? "is not a vertex of the graph");
    return judge(
      { arena, steps, words, returns, names: { step: (step) => names[step], vertex: graph.nameOf } },
      line,
      options,
    )[0];
  });
}

function bestVerdict({ line, readings }: WrittenTour, options: VerifyOptions): Verdict {
  let best: [Verdict, number] | undefined;
  for (const reading of readings) {
    const judged = judge(attemptOn(reading), line, options);
    if (judged[0].valid) return judged[0];
    if (!best || judged[1] > best[1]) best = judged;
  }
  return (best as [Verdict, number])[0];
}

function listedTour(squares: unknown, line: number, setting: Setting): WrittenTour {
  const isSquare = (square: unknown, _: number, [first]: unknown[]): boolean =>
    Array.isArray(square) &&
    [2, 3].includes(square.length) &&
    square.length === (first as Square).length &&
    square.every(Number.isInteger);
  if (!Array.isArray(squares) || squares.length === 0 || !squares.every(isSquare)) {
    throw badInput("a tour must be text, or a list of [row, col] pairs");
  }
  return { line, readings: coordinateReadings(squares, setting) };
}

/** A result of `findTour` or `listTours`, which names its own board. */
function foundTour(found: Partial<FoundTour>, line: number, setting: Setting): WrittenTour {
  const { board, holes = [], tour } = found;
  const [piece, topology] = [setting.piece ?? found.piece ?? "knight", setting.topology ?? found.topology ?? "plane"];
  const own = board === undefined ? undefined : boardOf({ board, piece, topology, holes });
  return listedTour(tour, line, { piece, topology, given: setting.given ?? own });
}

/** What `find --json` and `list --json` print: a tour a line. */
function resultsIn(text: string, setting: Setting): WrittenTour[] | undefined {
  if (!/^\s*\{"board":/.test(text)) return undefined;
  try {
    return linesOf(text).flatMap((line, index) =>
      line.trim() ? [foundTour(JSON.parse(line), index + 1, setting)] : [],
    );
  } catch {
    return undefined;
  }
}

function givenArena(options: VerifyOptions): Arena | undefined {
  const { board, graph, piece = "knight", topology = "plane", holes } = options;
  if (board === undefined && holes !== undefined) throw badInput("--holes applies to the picture that --board names");
  if (board === undefined && typeof graph === "string")
    throw badInput("--graph names the format of the file that --board names");
  if (board === "graph" && !(graph as GraphData | undefined)?.edges)
    throw badInput("a path of a graph is checked against that graph: give it too");
  if (board === undefined && graph === undefined) return undefined;
  if (typeof holes !== "object") return parseArena({ ...options, holes });
  return arenaOf(boardOf({ board: board as string, piece, topology, holes: [...holes] }));
}

function writtenTours(tour: VerifyOptions["tour"], setting: Setting): WrittenTour[] {
  if (typeof tour === "string") return resultsIn(tour, setting) ?? toursIn(tour, setting);
  return [
    tour && typeof tour === "object" && "tour" in tour ? foundTour(tour, 1, setting) : listedTour(tour, 1, setting),
  ];
}

/** A verdict for each tour in the text. */
export function verifyTours(options: VerifyOptions): Verdict[] {
  if (options.file !== undefined) throw badInput('file needs Node: import "tourcount", or give the text as tour');
  const arena = givenArena(options);
  if (arena && !arena.board) return verdictsOnGraph(arena, options);
  const setting = { piece: options.piece, topology: options.topology, given: arena?.board };
  return writtenTours(options.tour, setting).map((written) => bestVerdict(written, options));
}

export function verifyTour(options: VerifyOptions): Verdict {
  const verdicts = verifyTours(options);
  if (verdicts.length > 1) throw badInput(`the text holds ${verdicts.length} tours: use verifyTours`);
  return verdicts[0];
}
