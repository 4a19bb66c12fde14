// What is on the board, and how that is written in the page's address.

import { badInput, oneOf, quote } from "../base/errors.js";
import { chunks } from "../base/lists.js";
import type { BoardOptions, Kind, MoveGraph } from "../core.js";
import { moveGraph } from "../core.js";
import { MOST_PLAYED_SIDE } from "../render/address.js";

const GAMES = ["tour", "duel"] as const;
const OPPONENTS = ["computer", "person"] as const;

export interface Position {
  rows: number;
  cols: number;
  piece: string;
  kind: Kind;
  holes: string[];
  game: (typeof GAMES)[number];
  opponent: (typeof OPPONENTS)[number];
  moves: string[];
  /** How many of the moves are the player's own, if the page made the rest. */
  ownMoves?: number;
}

/** The names of all the cells, holes included, in rows from the top. */
export const cellsOf = ({ rows, cols }: Pick<Position, "rows" | "cols">): string[][] =>
  chunks(moveGraph({ board: `${rows}x${cols}` }).names, cols);

export function boardOptionsOf(position: Position): BoardOptions {
  const { rows, cols, piece, holes } = position;
  if (holes.length === 0) return { board: `${rows}x${cols}`, piece };
  const lines = cellsOf(position).map((row) => row.map((name) => (holes.includes(name) ? "#" : ".")).join(""));
  return { board: `${lines.join("\n")}\n`, piece };
}

export const graphOf = (position: Position): MoveGraph => moveGraph(boardOptionsOf(position));

export const neighboursOf = ({ names, neighbours }: MoveGraph, name: string): string[] =>
  neighbours[names.indexOf(name)].map((vertex) => names[vertex]);

/** Where the piece may go next, which at first is anywhere. */
export function inReach(graph: MoveGraph, moves: readonly string[]): string[] {
  const head = moves.at(-1);
  return head === undefined ? graph.names : neighboursOf(graph, head).filter((name) => !moves.includes(name));
}

export const isClosed = (graph: MoveGraph, moves: readonly string[]): boolean =>
  moves.length >= 3 && neighboursOf(graph, moves[0]).includes(moves[moves.length - 1]);

/** Throws if the address holds no position. An empty one is the chessboard. */
export function positionAt(address: string): Position {
  const fields = new URLSearchParams(address.replace(/^#/, ""));
  const list = (name: string): string[] => fields.get(name)?.split(",").filter(Boolean) ?? [];
  if (address.length > 1 && !fields.has("board")) throw badInput("it names no board");
  const size = fields.get("board") ?? "8x8";
  const [rows, cols] = /^\d+x\d+$/.test(size) ? size.split("x").map(Number) : [0, 0];
  if (Math.min(rows, cols) < 1 || Math.max(rows, cols) > MOST_PLAYED_SIDE)
    throw badInput(`${quote(size)} is not a size from 1x1 to ${MOST_PLAYED_SIDE}x${MOST_PLAYED_SIDE}`);
  const position: Position = {
    rows,
    cols,
    piece: fields.get("piece") ?? "knight",
    kind: oneOf("its kind", fields.get("kind") ?? "open", ["open", "closed"]),
    holes: [...new Set(list("holes"))],
    game: oneOf("its game", fields.get("game") ?? "tour", GAMES),
    opponent: oneOf("its opponent", fields.get("opponent") ?? "computer", OPPONENTS),
    moves: list("moves"),
  };
  const graph = graphOf(position);
  if (graph.holes.length < position.holes.length) throw badInput("one of its holes is off the board");
  const wrong = position.moves.find((name, step) => !inReach(graph, position.moves.slice(0, step)).includes(name));
  if (wrong) throw badInput(`the piece cannot move to ${quote(wrong)}`);
  const ownMoves = Number(fields.get("own") ?? Infinity);
  const isHelped = Number.isInteger(ownMoves) && ownMoves >= 0 && ownMoves < position.moves.length;
  return { ...position, piece: graph.piece, ...(isHelped && { ownMoves }) };
}
