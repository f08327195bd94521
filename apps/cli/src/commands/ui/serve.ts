import { readRun } from "@muster/engine";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { serveDashboard } from "../../ui/server.ts";

export async function serve(command: Command): Promise<void> {
  const { board, cwd, json, print, warn } = contextOf(command);
  const { port = 0, run } = command.opts<{ port?: number; run?: string }>();
  const shown = run === undefined ? undefined : readRun(board, run).runId;
  const { url, close } = await serveDashboard({ board, cwd, env: process.env }, port, warn, shown);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
  print({ url }, url);
  if (!json)
    process.stderr.write("Open this address in a browser, and keep it private. Ctrl-C stops serving.\n");
}
