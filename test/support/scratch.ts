import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const projectRoot = join(import.meta.dirname, "..", "..");

type Files = Record<string, string | Uint8Array>;
export type Scratch = ReturnType<typeof makeScratch>;

/** A temporary folder with a home of its own and a clean environment. It needs no test runner. */
export function makeScratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "muster-test-")));
  const home = join(root, "home");
  const dir = join(root, "project");
  for (const folder of [home, dir]) mkdirSync(folder);
  // Built from nothing, so that no key or endpoint of the caller's can reach Muster.
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", ...args], {
      cwd: dir,
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }).trimEnd();
  const write = (files: Files) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), content);
    }
  };
  const commit = (files: Files, message = "Change files") => {
    write(files);
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  };
  const init = (files: Files = { "README.md": "A project\n" }) => {
    git("init", "-q", "-b", "main");
    return commit(files, "Start");
  };
  const remove = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  return { root, home, dir, env, git, write, commit, init, remove };
}

type Falsy = false | 0 | "" | null | undefined;

/** Waits for `look` to give something truthy. The limit only keeps a broken test from hanging. */
export async function until<T>(look: () => T | Falsy | Promise<T | Falsy>, what = String(look)): Promise<T> {
  for (const end = Date.now() + 90_000; Date.now() < end; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
