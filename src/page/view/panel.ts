// Draws the controls, and all that is said beside the board.

import { inReach } from "../position.js";
import { inFull } from "../tally.js";
import { enable, isOn, make, part, say } from "./dom.js";
import type { Game } from "./game.js";
import { MOST_TALLIES_TO_LIST } from "./hints.js";
import { duelProof, duelStatus, goalOf, playerName, refusalInWords, tourStatus } from "./words.js";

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
  enable("undo", history.previous !== undefined);
  enable("redo", history.canRedo);
  for (const id of ["back", "restart", "copy", "save"]) enable(id, moves.length > 0);
  enable("finish", moves.length < graph.names.length);
  say("finish", finishing.isBusy ? "Stop" : "Finish it for me");
}

/** The moves in reach with all their digits, as buttons: a square may be too small for either. */
function drawMoves({ position, graph, hints }: Game): void {
  const reach = position.moves.length > 0 && position.game === "tour" ? inReach(graph, position.moves) : [];
  const listed = reach.length <= MOST_TALLIES_TO_LIST && isOn("show-tours") ? reach : [];
  const list = part("moves");
  if (list.dataset.names !== String(listed))
    list.replaceChildren(...listed.map((name) => make("button", { type: "button", id: `move-${name}`, value: name })));
  list.dataset.names = String(listed);
  for (const name of listed) {
    const tally = hints.tallies.get(name);
    say(`move-${name}`, `${name}: ${tally ? inFull(tally) : "…"}`);
  }
}

export function drawPanel(game: Game, isHeatMap: boolean): void {
  const { position, graph, refusal, duel, notice } = game;
  drawControls(game);
  drawMoves(game);
  const status = (position.game === "duel" ? duelStatus : tourStatus)(position, graph);
  say("status", isHeatMap ? "The tours that start on each square. Tap one for all its digits." : status);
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
  part("rescue").hidden = refusal?.soundMoves === undefined;
  say(
    "rescue",
    refusal?.soundMoves ? `Go back to move ${refusal.soundMoves}, which still had a tour` : "Start elsewhere",
  );
  say("goal", goalOf(position));
  say("player-one", playerName(position, true));
  say("player-two", playerName(position, false));
  part("tally-key").hidden = !isOn("show-tours") && !isHeatMap;
  part("twice").hidden = position.kind !== "closed" || !isOn("show-tours");
  part("graph-key").hidden = !isOn("show-graph");
  part("helped-key").hidden = position.ownMoves === undefined;
}
