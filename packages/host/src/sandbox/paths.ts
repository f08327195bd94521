import fs from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { invalid } from "../basics/errors.ts";

const IN_HOME = [
  ".ssh",
  ".gnupg",
  ".aws",
  ".azure",
  ".kube",
  ".docker",
  ".netrc",
  ".git-credentials",
  ".npmrc",
  ".yarnrc.yml",
  ".pypirc",
  ".pgpass",
  ".vault-token",
  ".password-store",
  ".cargo/credentials",
  ".cargo/credentials.toml",
  ".gem/credentials",
  ".terraform.d/credentials.tfrc.json",
  ".cache/huggingface/token",
  ".local/share/keyrings",
  "Library/Keychains",
  ".anthropic",
  ".claude",
  ".claude.json",
  ".codex",
  ".gemini",
  // Where people export API keys, or once typed them.
  ".profile",
  ".bashrc",
  ".bash_profile",
  ".bash_history",
  ".zshrc",
  ".zshenv",
  ".zprofile",
  ".zsh_history",
];
const IN_CONFIG = ["anthropic", "gcloud", "gh", "glab-cli", "hub", "op", "fish", "git/credentials"];

/** The usual places for credentials, for a process with this environment. */
export function credentialPaths(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || homedir();
  const configs = [join(home, ".config"), env.XDG_CONFIG_HOME || []].flat();
  return [
    ...IN_HOME.map((name) => join(home, name)),
    ...configs.flatMap((folder) => IN_CONFIG.map((name) => join(folder, name))),
    ...[env.ANTHROPIC_CONFIG_DIR || []].flat(),
  ];
}

/** Folders that sandbox-runtime leaves writable unless told otherwise. */
export const sharedWritePaths = (): string[] => [
  "/tmp/claude",
  "/private/tmp/claude",
  join(homedir(), ".npm/_logs"),
  join(homedir(), ".claude/debug"),
];

export const absolute = (path: string): string => resolve(path.replace(/^~(?=\/|$)/, homedir));

/** The real paths of those that exist. A rule for a missing path would plant a placeholder there. */
export const existing = (paths: readonly string[]): string[] => [
  ...new Set(paths.filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync(path))),
];

/** sandbox-runtime takes these characters for a pattern, and would silently drop the rule. */
export function literal(path: string): string {
  if (!/[*?[\]]/.test(path)) return path;
  throw invalid(
    `The sandbox cannot take the path ${path}, since it holds *, ?, [ or ]. Use a path without them.`,
  );
}

/** Looks in Muster's own PATH: a command's PATH may lead into its worktree. */
export const findProgram = (name: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((path) => fs.existsSync(path));
