// Looks at a project from outside, as its user could.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processTable } from "../../packages/host/src/processes/table.ts";

export const textAt = (...path) => (existsSync(join(...path)) ? readFileSync(join(...path), "utf8") : "");
export const linesAt = (...path) =>
  textAt(...path)
    .split("\n")
    .slice(0, -1);
export const eventsOf = ({ dir }) => linesAt(dir, ".tasks/events.jsonl").map((line) => JSON.parse(line));

/** The step at which a landing has moved the branch, and the board does not know yet. */
export const BRANCH_MOVED = "^end git update-ref: .*update refs/heads/";

/** Options for `startCli` that make the process meet a fault. See fault.mjs. */
export const withFault = (fault, env = {}) => ({
  node: [
    "--import",
    new URL(`fault.mjs?fault=${encodeURIComponent(JSON.stringify(fault))}`, import.meta.url).href,
  ],
  env,
});

/** The pids of everything that was started in this project's environment and still lives. */
export function survivors({ home }) {
  const table = processTable();
  return table.withEnvironment(table.list(), `HOME=${home}`).map(({ pid }) => pid);
}

export function runFolders({ dir }) {
  const runs = join(dir, ".tasks/runs");
  const names = existsSync(runs) ? readdirSync(runs) : [];
  return names.map((name) => join(runs, name)).filter((folder) => existsSync(join(folder, "run.json")));
}

/** Gives the checkout a stash, and staged, unstaged and untracked edits. */
export function dirtyCheckout({ write, git }) {
  write({ "README.md": "stashed\n" });
  git("stash");
  write({ "README.md": "staged\n" });
  git("add", "README.md");
  write({ "README.md": "unstaged\n", "untracked.txt": "mine\n" });
}

/** All of the user's that a run must leave alone. */
export const checkoutOf = ({ dir, git }) => ({
  status: git("--no-optional-locks", "status", "--porcelain", "--branch", "--", ".", ":!.tasks"),
  refs: git("for-each-ref", "refs/heads/main", "refs/stash"),
  index: readFileSync(join(dir, ".git/index")).toString("base64"),
  files: [textAt(dir, "README.md"), textAt(dir, "untracked.txt")],
});
