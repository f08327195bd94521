import { initProject } from "@muster/engine";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";

export async function init(command: Command): Promise<void> {
  const { board, cwd, print, warn } = contextOf(command);
  const result = await initProject({ board, cwd, env: process.env });
  const { verify, setup } = result.config;
  const lines = [
    `Wrote ${result.path}`,
    verify && `  verify: ${verify}  (gates every landing)`,
    setup && `  setup: ${setup}  (prepares each worktree)`,
    verify && 'Check that this is right, then: muster run "<goal>"',
  ];
  print(result, lines.filter(Boolean).join("\n"));
  if (result.warning) warn(result.warning);
  if (!verify) {
    warn('No test command was found, so runs are unverified until you add one: { "verify": "<command>" }');
  }
}
