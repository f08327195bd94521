import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifPresent, listFolder } from "@muster/host";
import { plainIndex } from "../repository/contents.ts";
import type { Git } from "../runner/git.ts";
import { remove, toRaw, unlock } from "../runner/paths.ts";

const SHARED_REFS = ["heads", "tags", "remotes", "notes", "replace"].map((kind) => `refs/${kind}`);

/** The refs of the repository at `gitDir` that a worktree gets a copy of, as `<id> <ref> <symbolic target>`. */
export async function sharedRefs(git: Git, gitDir: string): Promise<string[]> {
  const args = ["for-each-ref", "--format=%(objectname) %(refname) %(symref)", ...SHARED_REFS];
  const { stdout } = await git.run(args, { env: { GIT_DIR: gitDir } });
  return stdout.toString("latin1").split("\n").filter(Boolean);
}

const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
const setting = (pair: string) =>
  pair.replace(/^(\w+)\.(\w+)=(.*)$/s, (_, a, b, c) => `[${a}]\n\t${b} = ${quoted(c)}\n`);

/**
 * Makes the git directory that commands in a worktree use. It borrows the objects and settings of `source` and has
 * a copy of its refs, so git reads as in the user's checkout, while no stash, branch, setting or gc reaches it.
 */
export async function makeOwnGit(
  folder: string,
  { source, head, refs, config }: { source: string; head: string; refs: string[]; config: string[] },
): Promise<void> {
  unlock(folder);
  // Submodules that setup cloned keep their history in `modules`.
  await Promise.all(
    listFolder(folder).flatMap((name) => (name === "modules" ? [] : remove(join(folder, name)))),
  );
  const write = (name: string, content: string | Buffer | undefined) => {
    if (content === undefined) return;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  const settings = [
    `lfs.storage=${join(source, "lfs")}`,
    `include.path=${join(source, "config")}`,
    ...(head.length === 64
      ? ["core.repositoryFormatVersion=1", "extensions.objectFormat=sha256"]
      : ["core.repositoryFormatVersion=0"]),
    ...["core.bare=false", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"],
    // A snapshot reads from the log how HEAD was moved.
    "core.logAllRefUpdates=true",
    ...plainIndex.filter((pair) => !pair.startsWith("core.safecrlf")),
    ...config,
  ];
  write("config", settings.map(setting).join(""));
  write("objects/info/alternates", `${quoted(join(source, "objects"))}\n`);
  mkdirSync(join(folder, "refs"));
  const rows = refs.map((row) => row.split(" "));
  const packed = rows.flatMap(([id, ref, target]) => (target ? [] : `${id} ${ref}\n`));
  write("packed-refs", Buffer.from(packed.join(""), "latin1"));
  for (const [, ref, target] of rows) {
    if (ref && target && ref === toRaw(ref)) write(ref, Buffer.from(`ref: ${target}\n`, "latin1"));
  }
  for (const name of ["shallow", "info/exclude", "info/attributes"]) {
    write(
      name,
      ifPresent(() => readFileSync(join(source, name))),
    );
  }
  write("HEAD", `${head}\n`);
}
