// Draws the controls, and all that is said beside the board.

import { inReach, isComplete } from "../position.js";
import { inFull, isExact, type Tally } from "../tally.js";
import { enable, focus, isOn, make, part, say } from "./dom.js";
import type { Game } from "./game.js";
import {
  duelProof,
  duelStatus,
  goalOf,
  keyOf,
  playerName,
  refusalInWords,
  rescueFrom,
  shapeOf,
  tourStatus,
} from "./words.js";

export const SELECTS = ["layers", "rows", "cols", "topology", "piece", "kind", "opponent"] as const;

function drawControls({ position, graph, history, finishing }: Game): void {
  const { moves, piece, layers } = position;
  const pieces = part<HTMLSelectElement>("piece");
  if (![...pieces.options].some(({ value }) => value === piece)) pieces.add(new Option(piece));
  for (const name of SELECTS) part<HTMLSelectElement>(name).value = String(position[name]);
  part<HTMLInputElement>(`game-${position.game}`).checked = true;
  part<HTMLInputElement>("go-second").checked = position.isComputerFirst;
  part<HTMLInputElement>("edit-holes").checked &&= layers === 1;
  part("hole-switch").hidden = layers > 1;
  part("second-switch").hidden = position.opponent !== "computer";
  document.body.dataset.game = position.game;
  enable("undo", history.canUndo);
  enable("redo", history.canRedo);
  for (const id of ["back", "restart", "copy", "save"]) enable(id, moves.length > 0);
  enable("finish", !isComplete(graph, moves));
  say("finish", finishing.isBusy ? "Stop" : "Finish it for me");
}

/** The moves in reach with all their digits, as buttons: a square may be too small for either. */
function drawMoves({ position, graph, hints }: Game): void {
  const listed = position.game === "tour" && isOn("show-tours") ? inReach(graph, position.moves) : [];
  const list = part("moves");
  list.hidden = !isOn("show-tours");
  if (list.dataset.names !== String(listed)) {
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...listed.map((name) => make("button", { type: "button", id: `move-${name}`, value: name })));
    list.scrollTop = 0;
    if (hadFocus) focus(list.querySelector("button") ?? part("back"));
  }
  list.dataset.names = String(listed);
  for (const name of listed) {
    const tally = hints.tallies.get(name);
    say(`move-${name}`, `${name}: ${tally ? inFull(tally) : hints.isCounting ? "…" : "too large to count here"}`);
  }
}

/** `tallies` are those on the squares. */
export function drawPanel(game: Game, tallies: ReadonlyMap<string, Tally>, isHeatMap: boolean): void {
  const { position, graph, refusal, duel, notice } = game;
  drawControls(game);
  drawMoves(game);
  const status = (position.game === "duel" ? duelStatus : tourStatus)(position, graph);
  say("status", isHeatMap ? "This is the heat map. Tap a square for all its digits." : status);
  say(
    "notice",
    notice ||
      (duel && isOn("show-winner")
        ? duelProof(position, duel)
        : isOn("edit-holes")
          ? "Tap squares to make holes, or to fill them."
          : ""),
  );
  say("warning", refusal ? refusalInWords(refusal) : "");
  part("rescue").hidden = !refusal;
  if (refusal) say("rescue", rescueFrom(refusal, position)[0]);
  say("key", tallies.size > 0 ? keyOf(position, isHeatMap, ![...tallies.values()].every(isExact)) : "");
  say("shape", shapeOf(position));
  say("goal", goalOf(position));
  say("player-one", playerName(position, true));
  say("player-two", playerName(position, false));
  part("twice").hidden = position.kind !== "closed" || !isOn("show-tours");
  part("graph-key").hidden = !isOn("show-graph");
  part("helped-key").style.visibility = position.ownMoves === undefined ? "hidden" : "";
}
