import { existsSync, lstatSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { decodeFile, globBase, globMatcher, isExclusion, readSlice } from "@muster/host";

const NEVER_SEARCHED = new Set([".git", "node_modules"]);
const HEAD_BYTES = 8192;

function looksLikeReport(file: string): boolean {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  return /^[^<]*(<[?!][^>]*>\s*)*<(\w+:)?testsuite/.test(decodeFile(readSlice(file, 0, HEAD_BYTES)).text);
}

/** The files that `--junit` names in a worktree. */
export class ReportFiles {
  readonly #matches: (path: string) => boolean;
  readonly #bases: string[];

  constructor(globs: readonly string[]) {
    this.#matches = globMatcher(globs);
    this.#bases = globs.filter((glob) => !isExclusion(glob)).map(globBase);
    if (this.#bases.length === 0 && globs.length > 0) this.#bases.push("");
  }

  /** A wide glob also matches files such as `pom.xml`, so the content decides. */
  isReport(root: string, path: string): boolean {
    return this.#matches(path) && looksLikeReport(join(root, path));
  }

  /** Makes sure that nothing now in the worktree can pass for a result of the next command. */
  async expire(root: string, listTracked: () => Promise<string[]>): Promise<void> {
    const found = [...this.#find(root)];
    const tracked = new Set(found.length > 0 ? await listTracked() : []);
    for (const path of found) {
      // Some build tools skip the tests while their reports exist. A tracked file may be a test's input.
      if (!tracked.has(path) && this.isReport(root, path)) rmSync(join(root, path));
      else utimesSync(join(root, path), 0, 0);
    }
  }

  /** What has been written since `expire`. */
  fresh(root: string): string[] {
    return [...this.#find(root)].filter((path) => lstatSync(join(root, path)).mtimeMs > 0).sort();
  }

  *#find(root: string, folder = ""): Generator<string> {
    if (!existsSync(join(root, folder))) return;
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.isDirectory()) {
        const composed = path.normalize();
        const named = this.#bases.some((base) => `${base}/`.startsWith(`${composed}/`));
        const below = this.#bases.some((base) => base === "" || `${composed}/`.startsWith(`${base}/`));
        if (named || (below && !NEVER_SEARCHED.has(entry.name))) yield* this.#find(root, `${path}/`);
      } else if (entry.isFile() && this.#matches(path)) {
        if (/\.xml$/i.test(path) || looksLikeReport(join(root, path))) yield path;
      }
    }
  }
}
