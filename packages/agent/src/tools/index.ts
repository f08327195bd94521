import { clip, showRawBytes } from "@muster/host";
import type { Tool } from "../conversation/tool.ts";
import { bash, type RunShell } from "./bash.ts";
import { editFile } from "./edit-file.ts";
import { glob } from "./glob.ts";
import { grep } from "./grep.ts";
import { RESULT_CHARACTERS } from "./lines.ts";
import { hideRoot } from "./paths.ts";
import { readFile } from "./read-file.ts";
import { writeFile } from "./write-file.ts";

export type { RunShell };

/** The system's errors name absolute paths. A file's content is left alone, since edits must match it, but for bytes that no request can carry. */
const withRelativeErrors = (root: string, tool: Tool): Tool => ({
  ...tool,
  async run(input, context) {
    const result = await tool.run(input, context);
    if (typeof result === "string") return showRawBytes(result);
    const text = showRawBytes(result.text);
    return { ...result, text: result.isError ? clip(hideRoot(root, text), RESULT_CHARACTERS) : text };
  },
});

/** Tools that look at the git worktree in `root`, but for its `hidden` paths. Their definitions are the same for every root. */
export const readTools = (root: string, hidden: readonly string[] = []): Tool[] =>
  [readFile(root, hidden), glob(root), grep(root, hidden)].map((tool) => withRelativeErrors(root, tool));

/** Tools that change the worktree in `root`. */
export const writeTools = (root: string, runShell: RunShell, hidden: readonly string[] = []): Tool[] =>
  [bash(root, runShell), writeFile(root, hidden), editFile(root, hidden)].map((tool) =>
    withRelativeErrors(root, tool),
  );
