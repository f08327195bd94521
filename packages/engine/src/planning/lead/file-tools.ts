import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { defineTool, type RunShell, readTools, type Tool, writeTools } from "@muster/agent";
import { isRecord } from "@muster/board";
import { clipStart, refused } from "@muster/host";
import { z } from "zod";
import { hiddenInProject } from "../../workspace/environment.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Scratch } from "../rehearsal/scratch.ts";

export const NO_BASH =
  "There is no sandbox, so the lead cannot run commands, and plans by reading alone. To let it run them with your rights, pass --lead-bash.";
export const BASH_IS_GONE = "You cannot run commands now, since there is no sandbox. Go on by reading.";

export const bashTool = (root: string, run: RunShell): Tool[] =>
  writeTools(root, run).filter(({ name }) => name === "bash");

/**
 * The lead's tools for files, for one turn. They share the scratch worktree, which gets its packages when a command
 * or a read first needs them. `commands` refuse if they are not allowed, since a stored conversation may still list them.
 */
export function fileTools(workspace: Workspace, scratch: Scratch, commit: string, mayRun: boolean) {
  const hidden = hiddenInProject(workspace.settings, workspace.repo.root);
  let root: string | undefined;
  let isPrepared = false;
  let notice = "";
  const prepare = async () => {
    if (isPrepared && root) return root;
    const { worktree, brokenSetup } = await scratch.prepared(commit);
    if (brokenSetup)
      notice = `[Packages may be missing: ${brokenSetup.reason}.\n${clipStart(brokenSetup.output, 1500)}]\n`;
    [root, isPrepared] = [worktree.path, true];
    return root;
  };
  const forReading = async (input: unknown) => {
    root ??= (await scratch.bare(commit)).path;
    const path = isRecord(input) && typeof input.path === "string" ? input.path : ".";
    // It may be an ignored file, such as a package's source.
    return mayRun && !existsSync(resolve(root, path)) ? prepare() : root;
  };
  const bashIn = (cwd: string) =>
    bashTool(cwd, async (command, { timeoutMs, signal }) => {
      const name = "lead.bash";
      const result = await workspace.shell.run({ command, cwd, confined: true, name, timeoutMs, signal });
      const output = notice + result.output;
      notice = "";
      return { ...result, output, logName: `$MUSTER_LOGS/${result.logName}` };
    });
  // A tool's definition is the same for every root, so the root can wait for the first call.
  const lazily = (make: (root: string) => Tool[], rootFor: (input: unknown) => Promise<string>) =>
    make(workspace.repo.root).map(
      (tool, i): Tool => ({
        ...tool,
        run: async (input, context) => (await make(await rootFor(input))[i]?.run(input, context)) ?? "",
      }),
    );
  const discard = defineTool({
    name: "discard_changes",
    description:
      "Undo everything that your commands did to the files, so that they are as the tasks will find them.",
    schema: z.strictObject({}),
    repeatable: true,
    run() {
      [root, isPrepared] = [undefined, false];
      return "The files are as they were.";
    },
  });
  const bash = mayRun
    ? lazily(bashIn, prepare)
    : bashTool(workspace.repo.root, () => Promise.reject(refused(BASH_IS_GONE)));
  return { reading: lazily((path) => readTools(path, hidden), forReading), commands: [...bash, discard] };
}
