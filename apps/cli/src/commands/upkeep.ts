// Declares `doctor` and `clean`. Their code loads only when one of them runs.
import type { Command } from "commander";
import { examples } from "../options.ts";

export function registerUpkeepCommands(program: Command): void {
  const code = () => import("./upkeep-actions.ts");
  program.commandsGroup("Upkeep:");
  program
    .command("doctor")
    .description("check the environment and the board")
    .option("--fix", "repair what is safe to repair; no work is deleted")
    .addHelpText("after", examples("muster doctor", "muster doctor --fix"))
    .action(async (_options, command) => (await code()).showDiagnosis(command));
  program
    .command("clean")
    .description("free worktrees and old transcripts, and name unlanded work")
    .option("--force", "also drop the unlanded work of finished runs")
    .addHelpText("after", examples("muster clean", "muster clean --force"))
    .action(async (_options, command) => (await code()).cleanUp(command));
}
