import { posix } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import type { Where } from "./finding.ts";
import { commandFolder } from "./folder-hints.ts";
import type { Hint } from "./lines.ts";

export const LONGEST_PATH = 1024;
const NO_HINT: Hint = {};

/** Tells which tracked file a tool means by the path that it printed. */
export class TrackedPaths {
  /** Each ends in a slash. The longest is first, since one may lie inside another. */
  readonly roots: readonly string[];
  readonly #files: ReadonlySet<string>;
  readonly #commandFolder: string | undefined;
  readonly #known = new Map<Hint, Map<string, string | undefined>>();
  #bySuffix: Map<string, string[]> | undefined;
  #foldersByName: Map<string, string[]> | undefined;

  constructor(where: Where) {
    this.roots = where.roots.map((root) => posix.join(root, "/")).sort((a, b) => b.length - a.length);
    this.#files = where.files;
    this.#commandFolder = commandFolder(where.command);
  }

  /** Undefined when it is not tracked, or could be either of two files. */
  find(printed: string, hint: Hint = NO_HINT): string | undefined {
    if (!printed || printed.length > LONGEST_PATH) return undefined;
    const known = this.#known.get(hint) ?? new Map<string, string | undefined>();
    this.#known.set(hint, known);
    if (!known.has(printed)) known.set(printed, this.#resolve(posix.normalize(decode(printed)), hint));
    return known.get(printed);
  }

  #resolve(path: string, hint: Hint): string | undefined {
    if (path.startsWith("/")) return this.#tracked(path);
    const folder = hint.folder ?? this.#commandFolder;
    if (folder !== undefined) {
      const inFolder = this.#tracked(posix.join(folder, path));
      if (inFolder) return inFolder;
      for (let up = posix.dirname(folder); hint.orParent && up.length > 1; up = posix.dirname(up)) {
        const inParent = this.#tracked(posix.join(up, path));
        if (inParent) return inParent;
      }
    }
    if (this.#files.has(path)) return path;

    // A bare word such as "build" is more often a word than a file in some subfolder.
    if (!/[./]/.test(path)) return undefined;
    const suffix = path.replace(/^(?:\.\.\/)+/, "");
    this.#bySuffix ??= indexBySuffix(this.#files);
    const candidates = this.#bySuffix.get(suffix) ?? [];
    if (candidates.length > 1) return this.#inNamedFolder(path, hint.names ?? []);
    // The tool ran in a known folder, so a file of that name outside it is another file.
    const within = folder && this.#fromTop(posix.join(folder, "/"));
    const outside = within && !within.startsWith(".") && !candidates[0]?.startsWith(within);
    return outside && suffix === path ? undefined : candidates[0];
  }

  #inNamedFolder(path: string, names: readonly string[]): string | undefined {
    for (const name of names) {
      this.#foldersByName ??= indexBySuffix(foldersOf(this.#files));
      const folders = this.#foldersByName.get(name) ?? [];
      const found = folders.flatMap((folder) => this.#tracked(posix.join(folder, path)) ?? []);
      if (found.length) return found.length === 1 ? found[0] : undefined;
    }
    return undefined;
  }

  #fromTop(path: string): string {
    const root = this.roots.find((root) => path.startsWith(root));
    return root ? path.slice(root.length) : path;
  }

  #tracked(path: string): string | undefined {
    const fromTop = this.#fromTop(path);
    return this.#files.has(fromTop) ? fromTop : undefined;
  }
}

/** Undoes a file URI, or the quoting that git gives to unusual names. */
function decode(printed: string): string {
  if (printed.startsWith("file:"))
    return decodePercents(printed.replace(/^file:(?:\/\/(?:localhost)?)?/, ""));
  if (!printed.startsWith('"') || !printed.endsWith('"')) return printed;
  return printed
    .slice(1, -1)
    .replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
      if (!octal) return letter === "t" ? "\t" : letter;
      const bytes = octal.split("\\").slice(1);
      return Buffer.from(bytes.map((byte) => Number.parseInt(byte, 8))).toString();
    });
}

function indexBySuffix(paths: Iterable<string>): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const path of paths) {
    let start = 0;
    do {
      const suffix = path.slice(start);
      if (!index.get(suffix)?.push(path)) index.set(suffix, [path]);
      start = path.indexOf("/", start) + 1;
    } while (start > 0);
  }
  return index;
}

function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const file of files)
    for (let up = posix.dirname(file); up !== "." && !folders.has(up); up = posix.dirname(up))
      folders.add(up);
  return folders;
}
