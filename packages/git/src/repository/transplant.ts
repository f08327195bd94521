import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeName, encodeName } from "@muster/host";
import { type Git, joinFields } from "../runner/git.ts";
import { remove } from "../runner/paths.ts";
import { plainIndex } from "./contents.ts";

/** Some of the files that a commit changed. */
export interface Slice {
  commit: string;
  files: readonly string[];
}

/** The tree of `onto`, with each slice's files as its commit left them. Later slices win, and nothing is merged. */
export async function transplant(git: Git, onto: string, slices: readonly Slice[]): Promise<string> {
  const entries: string[][] = [];
  for (const { commit, files } of slices) {
    const args = [
      "diff-tree",
      "-r",
      "-z",
      "--no-renames",
      "--ignore-submodules=none",
      `${commit}^`,
      commit,
      "--",
    ];
    const rows = decodeName((await git.run(args)).stdout).matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g);
    const wanted = new Set(files);
    // A deletion has mode 0, which takes the path out of the index.
    entries.push(
      [...rows].flatMap(([, mode, id, path = ""]) => (wanted.has(path) ? `${mode} ${id}\t${path}` : [])),
    );
  }
  const folder = await mkdtemp(join(tmpdir(), "muster-index-"));
  try {
    const options = { env: { GIT_INDEX_FILE: join(folder, "index") }, config: plainIndex };
    await git.run(["read-tree", onto], options);
    await git.run(["update-index", "-z", "--index-info"], {
      ...options,
      input: encodeName(joinFields(entries.flat())),
    });
    return await git.text(["write-tree"], options);
  } finally {
    await remove(folder);
  }
}
