// Counts the board on screen.

import type { Position } from "../position.js";
import type { Tally } from "../tally.js";
import { inFull, isExact } from "../tally.js";
import type { CountReply } from "../work/tallies.js";
import { focus, onPress, part, say } from "./dom.js";
import { Lane } from "./lane.js";
import { commandFor, sentence } from "./words.js";

export class CountPanel {
  readonly #lane = new Lane("counting the board");
  /** The tours from each square, while the board shows them. */
  readonly heat = new Map<string, Tally>();

  constructor(
    currentPosition: () => Position,
    readonly redraw: () => void,
  ) {
    onPress("count", () => (this.#lane.isBusy ? this.#stop() : this.#start(currentPosition())));
    onPress("hide-heat", () => {
      focus(part("count"));
      this.hideHeat();
      redraw();
    });
  }

  #showButtons(): void {
    say("count", this.#lane.isBusy ? "Stop" : "Count this board");
    part("progress").hidden = !this.#lane.isBusy;
    part("hide-heat").hidden = this.heat.size === 0;
  }

  #hear(position: Position, reply: CountReply): void {
    if ("fraction" in reply) {
      part<HTMLProgressElement>("progress").value = reply.fraction;
      return;
    }
    part("progress").removeAttribute("value");
    if ("total" in reply) {
      const { total, reason, isCountable } = reply;
      const meaning = position.kind === "closed" ? "Each cycle counts once." : "A path counts once from each end.";
      const advice = isExact(total)
        ? ""
        : isCountable
          ? " The exact count is too large for a browser. For that, run:"
          : " An exact count is out of reach. For a closer estimate, run:";
      const amount = inFull(total).replace(/tours?/, `${position.kind} $&`);
      say("total", `${sentence(amount)} ${reason ? sentence(reason) : meaning}${advice}`);
      say("command", isExact(total) ? "" : commandFor(position, isCountable));
      return;
    }
    for (const square of reply.squares) this.heat.set(square, reply.tally);
    this.#showButtons();
    this.redraw();
  }

  #start(position: Position): void {
    this.clear();
    say("total", "Counting…");
    part("progress").removeAttribute("value");
    const onEnd = (): void => {
      if (part("total").textContent === "Counting…") say("total", "");
      this.#showButtons();
    };
    this.#lane.start("countBoard", position, (reply) => this.#hear(position, reply), onEnd);
    this.#showButtons();
  }

  #stop(): void {
    this.#lane.stop();
    if (part("total").textContent === "Counting…") say("total", "Stopped.");
    this.#showButtons();
  }

  hideHeat(): void {
    if (this.heat.size > 0) this.#lane.stop();
    this.heat.clear();
    this.#showButtons();
  }

  clear(): void {
    this.#lane.stop();
    this.hideHeat();
    say("total", "");
    say("command", "");
  }
}
