// What is worked out about a tour's position unasked: the tours through each move, and the moves that are forced.

import type { Deduction, MoveGraph } from "../../core.js";
import { inReach, type Position } from "../position.js";
import { inFull, isExact, type Tally } from "../tally.js";
import type { SquareTally } from "../work/tallies.js";
import { isOn, say } from "./dom.js";
import { Lane } from "./lane.js";

const MOST_TALLIES_TO_ANNOUNCE = 8;

export class Hints {
  tallies = new Map<string, Tally>();
  deduction: Deduction | undefined;
  readonly #exact = new Lane("counting tours");
  readonly #estimates = new Lane("counting tours");
  readonly #deductions = new Lane("seeing what is forced");
  #hasAnnounced = false;

  constructor(readonly redraw: () => void) {}

  get isCounting(): boolean {
    return this.#exact.isBusy || this.#estimates.isBusy;
  }

  #hear({ squares, tally }: SquareTally, reach: number): void {
    const { tallies } = this;
    for (const square of squares)
      if (isExact(tally) || !isExact(tallies.get(square) ?? tally)) tallies.set(square, tally);
    const isWhole = tallies.size === reach;
    const isFinal = isWhole && [...tallies.values()].every(isExact);
    if (isFinal) this.#estimates.stop();
    if (isWhole && reach <= MOST_TALLIES_TO_ANNOUNCE && (isFinal || !this.#hasAnnounced)) {
      say("announcement", [...tallies].map(([square, own]) => `${square}: ${inFull(own)}.`).join(" "));
      this.#hasAnnounced = true;
    }
    this.redraw();
  }

  /** Starts afresh on what the position and the switches call for. */
  think(position: Position, graph: MoveGraph): void {
    for (const lane of [this.#exact, this.#estimates, this.#deductions]) lane.stop();
    [this.tallies, this.deduction, this.#hasAnnounced] = [new Map(), undefined, false];
    say("announcement", "");
    if (position.game !== "tour") return;
    if (isOn("show-graph")) {
      this.#deductions.start("deduce", position, (deduction) => {
        this.deduction = deduction;
        this.redraw();
      });
    }
    const reach = inReach(graph, position.moves).length;
    if (!isOn("show-tours") || reach === 0) return;
    this.#exact.start("countMoves", position, (reply) => this.#hear(reply, reach), this.redraw);
    this.#estimates.start("estimateMoves", position, (reply) => this.#hear(reply, reach), this.redraw);
  }
}
