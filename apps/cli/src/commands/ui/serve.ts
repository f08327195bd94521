import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { serveDashboard } from "../../ui/server.ts";

export async function serve(command: Command): Promise<void> {
  const { board, cwd, json, print, warn } = contextOf(command);
  const { port = 0 } = command.opts<{ port?: number }>();
  const { url, close } = await serveDashboard({ board, cwd, env: process.env }, port, warn);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
  print({ url }, url);
  if (!json)
    process.stderr.write("Open this address in a browser, and keep it private. Ctrl-C stops serving.\n");
}
