// A position as the part of the page's address that follows the #.

export const MOST_PLAYED_SIDE = 20;

export interface Address {
  rows: number;
  cols: number;
  piece: string;
  kind: string;
  holes: readonly string[];
  moves: readonly string[];
  game?: string;
  opponent?: string;
  ownMoves?: number;
}

export function addressOf({ rows, cols, piece, kind, holes, moves, game, opponent, ownMoves }: Address): string {
  const fields = {
    board: `${rows}x${cols}`,
    piece: piece === "knight" ? "" : piece,
    kind: kind === "open" ? "" : kind,
    holes: holes.join(),
    game: game === "duel" ? game : "",
    opponent: game === "duel" ? (opponent ?? "") : "",
    moves: moves.join(),
    own: String(ownMoves ?? ""),
  };
  return String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value))).replaceAll("%2C", ",");
}
