// The position and its history, and whatever is being worked out about it. All of that is dropped when it changes.

import { leastBy } from "../../base/lists.js";
import type { DuelResult, MoveGraph } from "../../core.js";
import { addressOf } from "../../render/address.js";
import type { Position } from "../position.js";
import { graphOf, inReach, positionAt } from "../position.js";
import type { Tally } from "../tally.js";
import { inFull, isExact } from "../tally.js";
import type { Finish } from "../work/advice.js";
import type { SquareTally } from "../work/tallies.js";
import { isOn, say } from "./dom.js";
import { Lane } from "./lane.js";
import { duelProof, isFirstPlayersTurn, sentence } from "./words.js";

/** An exact count that takes longer is left to the estimates. */
const EXACT_PATIENCE_MS = 4000;
/** The computer waits, so that its move can be seen as a move. */
const REPLY_DELAY_MS = 450;
const MOST_TALLIES_TO_ANNOUNCE = 8;

export interface Findings {
  notice: string;
  tallies: Map<string, Tally>;
  blamed: string[];
  matching: string[][];
  /** The moves to go back to, where there is no tour from here. */
  soundMoves?: number;
}

const nothingFound = (notice = ""): Findings => ({ notice, tallies: new Map(), blamed: [], matching: [] });

export class Game {
  position = positionAt("");
  graph: MoveGraph = graphOf(this.position);
  findings = nothingFound();
  /** The positions that were taken back, the latest last. */
  undone: Position[] = [];
  readonly advice = new Lane();
  readonly #exact = new Lane(EXACT_PATIENCE_MS);
  readonly #estimates = new Lane();
  #reply: ReturnType<typeof setTimeout> | undefined;
  #hasAnnounced = false;

  constructor(readonly redraw: () => void) {}

  get isComputersTurn(): boolean {
    const { position } = this;
    return position.game === "duel" && position.opponent === "computer" && !isFirstPlayersTurn(position);
  }

  find(findings: Partial<Findings>): void {
    Object.assign(this.findings, findings);
    this.redraw();
  }

  /** A duel that has not begun is dealt its start. */
  goTo(position: Position, notice = "", undone: Position[] = []): void {
    this.graph = graphOf(position);
    const { names } = this.graph;
    const needsDeal = position.game === "duel" && position.moves.length === 0;
    this.position = needsDeal ? { ...position, moves: [names[Math.floor(Math.random() * names.length)]] } : position;
    this.undone = undone;
    history.replaceState(null, "", `#${addressOf(this.position)}`);
    this.think(notice);
  }

  moveTo(name: string): void {
    this.goTo({ ...this.position, moves: [...this.position.moves, name] });
  }

  backTo(length: number): void {
    const { position, undone } = this;
    const ownMoves = (position.ownMoves ?? length) < length ? position.ownMoves : undefined;
    this.goTo({ ...position, moves: position.moves.slice(0, length), ownMoves }, "", [...undone, position]);
  }

  /** All that the page added goes at once, and so does the computer's reply. */
  takeBack(): void {
    const { moves, ownMoves, game, opponent } = this.position;
    const isWithReply = game === "duel" && opponent === "computer" && !this.isComputersTurn;
    this.backTo(ownMoves ?? moves.length - (isWithReply ? 2 : 1));
  }

  redo(): void {
    this.goTo(this.undone[this.undone.length - 1], "", this.undone.slice(0, -1));
  }

  #hearTally({ squares, tally }: SquareTally): void {
    const { tallies } = this.findings;
    for (const square of squares)
      if (isExact(tally) || !isExact(tallies.get(square) ?? tally)) tallies.set(square, tally);
    const reach = inReach(this.graph, this.position.moves);
    const isWhole = tallies.size === reach.length;
    const isFinal = isWhole && [...tallies.values()].every(isExact);
    if (isFinal) this.#estimates.stop();
    if (isWhole && reach.length <= MOST_TALLIES_TO_ANNOUNCE && (isFinal || !this.#hasAnnounced)) {
      say("announcement", [...tallies].map(([square, own]) => `${square}: ${inFull(own)}.`).join(" "));
      this.#hasAnnounced = true;
    }
    this.redraw();
  }

  #hearDuel(result: DuelResult): void {
    const { position, graph } = this;
    if (isOn("show-winner")) this.find({ notice: duelProof(position, result), matching: result.matching ?? [] });
    if (!this.isComputersTurn) return;
    // A lost game is played so as to leave the most room for a mistake.
    const onward = (name: string): number => inReach(graph, [...position.moves, name]).length;
    const move = result.move ?? leastBy(inReach(graph, position.moves), (name) => -onward(name));
    this.#reply = setTimeout(() => this.moveTo(move), REPLY_DELAY_MS);
  }

  #hearRefusal(finish: Finish): void {
    if (!("reason" in finish)) return;
    const { reason, blamed, soundMoves, isBoardHopeless } = finish;
    const lead = isBoardHopeless ? "This board has no such tour" : "No tour goes on from here";
    this.find({ notice: `${lead}. ${sentence(reason)}`, blamed, soundMoves });
  }

  finish(): void {
    const { position } = this;
    this.find({ notice: "Looking for a way…" });
    const onReply = (finish: Finish): void => {
      if ("moves" in finish) this.goTo({ ...position, moves: finish.moves, ownMoves: position.moves.length });
      else if ("gaveUp" in finish)
        this.find({ notice: "No tour was found in ten seconds, and no proof that there is none." });
      else this.#hearRefusal(finish);
    };
    this.advice.start("finishTour", position, onReply, (fault) => fault && this.find({ notice: sentence(fault) }));
  }

  /** Starts afresh on what the position and the switches call for. */
  think(notice = ""): void {
    for (const lane of [this.advice, this.#exact, this.#estimates]) lane.stop();
    clearTimeout(this.#reply);
    say("announcement", "");
    this.#hasAnnounced = false;
    this.findings = nothingFound(notice);
    this.redraw();
    const { position } = this;
    if (inReach(this.graph, position.moves).length === 0) return;
    if (position.game === "duel") this.advice.start("solveDuel", position, (result) => this.#hearDuel(result));
    else this.#thinkAboutTours(notice === "");
  }

  #thinkAboutTours(mayExplain: boolean): void {
    const { position } = this;
    if (position.moves.length <= 1 && mayExplain)
      this.advice.start("finishTour", position, (finish) => this.#hearRefusal(finish));
    if (!isOn("show-tours")) return;
    this.#exact.start("countMoves", position, (reply) => this.#hearTally(reply));
    this.#estimates.start("estimateMoves", position, (reply) => this.#hearTally(reply));
  }
}
