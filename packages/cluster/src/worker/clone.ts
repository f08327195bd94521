import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Git, Repository } from "@muster/git";
import { makeFolder, messageOf, refused, writeDurably } from "@muster/host";
import PQueue from "p-queue";
import { receiveHistory } from "../protocol/bundles.ts";
import type { Briefing } from "../protocol/calls.ts";
import { adoptIgnoreRules } from "../protocol/ignore-rules.ts";
import type { Line } from "./line.ts";

/** How many of the commits last received are named, so that a bundle holds only what is new. */
const RECENT = 16;

async function create(path: string, { landmarks: [base = ""] }: Briefing, env: NodeJS.ProcessEnv) {
  const staged = `${path}.new`;
  rmSync(staged, { recursive: true, force: true });
  makeFolder(staged);
  const git = new Git(staged, env, ["user.name=Muster", "user.email=muster@localhost"]);
  await git.run(["init", "-q", "--template=", `--object-format=${base.length === 64 ? "sha256" : "sha1"}`]);
  // A `Repository` needs a HEAD. Nothing is ever checked out here.
  await git.run(["commit", "-q", "--allow-empty", "-m", "A worker's clone"]);
  renameSync(staged, path);
}

/** A worker's own copy of a project's commits. It is only a cache: deleting it loses nothing. */
export class Clone {
  readonly repo: Repository;
  readonly #turns = new PQueue({ concurrency: 1 });
  /** Commits that both sides have, oldest first. */
  readonly #shared = new Set<string>();
  #anchored = false;

  private constructor(repo: Repository) {
    this.repo = repo;
  }

  static async open(path: string, briefing: Briefing, env: NodeJS.ProcessEnv): Promise<Clone> {
    if (!existsSync(path)) await create(path, briefing, env);
    const clone = new Clone(await Repository.open(path, { env }));
    const { repo } = clone;
    const { landmarks, shallow, remoteUrl } = briefing;
    await repo.clearStaleLocks({ refs: ["refs/muster/", "refs/remotes/"] });
    await adoptIgnoreRules(repo, briefing.ignoreRules);
    if (shallow.length > 0) writeDurably(join(repo.commonDir, "shallow"), `${shallow.join("\n")}\n`);
    let newest = await clone.#newestOf(landmarks);
    if (remoteUrl && newest !== landmarks[0]) {
      await clone.#fetchRemote(remoteUrl);
      newest = await clone.#newestOf(landmarks);
    }
    if (newest) clone.#shared.add(newest);
    return clone;
  }

  /** Gets from the coordinator whatever is missing of these commits. The first is the base. */
  obtain(line: Line, commits: readonly (string | undefined)[]): Promise<void> {
    return this.#turns.add(async () => {
      const wants = commits.flatMap((id) => (id === undefined || this.#shared.has(id) ? [] : id));
      const [first] = wants;
      if (!first) return;
      const bundle = await line.call("bundle", { wants, haves: [...this.#shared].slice(-RECENT) });
      await receiveHistory(this.repo, bundle);
      // Keeps the history from a `git gc`, for the next run.
      if (!this.#anchored) await this.repo.setRef("refs/muster/base", first);
      this.#anchored = true;
      for (const id of wants.reverse()) this.#shared.add(id);
    });
  }

  async #newestOf(commits: readonly string[]): Promise<string | undefined> {
    const found = await this.repo.git(["cat-file", "--batch-check"], { input: `${commits.join("\n")}\n` });
    return /^(\w+) commit /m.exec(found)?.[1];
  }

  async #fetchRemote(url: string): Promise<void> {
    const args = ["fetch", "-q", "--no-tags", "--prune", "--", url, "+refs/heads/*:refs/remotes/origin/*"];
    // One pack arrives whole or not at all, where loose objects could leave a commit without its files.
    await this.repo.runner.run(args, { config: ["fetch.unpackLimit=1"] }).catch((error) => {
      throw refused(`it cannot fetch from the git remote ${url}: ${messageOf(error)}`);
    });
  }
}
