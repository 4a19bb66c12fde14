// Checks tours as people write them, and names the first fault in their own notation.

import { type BoardOptions, parseBoard } from "../board/board.js";
import { type BoardFields, boardFields, parseSquare, type Square, type SquareInput } from "../board/notation.js";
import { pieceInWords } from "../board/piece.js";
import { badInput } from "../errors.js";
import { linesOf, readText } from "../text.js";
import { coordinateReadings } from "./read/moves.js";
import { toursIn, type WrittenTour } from "./read/read.js";
import type { Reading, Setting } from "./read/reading.js";
import { closes, firstFault } from "./tour.js";

export interface VerifyOptions extends Partial<BoardOptions> {
  /** Text in any notation, or squares as `findTour` returns them. */
  tour?: string | readonly Square[];
  /** In place of `tour`: a path, or "-" for standard input. */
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

const MOST_BYTES = 64 * 2 ** 20;

/** The verdict, and how far the reading got. */
function judge(reading: Reading, line: number, options: VerifyOptions): [Verdict, number] {
  const { board, names } = reading;
  const fault = reading.fault ?? firstFault(board, reading.cells, names);
  const cells = reading.cells as number[];
  const closed = !fault && closes(board, cells);
  const verdict = (faultKind: Verdict["faultKind"], text: string | null, progress: number): [Verdict, number] => [
    { valid: !faultKind, ...boardFields(board), closed, fault: text, faultKind, reading: reading.words, line },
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

/** What `find --json` and `list --json` print: a tour a line, with its own board. */
function resultsIn(text: string, setting: Setting): WrittenTour[] | undefined {
  if (!/^\s*\{"board":/.test(text)) return undefined;
  try {
    return linesOf(text).flatMap((line, index) => {
      if (!line.trim()) return [];
      const { board, piece, topology, holes, tour } = JSON.parse(line);
      const whole = parseBoard({ board, piece: setting.piece ?? piece, topology: setting.topology ?? topology });
      const own = { ...whole, holes: new Set<number>(holes.map((hole: string) => parseSquare(whole, hole, "holes"))) };
      return [listedTour(tour, index + 1, { given: setting.given ?? own })];
    });
  } catch {
    return undefined;
  }
}

/** A verdict for each tour in the text. */
export function verifyTours(options: VerifyOptions): Verdict[] {
  const { board, piece, topology, holes } = options;
  if (board === undefined && holes !== undefined) throw badInput("--holes applies to the picture that --board names");
  const setting = { piece, topology, given: board === undefined ? undefined : parseBoard({ ...options, board }) };
  const tour = options.file === undefined ? options.tour : readText(options.file, MOST_BYTES);
  const tours =
    typeof tour === "string" ? (resultsIn(tour, setting) ?? toursIn(tour, setting)) : [listedTour(tour, 1, setting)];
  return tours.map((written) => bestVerdict(written, options));
}

export function verifyTour(options: VerifyOptions): Verdict {
  const verdicts = verifyTours(options);
  if (verdicts.length > 1) throw badInput(`the text holds ${verdicts.length} tours: use verifyTours`);
  return verdicts[0];
}
