import type { Command } from "commander";
import { type DuelOptions, type DuelResult, duel } from "../index.js";
import { jsonLine } from "../render/figures.js";
import { type BoardFlags, readBoard, withBoardFlags, withExamples } from "./flags.js";
import { print } from "./io.js";

function textOf({ winningStarts, squares, move }: DuelResult): string {
  if (!winningStarts)
    return move ? `The player to move wins, by moving to ${move}.` : "The player to move loses, whatever the move.";
  const summary = `The player who moves first wins from ${winningStarts.length} of ${squares} start squares`;
  return [0, squares].includes(winningStarts.length) ? `${summary}.` : `${summary}:\n${winningStarts.join(" ")}`;
}

async function run(board: string, flags: Omit<DuelOptions, "board"> & BoardFlags): Promise<void> {
  print((flags.json ? jsonLine : textOf)(duel({ ...flags, ...(await readBoard(board, flags)) })));
}

export function addDuel(program: Command): void {
  const command = program
    .command("duel")
    .summary("solve the two-player game")
    .description("Two players move one knight in turn, never to a used square. Whoever cannot move loses.")
    .argument("<board>", "6x8, 8, 2x3x4, or a board file")
    .option("--prefix <squares>", "the game so far, for a winning move: a1,c2,b4")
    .option("--json", "a JSON object");
  withExamples(withBoardFlags(command).action(run), "duel 5x5", "duel 8x8 --prefix a1,b3");
}
