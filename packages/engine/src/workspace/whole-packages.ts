import { relative } from "node:path";
import { confine, type Tool } from "@muster/agent";
import { isRecord } from "@muster/board";
import type { SharedPackages } from "@muster/git";

/** The entry at the top of the worktree into which a tool's `path` leads, by way of any links. */
function topOf(root: string, input: unknown): string | undefined {
  if (!isRecord(input) || typeof input.path !== "string") return undefined;
  try {
    return relative(root, confine(root, input.path)).split("/")[0];
  } catch {
    // The tool itself says what is wrong with the path.
    return undefined;
  }
}

/** File tools run in Muster's process, which sees no overlay. One that enters shared packages gets real files first. */
export const withWholePackages = (packages: SharedPackages, root: string, tools: Tool[]): Tool[] =>
  tools.map((tool) => ({
    ...tool,
    async run(input, context) {
      const shared = packages.foldersIn(root);
      if (shared.length > 0 && shared.includes(topOf(root, input) ?? ""))
        await packages.unshare(root, context.signal);
      return tool.run(input, context);
    },
  }));
