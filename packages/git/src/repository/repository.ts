import { invalid, oneLine, printable } from "@muster/host";
import { ObjectStore } from "../objects/object-store.ts";
import { type Difference, Trees } from "../objects/trees.ts";
import { Git, GitError, type GitOptions, isObjectId } from "../runner/git.ts";
import { toText } from "../runner/paths.ts";
import { type Author, Commits } from "./commits.ts";
import * as contents from "./contents.ts";
import { inspect } from "./inspect.ts";
import { Merges, type Replayed } from "./merges.ts";
import { trailerValues } from "./message.ts";
import { Refs } from "./refs.ts";

/** The user's repository. Nothing here touches their working files, index or stash. */
export class Repository {
  readonly root: string;
  readonly commonDir: string;
  /** The parts that the pool and the queue build on. */
  readonly runner: Git;
  readonly objects: ObjectStore;
  readonly trees: Trees;
  readonly commits: Commits;
  readonly refs: Refs;
  readonly #merges: Merges;

  private constructor(runner: Git, commonDir: string, sign = false) {
    this.root = runner.cwd;
    this.commonDir = commonDir;
    this.runner = runner;
    this.objects = new ObjectStore(runner, commonDir);
    this.trees = new Trees(this.objects);
    this.commits = new Commits(runner, this.objects, sign);
    this.refs = new Refs(runner, commonDir);
    this.#merges = new Merges(runner, this.commits, this.refs, this.trees);
  }

  static async open(cwd: string, { env }: { env: NodeJS.ProcessEnv }): Promise<Repository> {
    const git = new Git(cwd, { ...env, LC_ALL: "C" });
    await requireVersion(git);
    const [root = "", commonDir = ""] = (await locate(git)).split("\n");
    const repo = new Repository(new Git(root, env, await fallbackIdentity(git), commonDir), commonDir);
    if (await repo.resolve("HEAD")) return repo;
    throw invalid(
      `The repository at ${printable(root)} has no commits on this branch. Commit your files first: git add -A && git commit -m "Start"`,
    );
  }

  /** With `sign`, `replay` signs each commit that is given a message. */
  withEnv(env: NodeJS.ProcessEnv, { sign = this.commits.signs } = {}): Repository {
    return new Repository(new Git(this.root, env, this.runner.config, this.commonDir), this.commonDir, sign);
  }

  /** Git's output without its last newline. Any exit but 0 throws a `GitError`. */
  git(args: string[], options?: GitOptions): Promise<string> {
    return this.runner.text(args, options);
  }

  /** The commit that `rev` names. It may be any text. */
  async resolve(rev: string): Promise<string | undefined> {
    if (/^[-^]|[\0\n]|^$/.test(rev)) return undefined;
    // Unlike rev-parse, this tells a name that means nothing from a failure of git.
    const look = (name: string) => this.git(["cat-file", "--batch-check"], { input: `${name}\n` });
    const found = async (name: string) => /^([0-9a-f]+) (commit|tag) \d+$/.exec(await look(name)) ?? [];
    if (rev.includes("@{")) {
      const args = ["rev-parse", "--verify", "--quiet", `${rev}^{commit}`];
      const id = await this.runner.text(args, { answers: [1, 128] });
      return isObjectId(id) ? id : undefined;
    }
    const [, id, type] = await found(rev);
    return type === "tag" ? (await found(`${id}^{commit}`))[1] : id;
  }

