import type { Command } from "commander";
import { type DuelOptions, type DuelResult, duel } from "../index.js";
import { jsonLine } from "../render/figures.js";
import { type BoardFlags, libraryFlags, withExamples, withGraphFlags } from "./flags.js";
import { forEachBoard } from "./input.js";
import { print } from "./io.js";

function duelText({ winningStarts, squares, move, graph }: DuelResult): string {
  if (!winningStarts)
    return move ? `The player to move wins, by moving to ${move}.` : "The player to move loses, whatever the move.";
  const summary = `The player who moves first wins from ${winningStarts.length} of ${squares} start ${graph ? "vertices" : "squares"}`;
  return [0, squares].includes(winningStarts.length) ? `${summary}.` : `${summary}:\n${winningStarts.join(" ")}`;
}

const run = (board: string, flags: Omit<DuelOptions, "board"> & BoardFlags): Promise<void> =>
  forEachBoard(board, flags, (given) =>
    print((flags.json ? jsonLine : duelText)(duel({ ...libraryFlags(flags), ...given }))),
  );

export function addDuel(program: Command): void {
  const command = program
    .command("duel")
    .summary("solve the two-player game")
    .description("Two players move one knight in turn, never to a used square. Whoever cannot move loses.")
    .argument("<board>", "6x8, 8, 2x3x4, or a board or graph file")
    .option("--prefix <squares>", "the game so far, for a winning move: a1,c2,b4")
    .option("--json", "a JSON object");
  withExamples(withGraphFlags(command).action(run), "duel 5x5", "duel 8x8 --prefix a1,b3");
}
