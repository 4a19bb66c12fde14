// Games on their way out of the page, and into it.

import { formatTour } from "../../core.js";
import { addressOf } from "../../render/address.js";
import { isClosed, isComplete } from "../position.js";
import { make, onPress, part } from "./dom.js";
import type { Game } from "./game.js";
import { Lane } from "./lane.js";

function saveSvg({ graph, position }: Game): void {
  const { moves } = position;
  const tour = moves.map((name) => graph.places[graph.names.indexOf(name)]);
  const closed = isComplete(graph, moves) && isClosed(graph, moves);
  const picture = new Blob([formatTour({ ...graph, tour, closed }, "svg")], { type: "image/svg+xml" });
  const href = URL.createObjectURL(picture);
  make("a", { href, download: `tour-${graph.board}.svg` }).click();
  URL.revokeObjectURL(href);
}

/** The moves, under a line that says what their board is. */
const textOf = ({ position }: Game): string =>
  `# ${addressOf({ ...position, moves: [] })}\n${position.moves.join(" ")}\n`;

export function connectSharing(game: Game): void {
  const lane = new Lane("reading what was pasted");
  const pasted = part<HTMLTextAreaElement>("pasted");
  onPress("copy", async () => {
    const text = textOf(game);
    try {
      await navigator.clipboard.writeText(text);
      game.tell("The game is copied, with its board.");
    } catch {
      pasted.value = text;
      pasted.select();
      game.tell("The browser would not copy the game, so it is in the box below.");
    }
  });
  onPress("save", () => saveSvg(game));
  onPress("check", () =>
    lane.start("checkText", { text: pasted.value, position: game.position }, ({ position, words }) =>
      game.history.inTurn(() => (position ? game.goTo(position, words) : game.tell(words))),
    ),
  );
}