  /** The short name of the checked-out branch. */
  async currentBranch(): Promise<string | undefined> {
    const ref = await this.runner.text(["symbolic-ref", "--quiet", "HEAD"], { answers: [1] });
    return ref.replace(/^refs\/heads\//, "") || undefined;
  }

  isAncestor(a: string, b: string): Promise<boolean> {
    return this.commits.isAncestor(a, b);
  }

  mergeBase(a: string, b: string): Promise<string | undefined> {
    return this.commits.mergeBase(a, b);
  }

  /** Warnings for the start of a run. Throws where no run could work. */
  inspect({ exclude }: { exclude: string[] }): Promise<string[]> {
    return inspect(this.runner, exclude);
  }

  /** Throws unless a branch of this name exists or could be made. */
  async checkBranchName(name: string): Promise<void> {
    const ref = `refs/heads/${name}`;
    const wellFormed =
      !/^-|^HEAD$|^@$|\0/.test(name) &&
      (await this.runner.run(["check-ref-format", ref], { answers: [1] })).code === 0;
    if (!wellFormed) {
      throw invalid(`"${oneLine(name)}" is not a valid branch name. Choose one such as refactor/fetch.`);
    }
    const branches = [...(await this.refs.list("refs/heads/")).keys()];
    const clash = branches.find((other) => other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`));
    if (clash) {
      throw invalid(
        `Git cannot have a branch ${name} beside the branch ${clash.slice("refs/heads/".length)}. Choose another name with --branch.`,
      );
    }
  }

  checkedOutAt(ref: string): Promise<string | undefined> {
    return this.refs.checkedOutAt(ref);
  }

  setRef(ref: string, commit: string): Promise<void> {
    return this.refs.update([{ ref, to: commit }]);
  }

  /** False if the ref exists already. */
  createRef(ref: string, commit: string): Promise<boolean> {
    return this.refs.create(ref, commit);
  }

  deleteRefs(refs: string[]): Promise<void> {
    return this.refs.delete(refs);
  }

  /** Full ref name to commit, for every ref whose name starts with `prefix`. */
  listRefs(prefix: string): Promise<Map<string, string>> {
    return this.refs.list(prefix);
  }

  /** Removes the lock files of refs, or folders of refs, that only a dead run wrote. Returns their paths. */
  clearStaleLocks({ refs }: { refs: string[] }): Promise<string[]> {
    return this.refs.clearStaleLocks(refs);
  }

  async listFiles(commit: string): Promise<string[]> {
    return [...(await contents.listBlobs(this.runner, commit)).keys()];
  }

  listEntries(commit: string): Promise<Map<string, contents.TreeEntry>> {
    return contents.listBlobs(this.runner, commit);
  }

  readBlob(id: string): Promise<string> {
    return contents.readBlob(this.runner, id);
  }

  /** The text as an editor shows it, whatever its encoding and line endings. It is not for writing back. */
  readFile(commit: string, path: string): Promise<string | undefined> {
    return contents.readFile(this.runner, commit, path);
  }

  /** Those of `paths` whose text matches. A search that would not end throws an `invalid` error. */
  filesMatching(commit: string, paths: string[], pattern: RegExp, signal?: AbortSignal): Promise<string[]> {
    return contents.filesMatching(this.runner, commit, paths, pattern, signal);
  }

  /** A commit's files, for reading many of them as text. */
  sourceTree(commit: string): ReturnType<typeof contents.sourceTree> {
    return contents.sourceTree(this.runner, commit);
  }

  /** A rename counts as a deletion and an addition. */
  async changes(from: string, to: string): Promise<contents.Change[]> {
    const found = await this.smallDifference(from, to);
    if (!found) return contents.changes(this.runner, from, to);
    return found.map(({ path, before, after }) => ({
      path: toText(path),
      status: before && after ? "modified" : after ? "added" : "deleted",
    }));
  }

  /** How two trees or recent commits differ, if that can be told without starting git. */
  async smallDifference(from: string, to: string): Promise<Difference[] | undefined> {
    if (!isObjectId(from) || !isObjectId(to)) return undefined;
    return this.trees.compare(this.commits.knownTree(from), this.commits.knownTree(to));
  }

  diff(from: string, to: string, options: contents.DiffOptions = {}): Promise<string> {
    return contents.diff(this.runner, from, to, options);
  }

  /** Each value of the trailer in `from..to`, oldest first, with the newest commit that carries it. */
  async trailers(from: string, to: string, key: string): Promise<Map<string, string>> {
    const format = ["--reverse", "--no-commit-header", "--format=%x00%H%B"];
    const rows = await this.runner.fields(["rev-list", ...format, "--end-of-options", to, `^${from}`, "--"]);
    const idLength = (await this.commits.idOf(to)).length;
    return new Map(
      rows.flatMap((row) =>
        trailerValues(row.slice(idLength), key).map((value) => [value, row.slice(0, idLength)]),
      ),
    );
  }

  /** Applies the difference between `commit` and its parent to `onto`, whatever their histories. */
  replay(commit: string, onto: string, message?: string, author?: Author): Promise<Replayed> {
    return this.#merges.replay(commit, onto, message, author);
  }

  /** All that `tip` changed since it left `onto`, as one commit. Undefined if that is nothing. */
  squash(tip: string, onto: string, options: { exclude?: string[] } = {}): Promise<string | undefined> {
    return this.#merges.squash(tip, onto, options.exclude ?? []);
  }

  /** A child of `commit` in which `paths` are as they were in `original`. */
  restore(commit: string, original: string, paths: string[]): Promise<string> {
    return this.#merges.restore(commit, original, paths);
  }

  /** Merges `commit` into a private ref. On conflicts it returns them and leaves the ref alone. */
  catchUp(sideRef: string, commit: string): Promise<string[]> {
    return this.#merges.catchUp(sideRef, commit);
  }
}

async function requireVersion(git: Git): Promise<void> {
  const [version = "", major, minor] = /(\d+)\.(\d+)\S*/.exec(await git.text(["version"])) ?? [];
  if (Number(major) * 1000 + Number(minor) < 2038) {
    throw invalid(`Muster needs git 2.38 or newer, and found ${version}. Upgrade git.`);
  }
}

async function locate(git: Git): Promise<string> {
  try {
    return await git.text(["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"]);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const folder = printable(git.cwd);
    if (error.message.includes("not a git repository")) {
      throw invalid(
        `${folder} is not in a git repository. Go to your project, or run \`git init\` and commit.`,
      );
    }
    if (error.message.includes("must be run in a work tree")) {
      throw invalid(`${folder} is a bare repository or a .git folder. Run Muster in a checkout.`);
    }
    throw invalid(error.message);
  }
}

async function fallbackIdentity(git: Git): Promise<string[]> {
  const known = await git.text(["config", "--get-regexp", "^user\\.(name|email)$"], { answers: [1] });
  return [
    ...(/^user\.name \S/m.test(known) ? [] : ["user.name=Muster"]),
    ...(/^user\.email \S/m.test(known) || git.env.EMAIL ? [] : ["user.email=muster@localhost"]),
  ];
}
