import { type Git, joinFields } from "./git.ts";
import { literal } from "./paths.ts";

export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface DiffOptions {
  paths?: string[];
  context?: number;
  /** A longer diff is cut, and ends with a line that says so. */
  maxBytes?: number;
}

const WINDOW_BYTES = 16 * 1024 * 1024;
const OVERLAP_BYTES = 64 * 1024;

/** Path to object id for every file and symbolic link. Submodules are not files. */
export async function listBlobs(
  git: Git,
  commit: string,
  paths: string[] = [],
): Promise<Map<string, string>> {
  const rows = await git.fields(["ls-tree", "-r", "-z", "--end-of-options", commit, ...paths.map(literal)]);
  const blobs = new Map<string, string>();
  for (const row of rows) {
    const tab = row.indexOf("\t");
    const [, type, id] = row.slice(0, tab).split(" ");
    if (type === "blob" && id) blobs.set(row.slice(tab + 1), id);
  }
  return blobs;
}

export async function readFile(git: Git, commit: string, path: string): Promise<string | undefined> {
  const id = (await listBlobs(git, commit, [path])).get(path);
  return id && (await git.run(["cat-file", "blob", id])).stdout.toString();
}

export async function filesMatching(
  git: Git,
  commit: string,
  paths: string[],
  pattern: RegExp,
): Promise<string[]> {
  if (paths.length === 0) return [];
  const blobs = await listBlobs(git, commit);
  const ids = new Set(paths.flatMap((path) => blobs.get(path) ?? []));
  const matcher = new BlobMatcher(pattern);
  const input = [...ids].map((id) => `${id}\n`).join("");
  await git.run(["cat-file", "--batch", "--buffer"], { input, consume: (chunk) => matcher.take(chunk) });
  return paths.filter((path) => matcher.matched.has(blobs.get(path) ?? ""));
}

/** Searches the output of `cat-file --batch` as it arrives. A huge file is searched in overlapping windows. */
class BlobMatcher {
  readonly matched = new Set<string>();
  readonly #pattern: RegExp;
  #header = "";
  #id = "";
  /** Bytes of the current blob still to come, with the newline that follows it. */
  #left = 0;
  #window: Buffer[] = [];
  #size = 0;

  constructor(pattern: RegExp) {
    this.#pattern = new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ""));
  }

  take(chunk: Buffer): boolean {
    let rest = chunk;
    while (rest.length > 0) rest = rest.subarray(this.#left > 0 ? this.#body(rest) : this.#head(rest));
    return true;
  }

  #head(bytes: Buffer): number {
    const end = bytes.indexOf("\n") + 1;
    this.#header += bytes.toString("latin1", 0, end || bytes.length);
    if (end === 0) return bytes.length;
    const [id = "", , size] = this.#header.split(" ");
    this.#id = id;
    this.#left = size === undefined ? 0 : Number(size) + 1;
    this.#header = "";
    return end;
  }

  #body(bytes: Buffer): number {
    const part = bytes.subarray(0, this.#left);
    this.#left -= part.length;
    this.#size += part.length;
    const done = this.#left === 0;
    this.#window.push(done ? part.subarray(0, -1) : part);
    if (done || this.#size >= WINDOW_BYTES) {
      const window = Buffer.concat(this.#window);
      if (this.#pattern.test(window.toString())) this.matched.add(this.#id);
      this.#window = done ? [] : [window.subarray(-OVERLAP_BYTES)];
      this.#size = 0;
    }
    return part.length;
  }
}

export async function changes(git: Git, from: string, to: string): Promise<Change[]> {
  const options = ["-r", "-z", "--name-status", "--no-renames", "--ignore-submodules=none"];
  const fields = await git.fields(["diff-tree", ...options, "--end-of-options", from, to, "--"]);
  return fields.flatMap((path, index): Change[] => {
    if (index % 2 === 0) return [];
    const letter = fields[index - 1];
    return [{ path, status: letter === "A" ? "added" : letter === "D" ? "deleted" : "modified" }];
  });
}

export async function diff(git: Git, from: string, to: string, options: DiffOptions): Promise<string> {
  const { paths = [], context = 3, maxBytes = Number.POSITIVE_INFINITY } = options;
  const chunks: Buffer[] = [];
  let size = 0;
  const consume = (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    return size <= maxBytes;
  };
  const format = ["-r", "-p", "-M", `-U${context}`];
  await git.run(["diff-tree", ...format, "--end-of-options", from, to, "--", ...paths.map(literal)], {
    consume,
  });
  const whole = Buffer.concat(chunks);
  if (size <= maxBytes) return whole.toString();
  const kept = whole.subarray(0, maxBytes);
  return `${kept.subarray(0, kept.lastIndexOf("\n") + 1)}[diff cut at ${maxBytes} bytes]\n`;
}

/** `index` becomes `tree`, but with `paths` as they are in `original`. Returns the resulting tree. */
export async function restorePaths(
  git: Git,
  { tree, original, paths, index }: { tree: string; original: string; paths: string[]; index: string },
): Promise<string> {
  const args = ["diff-tree", "-r", "-z", "--no-renames", original, tree, "--", ...paths.map(literal)];
  const raw = (await git.run(args)).stdout.toString("latin1");
  const rows = [...raw.matchAll(/:(\d+) \d+ (\w+) \w+ \w+\0([^\0]+)\0/g)];
  if (rows.length === 0) return tree;
  const input = Buffer.from(joinFields(rows.map(([, mode, id, path]) => `${mode} ${id}\t${path}`)), "latin1");
  const options = { env: { GIT_INDEX_FILE: index }, config: plainIndex };
  await git.run(["read-tree", tree], options);
  await git.run(["update-index", "-z", "--index-info"], { ...options, input });
  return git.text(["write-tree"], options);
}

/** Settings for an index of Muster's own: one whole file, with every path in it and checked honestly. */
export const plainIndex = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "index.sparse=false",
];
