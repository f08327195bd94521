// Declares `sync` and `split`. Their code loads only when one of them runs.
import type { Command } from "commander";
import { examples } from "../../invocation/options.ts";

export function registerBranchCommands(program: Command): void {
  const code = () => import("./actions.ts");
  program
    .command("sync")
    .description("bring the run onto a newer base; conflicts become tasks")
    .argument("<ref>", "the new base, such as origin/main")
    .addHelpText("after", examples("git fetch && muster sync origin/main && muster resume"))
    .action(async (ref, _options, command) => (await code()).sync(command, ref));
  program
    .command("split")
    .description("cut a finished run into smaller verified branches")
    .requiredOption("--by <glob...>", "the files of one branch; give one glob for each")
    .addHelpText("after", examples("muster split --by 'packages/api/**' 'packages/web/**'"))
    .action(async (_options, command) => (await code()).split(command));
}
