// Reads what is pasted: a game that the page copied, a link, or tours as `verify` reads them.

import { inWords, largest, leastBy } from "../../base/lists.js";
import { type Verdict, verifyTours } from "../../core.js";
import { plural } from "../../render/count.js";
import { tourInWords } from "../../render/tour.js";
import { faultInWords } from "../fault.js";
import { boardOptionsOf, namesIn, type Position, positionAt, readAddress } from "../position.js";

export interface Pasted {
  /** There is none if the text is rejected. */
  position?: Position;
  words: string;
}

const ADDRESS = /^.*?\b(board=\d\S*)/i;
const MOST_FAULTS_TO_NAME = 3;

const isUnfinished = ({ fault }: Verdict): boolean => /never visited$/.test(fault ?? "");

/** Undefined if the page cannot show its board. */
function positionOf(
  { board, piece, topology, holes, moves = [], closed }: Verdict,
  current: Position,
): Position | undefined {
  try {
    const { layers, rows, cols } = positionAt(`board=${board}`);
    return {
      ...current,
      layers,
      rows,
      cols,
      piece,
      topology,
      holes,
      moves,
      game: "tour",
      kind: closed ? current.kind : "open",
      ownMoves: undefined,
    };
  } catch {
    return undefined;
  }
}

/** A tour that fits the board on screen is of that board, holes and all. Any other whole tour says what its board is, and may be a knight's. */
function verdictsOn(text: string, position: Position): Verdict[] {
  const { piece, topology } = position;
  const faults: unknown[] = [];
  const readings = [boardOptionsOf(position), { piece, topology }, {}].flatMap((options) => {
    try {
      return [verifyTours({ tour: text, ...options, moves: true })];
    } catch (error) {
      faults.push(error);
      return [];
    }
  });
  if (readings.length === 0) throw faults[0];
  const mostValid = largest(readings.map((verdicts) => verdicts.filter(({ valid }) => valid).length));
  if (mostValid > 0) return leastBy(readings, (verdicts) => -verdicts.filter(({ valid }) => valid).length);
  return leastBy(readings.slice(0, 2), ([first]) => -(first.moves?.length ?? 0));
}

function readTours(text: string, current: Position): Pasted {
  const verdicts = verdictsOn(text, current);
  const [first] = verdicts;
  const shown =
    verdicts.find(({ valid }) => valid) ?? (verdicts.length === 1 && isUnfinished(first) ? first : undefined);
  const position = shown && positionOf(shown, current);
  const tail = shown && !position ? " Its board is too large to show." : "";
  if (verdicts.length > 1) {
    const faults = verdicts.filter(({ valid }) => !valid).map(({ line, fault }) => `at line ${line}, ${fault}`);
    const tally = `Of ${plural(verdicts.length, "tour")}, ${faults.length === 0 ? "all are valid" : `${verdicts.length - faults.length} valid: ${inWords(faults, MOST_FAULTS_TO_NAME)}`}.`;
    return { position, words: tally + (position ? ` The one at line ${shown.line} is shown.` : tail) };
  }
  if (first.valid) return { position, words: `That is a ${tourInWords(first)}.${tail}` };
  if (position)
    return { position: { ...position, kind: current.kind }, words: `That is an unfinished tour of ${first.board}.` };
  return { words: `That is not a tour of ${first.board}: ${first.fault}. Nothing was changed.` };
}

function readGame(address: string, rest: string): Pasted {
  const moves = namesIn(rest);
  const { position, wrongMove } = readAddress(
    moves.length > 0 ? `moves=${encodeURIComponent(moves.join())}&${address}` : address,
  );
  if (wrongMove !== undefined)
    return {
      words: `The piece cannot move to ${wrongMove} at step ${position.moves.length + 1}. Nothing was changed.`,
    };
  const [verdict] =
    position.moves.length > 0 ? verifyTours({ tour: position.moves.join(" "), ...boardOptionsOf(position) }) : [];
  return {
    position,
    words: verdict?.valid
      ? `That is a ${tourInWords(verdict)}.`
      : `That is an unfinished game of ${plural(position.moves.length, "square")}.`,
  };
}

export function checkText(
  { text, position }: { text: string; position: Position },
  post: (reply: Pasted) => void,
): void {
  const [header, address] = ADDRESS.exec(text.trim()) ?? [];
  try {
    post(header && address ? readGame(address, text.trim().slice(header.length)) : readTours(text, position));
  } catch (error) {
    post({ words: `That cannot be read: ${faultInWords(error)}. Nothing was changed.` });
  }
}
