import type { Command } from "commander";
import type { PlayOptions } from "../index.js";
import { play, playPage } from "../index.js";
import { FIRST_BOARD } from "../render/address.js";
import { jsonLine } from "../render/figures.js";
import { libraryFlags, numeric, withExamples } from "./flags.js";
import { forEachBoard } from "./input.js";
import { fileWriter, note, print, usageError } from "./io.js";

interface Flags extends Omit<PlayOptions, "board" | "kind"> {
  closed?: boolean;
  /** Whether to open a browser. */
  open?: boolean;
  out?: string;
  json?: boolean;
}

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

/** Where no browser can be opened, the address has still been printed. */
async function openBrowser(url: string): Promise<void> {
  const { spawn } = await import("node:child_process");
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

function run(board: string, flags: Flags): Promise<void> {
  const { out, port, json } = flags;
  if (out !== undefined && (port !== undefined || json))
    throw usageError(`--out cannot be used with --${json ? "json" : "port"}: choose one`);
  const write = out === undefined ? undefined : fileWriter("--out", out, [board]);
  return forEachBoard(board, flags, async (given) => {
    if (given.graph) throw usageError("play needs a board, not a graph");
    const options: PlayOptions = {
      ...libraryFlags(flags),
      board: given.board,
      holes: given.holes,
      onNote: given.onNote,
      kind: flags.closed ? "closed" : "open",
    };
    if (write) return write(await playPage(options));
    const { url } = await play(options);
    print(json ? jsonLine({ url }) : url);
    note("Ctrl-C stops serving. A page that is open goes on working.");
    if (flags.open !== false) await openBrowser(url);
  });
}

export function addPlay(program: Command): void {
  const command = program
    .command("play")
    .summary("try a tour in a browser, with the tours that are left")
    .description("Serve a page to play on, on this machine alone. It shows how many tours lie beyond each move.")
    .argument("[board]", "6x8, 8, 4x4x4, or a board file", FIRST_BOARD)
    .option("--port <n>", "default: any that is free", numeric)
    .option("--no-open", "do not open a browser")
    .option("--out <file>", "write the page as one file, which needs no server")
    .option("--json", "the address as a JSON object")
    .optionsGroup("The first position:")
    .option("--closed", "aim for a closed tour")
    .option("--from <square>", "start there")
    .option("--prefix <squares>", "start after these moves: a1,c2,b4")
    .option("--piece <piece>", "default: knight")
    .option("--topology <shape>", "plane, cylinder or torus")
    .option("--holes <chars>", "the characters that are holes in a board file")
    .action(run);
  withExamples(command, "play", "play 5x5 --out tour.html");
}
