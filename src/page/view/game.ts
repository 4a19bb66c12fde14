// The position, and what is known about it.

import { quote } from "../../base/errors.js";
import { leastBy } from "../../base/lists.js";
import type { DuelResult, MoveGraph } from "../../core.js";
import { addressOf } from "../../render/address.js";
import { plural } from "../../render/count.js";
import { faultInWords } from "../fault.js";
import { graphOf, inReach, type Position, positionAt, problemKeyOf, readAddress } from "../position.js";
import type { Finish, Refusal } from "../work/advice.js";
import { say } from "./dom.js";
import { Hints } from "./hints.js";
import { History } from "./history.js";
import { Lane } from "./lane.js";
import { isComputersTurn } from "./words.js";

/** The computer waits, so that its move can be seen as a move. */
const REPLY_DELAY_MS = 450;

const continues = (position: Position, earlier: Position): boolean =>
  problemKeyOf(position) === problemKeyOf(earlier) &&
  earlier.moves.every((name, step) => position.moves[step] === name);

export class Game {
  position = positionAt("");
  graph: MoveGraph = graphOf(this.position);
  /** A passing remark, which the next tap replaces. */
  notice = "";
  /** Why there is no way on from a position. It holds for all that continue that one. */
  refusal: (Refusal & { position: Position }) | undefined;
  duel: DuelResult | undefined;
  readonly hints: Hints;
  readonly history: History;
  readonly finishing = new Lane("looking for a way to finish");
  readonly #judging = new Lane("checking that a tour is left");
  readonly #duelling = new Lane("working out the duel");
  #reply: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly redraw: () => void,
    readonly onChange: () => void,
  ) {
    this.hints = new Hints(redraw);
    this.history = new History((address) => this.open(address));
  }

  /** Shows what is good of an address, in place of the history's step. */
  open(address: string): void {
    try {
      const { position, wrongMove } = readAddress(address);
      const kept = `The ${plural(position.moves.length, "good move")} before it ${position.moves.length === 1 ? "is" : "are"} kept.`;
      this.#show(
        position,
        wrongMove === undefined
          ? ""
          : `The link is damaged: the piece cannot move to ${faultInWords(quote(wrongMove))}. ${kept}`,
      );
    } catch (error) {
      this.#show(this.position, `The link is broken: ${faultInWords(error)}. The board is as it was.`);
    }
  }

  #show(position: Position, notice = ""): void {
    this.history.write(addressOf(position));
    [this.position, this.graph, this.notice, this.duel] = [position, graphOf(position), notice, undefined];
    const { refusal } = this;
    if (refusal && !(refusal.reason && continues(position, refusal.position))) this.refusal = undefined;
    for (const lane of [this.finishing, this.#judging, this.#duelling]) lane.stop();
    clearTimeout(this.#reply);
    say("failure", "");
    this.onChange();
    this.hints.think(position, this.graph);
    if (position.game === "duel") this.#thinkAboutDuel();
    else if (this.refusal?.soundMoves === undefined)
      this.#judging.start(
        "judgePosition",
        position,
        (finish) => "blamed" in finish && finish.reason && this.#refuse(finish),
      );
    this.redraw();
  }

  /** For what was worked out about a position, which Undo may have left since. */
  ifStillAt(position: Position, action: () => void): void {
    this.history.inTurn(() => this.position === position && action());
  }

  tell(notice: string): void {
    this.notice = notice;
    this.redraw();
  }

  /** One step of the history. */
  goTo(position: Position, notice = ""): void {
    this.history.beginStep(addressOf(position));
    this.#show(position, notice);
  }

  moveTo(name: string, notice = ""): void {
    this.goTo({ ...this.position, moves: [...this.position.moves, name] }, notice);
  }

  /** Where that only undoes the last step, Redo brings it back. */
  backTo(length: number): void {
    const { position, history } = this;
    const earlier = { ...position, moves: position.moves.slice(0, length), ownMoves: undefined };
    if (history.follows(addressOf(earlier))) history.walk(-1);
    else this.goTo(earlier);
  }

  /** All that the page added goes at once, and so does the computer's reply. */
  takeBack(): void {
    const { position } = this;
    const { moves, ownMoves } = position;
    const isReply = moves.length > 1 && isComputersTurn({ ...position, moves: moves.slice(0, -1) });
    this.backTo(ownMoves ?? moves.length - (isReply ? 2 : 1));
  }

  #thinkAboutDuel(): void {
    const { position, graph } = this;
    if (position.moves.length === 0 || inReach(graph, position.moves).length === 0) return;
    this.#duelling.start("solveDuel", position, (result) => {
      this.duel = result;
      this.redraw();
      if (!isComputersTurn(position)) return;
      // A lost game is played so as to leave the most room for a mistake.
      const onward = (name: string): number => inReach(graph, [...position.moves, name]).length;
      const move = result.move ?? leastBy(inReach(graph, position.moves), (name) => -onward(name));
      const reply = (): void => this.#show({ ...position, moves: [...position.moves, move] });
      this.#reply = setTimeout(() => this.ifStillAt(position, reply), REPLY_DELAY_MS);
    });
  }

  #refuse(refusal: Refusal): void {
    const known = this.refusal;
    const isNews = !known?.reason || (refusal.reason && (refusal.soundMoves !== undefined || refusal.isBoardHopeless));
    if (isNews) this.refusal = { ...refusal, position: this.position };
    this.redraw();
  }

  finish(): void {
    const { position } = this;
    const onReply = (finish: Finish): void =>
      "moves" in finish
        ? this.ifStillAt(position, () =>
            this.goTo({ ...position, moves: finish.moves, ownMoves: position.moves.length }),
          )
        : this.#refuse(finish);
    this.finishing.start("finishTour", position, onReply, this.redraw);
    this.tell("");
  }

  stopFinishing(): void {
    this.finishing.stop();
    this.tell("Stopped looking.");
  }
}
