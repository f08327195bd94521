import { homedir } from "node:os";
import { dirname } from "node:path";

/** A worktree of a pool: `<worktrees' home>/<project>-<hash>/<slot>`. */
const WORKTREE =
  /(?<![\w.-])\/[^\s'"`:()]*muster(?:-\d+|-worktrees)?\/[\w-]+-[0-9a-f]{12}(?:-lead|-take-\d+-\w{4})?\/[\w-]+(\/)?/g;

/** A report is read on other machines, so paths in it start at the project. */
export function withoutLocalPaths(text: string, boardDir: string): string {
  const inside = (folder: string, short: string, from: string) =>
    folder === "/"
      ? from
      : from.replace(new RegExp(`(?<![\\w.-])${folder.replace(/[^\w/]/g, "\\$&")}/`, "g"), short);
  const relative = text.replace(WORKTREE, (_path, slash) => (slash ? "" : "."));
  return inside(homedir(), "~/", inside(dirname(boardDir), "", relative));
}
