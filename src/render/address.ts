// A position as the part of the page's address that follows the #.

/** Its counts are exact and short, and a newcomer can tour it. */
export const FIRST_BOARD = "5x5";
export const MOST_PLAYED_SIDE = 20;
export const MOST_PLAYED_LAYERS = 8;

export interface Address {
  /** More than one makes a box. */
  layers: number;
  rows: number;
  cols: number;
  topology: string;
  piece: string;
  kind: string;
  holes: readonly string[];
  moves: readonly string[];
  game?: string;
  opponent?: string;
  isComputerFirst?: boolean;
  ownMoves?: number;
}

export const sizeOfBoard = ({ layers, rows, cols }: Pick<Address, "layers" | "rows" | "cols">): string =>
  [...(layers > 1 ? [layers] : []), rows, cols].join("x");

export function addressOf(address: Address): string {
  const { topology, piece, kind, holes, moves, game, opponent, isComputerFirst, ownMoves } = address;
  const fields = {
    board: sizeOfBoard(address),
    topology: topology === "plane" ? "" : topology,
    piece: piece === "knight" ? "" : piece,
    kind: kind === "open" ? "" : kind,
    holes: holes.join(),
    game: game === "duel" ? game : "",
    opponent: game === "duel" ? (opponent ?? "") : "",
    first: game === "duel" && isComputerFirst ? "computer" : "",
    moves: moves.join(),
    own: String(ownMoves ?? ""),
  };
  const text = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return text.replace(/%2[C89]/g, decodeURIComponent);
}
