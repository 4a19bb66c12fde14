// A help that fits one screen, for a command that has too many flags for that.

import type { Command } from "commander";
import { print } from "./io.js";

/** `--help` shows the text, and `--help-all` every flag. Commander still knows them all, for its suggestions. */
export function withShortHelp(command: Command, text: string): Command {
  const fullHelp = command.helpInformation.bind(command);
  command.helpInformation = () => text;
  return command.option("--help-all", "show every flag").on("option:help-all", () => {
    print(fullHelp().trimEnd());
    process.exit();
  });
}
