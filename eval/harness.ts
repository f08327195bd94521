import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { Sandbox } from "../packages/host/src/index.ts";
import { credentialPaths } from "../packages/host/src/sandbox/paths.ts";
import { makeScratch, projectRoot, type Scratch } from "../test/support/scratch.ts";
import { type Contender, contend, type Outcome, type Terms } from "./contenders.ts";
import { makeJudge, type Verdict } from "./judge.ts";
import { exec, layOut } from "./packages.ts";
import type { Refactor } from "./refactor.ts";

export interface Score extends Outcome, Verdict {
  refactor: string;
  contender: Contender;
  /** It said completed, and the hidden checks disagree. */
  falseCompletion: boolean;
  /** Its repository, with the board and the transcripts. */
  folder: string;
}

const TOOLS = { tsc: "typescript/bin/tsc", mocha: "mocha/bin/mocha.js" };

/** Every copy of the hidden checks that git knows of: in each worktree of this checkout, and in its history. */
async function placesOfChecks(): Promise<string[]> {
  const git = (...args: string[]) =>
    exec("git", args, { cwd: projectRoot }).then(
      ({ stdout }) => stdout.trim(),
      () => "",
    );
  const listed = await git("worktree", "list", "--porcelain");
  const worktrees = listed.match(/(?<=^worktree ).*/gm) ?? [];
  const history = await git("rev-parse", "--path-format=absolute", "--git-common-dir");
  return [import.meta.dirname, ...worktrees.map((path) => join(path, "eval")), ...(history ? [history] : [])];
}

/** Gives refactors to contenders, and judges what they leave. */
export class Harness {
  /** Holds all that it fetches and keeps. Agents cannot read it, so none learns from an earlier one. */
  readonly folder: string;
  readonly #sandbox: Sandbox;
  readonly #hidden: string[];
  readonly #env: NodeJS.ProcessEnv;

  private constructor(sandbox: Sandbox, checks: string[]) {
    const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "muster-eval-")));
    const bin = join(root, "bin");
    this.folder = join(root, "results");
    for (const folder of [bin, this.folder]) fs.mkdirSync(folder);
    for (const [name, path] of Object.entries(TOOLS))
      fs.symlinkSync(join(projectRoot, "node_modules", path), join(bin, name));
    this.#sandbox = sandbox;
    // Muster gets a home of its own, and so would not know to hide the credentials in the real one.
    this.#hidden = [...checks, this.folder, ...credentialPaths(process.env)];
    this.#env = { PATH: [bin, process.env.PATH].join(delimiter) };
  }

  /** Throws where there is no sandbox, without which no check is hidden. */
  static async open(): Promise<Harness> {
    const checks = await placesOfChecks();
    return new Harness(await Sandbox.open({ allowedDomains: [], allowWrite: [], denyRead: [] }), checks);
  }

  /** Fetches a refactor's package and tries its checks, which costs nothing. */
  async prepare(refactor: Refactor) {
    const original = join(this.folder, refactor.name, "original");
    await layOut(refactor, join(this.folder, "downloads"), original);
    const judge = await makeJudge(refactor, original, this.#sandbox, this.#env);

    const measure = async (contender: Contender, terms: Terms): Promise<Score> => {
      const kept = fs.mkdtempSync(join(this.folder, refactor.name, `${contender.replace(" ", "-")}-`));
      const scratch = makeScratch();
      // `require` refuses an agent CLI. Under `auto` the checks that run its code are still confined.
      const sandbox = terms.settings.agent ? "auto" : "require";
      try {
        fs.cpSync(original, scratch.dir, { recursive: true });
        scratch.init({});
        const outcome = await contend(contender, refactor, scratch, {
          ...terms,
          env: { ...terms.env, ...this.#env },
          settings: { ...terms.settings, sandbox, denyRead: this.#hidden },
        });
        const verdict = await judge(checkOut(scratch, outcome.commit, original, join(kept, "judged")));
        const falseCompletion = outcome.said === "completed" && Object.keys(verdict.faults).length > 0;
        const folder = join(kept, "project");
        return { refactor: refactor.name, contender, ...outcome, ...verdict, falseCompletion, folder };
      } finally {
        await exec("mv", [scratch.dir, kept]);
        scratch.remove();
      }
    };
    return { original, measure };
  }

  close(): Promise<void> {
    return this.#sandbox.close();
  }

  discard(): void {
    fs.rmSync(join(this.folder, ".."), { recursive: true, force: true });
  }
}

/** What a fresh clone would hold, with the original's dependencies. */
function checkOut(scratch: Scratch, commit: string, original: string, folder: string): string {
  fs.mkdirSync(folder);
  scratch.git(`--work-tree=${folder}`, "restore", `--source=${commit}`, "--overlay", ":/");
  const [from, to] = [join(original, "node_modules"), join(folder, "node_modules")];
  fs.rmSync(to, { recursive: true, force: true });
  if (fs.existsSync(from)) fs.cpSync(from, to, { recursive: true });
  return folder;
}
