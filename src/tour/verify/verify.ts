// Checks tours as people write them, and names the first fault in their own notation.

import { badInput } from "../../base/errors.js";
import { linesOf } from "../../base/text.js";
import { arenaOf } from "../../board/arena.js";
import type { Board } from "../../board/board.js";
import { type BoardOptions, parseBoard } from "../../board/board.js";
import { type BoardFields, boardOf, parseSquare, type Square, type SquareInput } from "../../board/notation.js";
import { pieceInWords } from "../../board/piece.js";
import { closes, firstFault } from "../tour.js";
import { coordinateReadings } from "./moves.js";
import { toursIn, type WrittenTour } from "./read.js";
import type { Reading, Setting } from "./reading.js";

type FoundTour = BoardFields & { tour: readonly Square[] | null };

export interface VerifyOptions extends Partial<Omit<BoardOptions, "holes">> {
  /** Text in any notation, a list of squares, or a whole result of `findTour`. */
  tour?: string | readonly Square[] | null | Partial<FoundTour>;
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

/** The verdict, and how far the reading got. */
function judge(reading: Reading, line: number, options: VerifyOptions): [Verdict, number] {
  const { board, names } = reading;
  const { graph, vertexOf, cellOf, fields } = arenaOf(board);
  const steps = reading.cells.map((cell) =>
    cell === undefined ? `is off the ${board.size} board` : board.holes.has(cell) ? "is a hole" : vertexOf(cell),
  );
  const fault =
    reading.fault ?? firstFault(graph, steps, { step: names.step, vertex: (vertex) => names.cell(cellOf(vertex)) });
  const cells = reading.cells as number[];
  const closed = !fault && closes(graph, steps as number[]);
  const verdict = (faultKind: Verdict["faultKind"], text: string | null, progress: number): [Verdict, number] => [
    { valid: !faultKind, ...fields, closed, fault: text, faultKind, reading: reading.words, line },
    progress,
  ];
  if (fault) return verdict("not-a-tour", fault.text, fault.step);
  const leap = `${names.step(cells.length - 1)} back to ${names.step(0)} is not a ${pieceInWords(board.piece)}'s move`;
  if (reading.returns && !closed) return verdict("not-a-tour", leap, cells.length);
  const from = options.from === undefined ? cells[0] : parseSquare(board, options.from, "--from");
  if (from !== cells[0]) {
    return verdict("wrong-start", `it starts at ${names.cell(cells[0])}, not ${names.cell(from)}`, cells.length + 1);
  }
  if (options.closed && !closed)
    return verdict("not-closed", cells.length < 3 ? "a cycle needs three squares" : leap, cells.length + 2);
  return verdict(null, null, Infinity);
}

function bestVerdict({ line, readings }: WrittenTour, options: VerifyOptions): Verdict {
  let best: [Verdict, number] | undefined;
  for (const reading of readings) {
    const judged = judge(reading, line, options);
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

function givenBoard({ board, piece = "knight", topology = "plane", holes }: VerifyOptions): Board | undefined {
  if (board === undefined && holes !== undefined) throw badInput("--holes applies to the picture that --board names");
  if (board === undefined) return undefined;
  return typeof holes === "object"
    ? boardOf({ board, piece, topology, holes: [...holes] })
    : parseBoard({ board, piece, topology, holes });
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
  const setting = { piece: options.piece, topology: options.topology, given: givenBoard(options) };
  return writtenTours(options.tour, setting).map((written) => bestVerdict(written, options));
}

export function verifyTour(options: VerifyOptions): Verdict {
  const verdicts = verifyTours(options);
  if (verdicts.length > 1) throw badInput(`the text holds ${verdicts.length} tours: use verifyTours`);
  return verdicts[0];
}
