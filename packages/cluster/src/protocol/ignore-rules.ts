import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Repository } from "@muster/git";
import { readIfPresent, writeDurably } from "@muster/host";

const ownRules = (repo: Repository) => join(repo.commonDir, "info", "exclude");

/** The ignore rules that no commit holds: the user's, then the repository's, which overrule them. */
export async function readIgnoreRules(repo: Repository): Promise<string> {
  const { XDG_CONFIG_HOME, HOME } = repo.runner.env;
  const named = await repo.runner.run(["config", "-z", "--path", "--get", "core.excludesFile"], {
    answers: [1],
  });
  const usual = join(XDG_CONFIG_HOME || join(HOME || homedir(), ".config"), "git", "ignore");
  const users = named.code === 0 ? named.stdout.toString().slice(0, -1) : usual;
  const files = [...(users ? [resolve(repo.root, users)] : []), ownRules(repo)];
  return files.map((file) => `${readIfPresent(file) ?? ""}\n`).join("");
}

/** Puts a coordinator's rules in place of this machine's, so that the same files land from every worker. */
export async function adoptIgnoreRules(clone: Repository, rules: string): Promise<void> {
  writeDurably(ownRules(clone), rules);
  if ((await clone.runner.text(["config", "--local", "--get", "core.excludesFile"], { answers: [1] })) === "")
    await clone.git(["config", "core.excludesFile", "/dev/null"]);
}
