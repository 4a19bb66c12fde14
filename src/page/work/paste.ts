// Reads what is pasted: games that the page copied, links, and tours as `verify` reads them. Each is judged on its own board.

import { quote } from "../../base/errors.js";
import { groupBy, leastBy } from "../../base/lists.js";
import { plainText } from "../../base/text.js";
import { type Verdict, verifyTours } from "../../core.js";
import { plural } from "../../render/count.js";
import { tourInWords } from "../../render/tour.js";
import { faultInWords } from "../fault.js";
import { boardOptionsOf, graphOf, isClosed, isComplete, type Position, positionAt, readAddress } from "../position.js";
import { type Copy, copiesIn } from "./copies.js";

export interface Pasted {
  /** There is none if the text is rejected. */
  position?: Position;
  words: string;
}

/** One game or tour of a text. Its words follow "That is". */
interface Finding extends Pasted {
  line: number;
  outcome: "valid" | "unfinished" | "faulty";
}

const MOST_FAULTS_TO_NAME = 20;
/** Fewer moves than this are the start of a game, though they may fill a tiny board. */
const LEAST_SQUARES_TO_INFER = 9;
/** What is left beside a copy is a tour of its own if it has a run of squares, or of numbers. */
const TOUR_LIKE = /(?:\b[a-z]\d{1,2}\W+){4}|(?:\b\d+\W+){11}/i;

const unreadable = (line: number, error: unknown): Finding => ({
  line,
  outcome: "faulty",
  words: `not readable: ${faultInWords(error)}`,
});

/** Undefined if the page cannot show its board. */
function positionOf(verdict: Verdict, current: Position): Position | undefined {
  const { board, piece, topology, holes, moves = [], valid, closed } = verdict;
  try {
    const kind = valid && !closed ? "open" : current.kind;
    return { ...positionAt(`board=${board}`), piece, topology, holes, moves, kind };
  } catch {
    return undefined;
  }
}

const isUnfinished = ({ fault, reading }: Verdict): boolean =>
  /never visited$/.test(fault ?? "") && !/numbered/.test(reading);

/**
 * Of one tour's verdicts: on the board on screen, on its own board, and on that as a knight's.
 * A whole tour says what its board is, and so does a grid. Other moves are of the board on screen, unless they get further on their own.
 */
function likeliest([onScreen, ...inferred]: Verdict[]): Verdict {
  const progress = ({ moves = [] }: Verdict): number => moves.length;
  if (onScreen.valid) return onScreen;
  const whole = inferred.find(
    (own) => own.valid && (progress(own) >= LEAST_SQUARES_TO_INFER || !isUnfinished(onScreen)),
  );
  const [own = onScreen] = inferred;
  const isOwnGrid = /numbered/.test(own.reading) && own.board !== onScreen.board;
  return whole ?? (isOwnGrid || progress(own) > progress(onScreen) ? own : onScreen);
}

function judgeTours(text: string, current: Position): Finding[] {
  const { piece, topology } = current;
  const faults: unknown[] = [];
  const verdicts = [boardOptionsOf(current), { piece, topology }, {}].flatMap((options) => {
    try {
      return verifyTours({ tour: text, ...options, moves: true });
    } catch (error) {
      faults.push(error);
      return [];
    }
  });
  if (verdicts.length === 0) return [unreadable(text.slice(0, text.search(/\S|$/)).split("\n").length, faults[0])];
  return [...groupBy(verdicts, ({ line }) => line).values()].map(likeliest).map((verdict): Finding => {
    const { line, valid, board, fault } = verdict;
    const position = valid || isUnfinished(verdict) ? positionOf(verdict, current) : undefined;
    if (valid) return { line, position, outcome: "valid", words: `a ${tourInWords(verdict)}` };
    if (position) return { line, position, outcome: "unfinished", words: `an unfinished tour of ${board}` };
    return { line, outcome: "faulty", words: `not a tour of ${board}: ${faultInWords(fault)}` };
  });
}

function judgeCopy({ line, address }: Copy): Finding {
  try {
    const { position, wrongMove } = readAddress(address);
    const [graph, { moves, game }] = [graphOf(position), position];
    if (wrongMove !== undefined) {
      const fault = faultInWords(`the piece cannot move to ${quote(wrongMove)} at step ${moves.length + 1}`);
      return { line, outcome: "faulty", words: `not a game on ${graph.board}: ${fault}` };
    }
    if (game === "tour" && isComplete(graph, moves))
      return {
        line,
        position,
        outcome: "valid",
        words: `a ${tourInWords({ ...graph, closed: isClosed(graph, moves) })}`,
      };
    const words = `${game === "duel" ? "a duel" : "an unfinished game"} of ${plural(moves.length, "square")}`;
    return { line, position, outcome: "unfinished", words };
  } catch (error) {
    return unreadable(line, error);
  }
}

function summaryOf(findings: Finding[]): Pasted {
  const { position, line, words, outcome } = leastBy(findings, (own) =>
    !own.position ? 2 : Number(own.outcome !== "valid"),
  );
  if (findings.length === 1) {
    const tail = outcome === "faulty" ? " Nothing was changed." : position ? "" : " Its board is too large to show.";
    return { position, words: `That is ${words}.${tail}` };
  }
  const others = findings.filter((own) => own.outcome !== "valid");
  const named = others.slice(0, MOST_FAULTS_TO_NAME).map((own) => `at line ${own.line}, ${own.words}`);
  if (others.length > named.length) named.push(`and ${others.length - named.length} more are not valid`);
  const tally = others.length === 0 ? "all are valid" : `${findings.length - others.length} valid: ${named.join("; ")}`;
  const tail = position ? `The one at line ${line} is shown.` : "Nothing was changed.";
  return { position, words: `Of ${plural(findings.length, "tour")}, ${tally}. ${tail}` };
}

export function checkText(
  { text, position }: { text: string; position: Position },
  post: (reply: Pasted) => void,
): void {
  const [copies, rest] = copiesIn(plainText(text));
  const tours = copies.length === 0 || TOUR_LIKE.test(`${rest} `) ? judgeTours(rest, position) : [];
  post(summaryOf([...copies.map(judgeCopy), ...tours].sort((a, b) => a.line - b.line)));
}
