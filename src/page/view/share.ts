// Tours on their way out of the page, and into it.

import type { Verdict } from "../../core.js";
import { formatTour } from "../../core.js";
import { MOST_PLAYED_SIDE } from "../../render/address.js";
import type { Position } from "../position.js";
import { isClosed } from "../position.js";
import { make, onPress, part } from "./dom.js";
import type { Game } from "./game.js";
import { Lane } from "./lane.js";
import { sentence, verdictInWords } from "./words.js";

function saveSvg({ graph, position }: Game): void {
  const { moves } = position;
  const tour = moves.map((name) => graph.places[graph.names.indexOf(name)]);
  const closed = moves.length === graph.names.length && isClosed(graph, moves);
  const picture = new Blob([formatTour({ ...graph, tour, closed }, "svg")], { type: "image/svg+xml" });
  const href = URL.createObjectURL(picture);
  make("a", { href, download: `tour-${graph.board}.svg` }).click();
  URL.revokeObjectURL(href);
}

/** Undefined if the page cannot show its board. */
function positionOf({ board, holes, moves = [] }: Verdict, current: Position): Position | undefined {
  const [rows, cols, layers] = board.split("x").map(Number);
  if (layers !== undefined || Math.max(rows, cols) > MOST_PLAYED_SIDE || moves.length === 0) return undefined;
  return { ...current, rows, cols, holes, moves, game: "tour", ownMoves: undefined };
}

export function connectSharing(game: Game): void {
  const tell = (notice: string): void => game.find({ notice });
  const lane = new Lane();
  onPress("copy", () => {
    const text = game.position.moves.join(" ");
    navigator.clipboard.writeText(text).then(
      () => tell("The moves are copied."),
      () => tell(`The browser would not copy them. The moves are: ${text}`),
    );
  });
  onPress("save", () => saveSvg(game));
  onPress("check", () => {
    const { position } = game;
    const onReply = (verdict: Verdict): void => {
      const shown = position === game.position && positionOf(verdict, position);
      if (shown) game.goTo(shown, verdictInWords(verdict));
      else tell(verdictInWords(verdict));
      part("notice").scrollIntoView({ block: "nearest" });
    };
    const text = part<HTMLTextAreaElement>("pasted").value;
    lane.start("checkText", { text, position }, onReply, (fault) => fault && tell(sentence(fault)));
  });
}
