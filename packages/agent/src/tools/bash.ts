import { type CommandResult, describeExit } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { argument, hideRoot } from "./paths.ts";

const DEFAULT_SECONDS = 300;
const MAX_SECONDS = 3600;
const READ_ONLY_GIT = /Unable to create '.*\.lock': (Read-only file system|Operation not permitted)/;
const GIT_ADVICE =
  "[Git cannot record anything here, and need not. Undo edits with `git restore <path>`, and use plain mv and rm.]";

/** Runs a command in the worktree. `logName` is how a later command can name this one's full output. */
export type RunShell = (
  command: string,
  options: { timeoutMs: number; signal: AbortSignal; callId: string },
) => Promise<CommandResult & { logName?: string }>;

export const bash = (root: string, runShell: RunShell): Tool =>
  defineTool({
    name: "bash",
    description:
      "Run a shell command and return its output, with errors mixed in. Use it for tests, builds, codemods and " +
      "moving or deleting files. Each call is a fresh shell at the repository root with no input: `cd`, variables, " +
      "files in $TMPDIR and background processes do not outlast it, so start a server and use it in one command. " +
      "The command may be sandboxed: expect no network, no writing outside the repository and $TMPDIR, and " +
      "only `git restore` and those git commands that read. Long output loses its middle, and the result names a file with all of it.",
    schema: z.object({
      command: argument,
      timeout: z
        .number()
        .positive()
        .optional()
        .describe(`Seconds before the command is ended. Default ${DEFAULT_SECONDS}, at most ${MAX_SECONDS}`),
    }),
    mutates: true,
    async run({ command, timeout = DEFAULT_SECONDS }, { signal, callId }) {
      const timeoutMs = Math.ceil(Math.min(timeout, MAX_SECONDS) * 1000);
      const result = await runShell(command, { timeoutMs, signal, callId });
      const lines = [hideRoot(root, result.output).trimEnd() || "[No output]"];
      if (result.truncated && result.logName) {
        lines.push(
          `[The full output is in ${result.logName}. Search it with bash; there is no need to run this again.]`,
        );
      }
      if (READ_ONLY_GIT.test(result.output)) lines.push(GIT_ADVICE);
      if (!result.ok) lines.push(`[The command ${describeExit(result)}.]`);
      return { text: lines.join("\n"), isError: !result.ok };
    },
  });
