import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { isMachineFault, oneLine } from "@muster/host";
import { GitError } from "../runner/git.ts";
import { entryInside, isCovered, locate, toText, trimSlash } from "../runner/paths.ts";
import { isOrdinaryPath, type KnownFiles } from "../slots/known-files.ts";
import type { Slot } from "../slots/slot.ts";
import { copyIndex, GITLINK, type IndexEntry, type WorkingFiles } from "../slots/working-files.ts";
import type { Staged } from "./staged.ts";

/** Past this many, the fault is not in single files. */
const MOST_REFUSED = 20;
/** From this many files on, their content is stored as one pack. */
const PACKED_FROM = 200;

export interface Rules {
  exclude: Set<string>;
  isLitter(path: string): boolean;
  provided: Set<string>;
  staged: Staged;
}

export interface Written {
  /** Undefined if the files are as they started. */
  tree?: string;
  /** The index that holds it. */
  index: string;
  /** For each edit that the tree lacks, its file and the reason. */
  unsaved: string[];
}

export const isWork = (path: string, { exclude, isLitter }: Rules): boolean =>
  !isCovered(toText(trimSlash(path)), exclude) && !isLitter(toText(path));

export const isNewWork = (path: string, rules: Rules): boolean =>
  isWork(path, rules) &&
  (rules.staged.forced.has(path) || !isCovered(toText(trimSlash(path)), rules.provided));

/** The working files, with what the worker staged, as a tree. */
export async function writeTree({ files, known }: Slot, rules: Rules): Promise<Written> {
  const { staged } = rules;
  const rows = await files.git(["ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard"]);
  const tagged = (tag: string) => rows.filter((row) => row[0] === tag).map((row) => row.slice(2));
  const isNew = (path: string) => isNewWork(path, rules);
  const untracked = [...tagged("?"), ...staged.added].filter(isNew);
  const added = new Set((await openRepositories(files, untracked)).filter(isNew));
  // Where a link took the place of a folder, adding the link drops the folder's files.
  const modified = tagged("C").filter((path) => isWork(path, rules) && !isCovered(path, added));
  const input = [...modified, ...added].filter((path) => !staged.removed.has(path));
  const removed = [...staged.removed].filter((path) => isWork(path, rules));
  const set = [...staged.entries].filter(([path]) => isWork(path, rules));
  if (input.length + removed.length + set.length === 0) return { index: files.index, unsaved: [] };

  const index = `${files.index}.next`;
  copyIndex(files.index, index);
  await files.stage(
    removed.map((path) => [path]),
    index,
  );
  const unsaved: string[] = [];
  if (input.length > 0) await add(files, index, input, unsaved, await isWorthPacking(input, known));
  if (set.length > 0) await files.stage(withModes(await files.entries(index), set), index);
  const [tree] = await files.git(["write-tree"], { index });
  return { tree: tree?.trim(), index, unsaved };
}

/** The content comes from the files, since the worker's blobs are not in the user's repository. */
function withModes(entries: Map<string, IndexEntry>, set: [string, IndexEntry][]): [string, IndexEntry][] {
  return set.flatMap(([path, { mode, id }]): [string, IndexEntry][] => {
    if (mode === GITLINK) return [[path, { mode, id }]];
    const entry = entries.get(path);
    // A link on the disk is one, and a file that stands for one holds just what was staged.
    if (!entry || (entry.id !== id && [mode, entry.mode].includes("120000"))) return [];
    return [[path, { mode, id: entry.id }]];
  });
}

/** Git packs only files that it need not convert, and would sync each of the others alone. A sample tells which these are. */
async function isWorthPacking(paths: string[], known: KnownFiles | undefined): Promise<boolean> {
  if (paths.length < PACKED_FROM || !known) return false;
  const sample = paths.filter((path, at) => at % Math.ceil(paths.length / 32) === 0 && isOrdinaryPath(path));
  // The worker's own attributes may be in force, and must not be remembered.
  return (await known.conversion(sample).finally(() => known.close())).onAdding === "never";
}

/** One file that git refuses must not cost the others, so a list that fails is halved. */
async function add(
  files: WorkingFiles,
  index: string,
  input: string[],
  unsaved: string[],
  packs = false,
): Promise<void> {
  try {
    // Never both: git then fails to name its pack, if a loose object came first.
    const config = packs ? ["core.bigFileThreshold=1"] : input.length > 16 ? ["core.fsyncMethod=batch"] : [];
    await files.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      index,
      input,
      config,
    });
  } catch (error) {
    if (!(error instanceof GitError) || unsaved.length >= MOST_REFUSED) throw error;
    if (error.transient || isMachineFault(error) || /was ended by|\.lock'/.test(error.message)) throw error;
    if (input.filter((path) => makeReadable(files.path, path)).length > 0)
      return add(files, index, input, unsaved);
    if (input.length === 1) {
      const reason = oneLine(error.message.replace(/^git \S+ failed: /, "").replace(/^hint:.*\n/gm, ""));
      unsaved.push(`${oneLine(toText(input[0] ?? ""))} (${reason})`);
      return;
    }
    await add(files, index, input.slice(0, input.length >> 1), unsaved);
    await add(files, index, input.slice(input.length >> 1), unsaved);
  }
}

/** Git passes over a folder that it cannot read with only a warning, which would lose the files in it. */
export function openFolders(root: string): Promise<void> {
  if (process.getuid?.() === 0) return Promise.resolve();
  const skip = ["(", "-name", "node_modules", "-o", "-name", "site-packages", ")", "-prune", "-o"];
  const open = ["-type", "d", "!", "-perm", "-500", "-exec", "chmod", "u+rx", "{}", ";"];
  const options = { cwd: root, env: { PATH: "/usr/bin:/bin" } };
  return new Promise((resolve) => execFile("find", [".", ...skip, ...open], options, () => resolve()));
}

/** True if the file's mode had to change. Git does not track that bit. */
function makeReadable(root: string, path: string): boolean {
  const entry = entryInside(root, path);
  if (!entry?.isFile() || entry.mode & 0o400) return false;
  chmodSync(locate(root, path), entry.mode | 0o400);
  return true;
}

/** Git lists a repository that a worker made, say with a scaffolding tool, as `folder/`. Its files are work too. */
async function openRepositories(files: WorkingFiles, paths: string[]): Promise<string[]> {
  const found = paths.filter((path) => !path.endsWith("/"));
  for (const nested of paths.filter((path) => path.endsWith("/"))) {
    const inside = await filesIn(files, nested);
    const ignored = await files.ignored(inside);
    for (const file of await openRepositories(
      files,
      inside.filter((path) => !ignored.has(path)),
    ))
      found.push(file);
  }
  return found;
}

/** The files in `folder/` that its own rules do not ignore. */
export async function filesIn(files: WorkingFiles, folder: string): Promise<string[]> {
  const options = { folder: join(files.path, toText(folder)), index: `${files.index}.none` };
  const names = await files.git(["ls-files", "-z", "--others", "--exclude-standard"], options);
  return names.map((name) => folder + name);
}
