import { type Dirent, existsSync, realpathSync, type Stats } from "node:fs";
import { readdir, readFile, readlink, stat, symlink, unlink, writeFile } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { hasRawBytes } from "@muster/host";
import { withoutGitRedirects } from "../runner/git.ts";
import { entryAt, isWithin, remove } from "../runner/paths.ts";
import { editableSources } from "./python-sites.ts";

interface Move {
  root: string;
  worktree: string;
}

/** Launchers, editable installs and package managers' notes: the text files known to hold absolute paths. */
const holdsPaths =
  /(^|\/)(\.?bin\/[^/]+|[^/]+\.(pth|egg-link)|(__editable__|_editable_impl_)[^/]*\.py|direct_url\.json|pyvenv\.cfg|\.modules\.yaml|\.pnpm-workspace-state[^/]*|\.env[^/]*)$/;
const MAX_TEXT_BYTES = 1024 * 1024;

const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const asBytes = (text: string) => Buffer.from(text).toString("latin1");

/** Where a path of the user's checkout is in the worktree. Undefined for any other path. */
function counterpart(path: string, { root, worktree }: Move): string | undefined {
  const real = isWithin(path, root) || !existsSync(path) ? path : realpathSync(path);
  return isWithin(real, root) ? join(worktree, relative(root, real)) : undefined;
}

/** Points what was copied to `path` at the worktree, wherever it pointed at the user's checkout. */
export const relocate = (path: string, move: Move): Promise<void> =>
  relinkAll(path, move, (name) => rewrite(join(move.worktree, name), move));

/** Moves only the links, which then suit any worktree. Returns the files that `relocate` would rewrite. */
export async function relocateLinks(path: string, move: Move): Promise<string[]> {
  const files: string[] = [];
  await relinkAll(path, move, async (name) => {
    if ((await movedText(join(move.worktree, name), move)) !== undefined) files.push(name);
  });
  return files;
}

async function relinkAll(path: string, move: Move, onText: (name: string) => Promise<void>): Promise<void> {
  const visit = async (name: string, entry: Dirent | Stats): Promise<void> => {
    const full = join(move.worktree, name);
    if (entry.isSymbolicLink()) return relink(name, move);
    if (entry.isFile() && holdsPaths.test(name)) return onText(name);
    if (!entry.isDirectory()) return;
    for (const child of await readdir(full, { withFileTypes: true })) {
      // A name that is not UTF-8 cannot be opened by its text, and is no launcher's.
      if (child.name.includes("\ufffd")) continue;
      // The copy of another worktree's `.git` file would let git commands here write to that worktree's index.
      if (child.name === ".git" && child.isFile()) await remove(join(full, ".git"));
      else await visit(`${name}/${child.name}`, child);
    }
  };
  const entry = entryAt(join(move.worktree, path));
  if (entry && !hasRawBytes(path)) await visit(path, entry);
}

async function relink(path: string, move: Move): Promise<void> {
  const link = join(move.worktree, path);
  const text = await readlink(link);
  const original = resolve(move.root, dirname(path), text);
  const inside = counterpart(original, move);
  if (resolve(dirname(link), text) === (inside ?? original)) return;
  await unlink(link);
  await symlink(inside ? relative(dirname(link), inside) || "." : original, link);
}

/** Undefined if the file stays as it is. */
async function movedText(file: string, { root, worktree }: Move): Promise<string | undefined> {
  if ((await stat(file)).size > MAX_TEXT_BYTES) return undefined;
  const text = await readFile(file, "latin1");
  if (text.includes("\0")) return undefined;
  const mention = new RegExp(`(?<![\\w.-])${escapeRegExp(asBytes(root))}(?=[/\\s"':;]|$)`, "g");
  const moved = text.replace(mention, () => asBytes(worktree));
  return moved === text ? undefined : moved;
}

async function rewrite(file: string, move: Move): Promise<void> {
  const moved = await movedText(file, move);
  if (moved === undefined) return;
  const { mode } = await stat(file);
  await unlink(file);
  await writeFile(file, moved, { encoding: "latin1", mode });
}

/** The environment for a command in a worktree, with search paths that led into the user's checkout moved. */
export function relocateEnvironment(env: NodeJS.ProcessEnv, move: Move, command = ""): NodeJS.ProcessEnv {
  const moved = withoutGitRedirects(env);
  const follow = (path: string) => (isAbsolute(path) && counterpart(path, move)) || path;
  const followIfThere = (path: string) => (existsSync(follow(path)) ? follow(path) : path);
  for (const name of ["PATH", "VIRTUAL_ENV", "CONDA_PREFIX"]) {
    if (env[name]) moved[name] = env[name].split(delimiter).map(followIfThere).join(delimiter);
  }
  for (const name of ["PYTHONPATH", "NODE_PATH"]) {
    if (env[name]) moved[name] = env[name].split(delimiter).map(follow).join(delimiter);
  }
  // An environment outside the checkout is not copied. PYTHONPATH outranks its editable installs.
  const sources = editableSources(env, move.root, command).flatMap((path) => counterpart(path, move) ?? []);
  if (sources.length > 0)
    moved.PYTHONPATH = [...new Set([moved.PYTHONPATH, ...sources])].filter(Boolean).join(delimiter);
  return moved;
}
