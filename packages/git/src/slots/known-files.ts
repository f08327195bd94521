import fs from "node:fs";
import { errorCode } from "@muster/host";
import type { ObjectStore } from "../objects/object-store.ts";
import { isFile } from "../objects/tree-format.ts";
import type { Difference } from "../objects/trees.ts";
import type { KeptGit } from "../runner/git.ts";
import { ancestors, entryAt, entryInside, isCovered, locate, removeIfEmpty } from "../runner/paths.ts";
import { type IndexEdit, IndexFile } from "./index-file.ts";
import type { Scan } from "./mark.ts";
import { isRuleFile, MOST_PATHS, type Survey, survey } from "./survey.ts";
import { type WorkingFiles, writeIndex } from "./working-files.ts";

/** More than this is left to git, which does not hold up the event loop. */
export const MOST_BYTES = 2 * 1024 * 1024;

const REWRITING = ["filter", "ident", "working-tree-encoding"];
const LINE_ENDINGS = ["text", "eol", "crlf"];

/** False for what git refuses as a way out of the worktree or into its `.git`, and for whatever looks like that. */
export const isOrdinaryPath = (path: string): boolean =>
  !/(^|\/)(\.|\.git|git~1)[. ]*(:|\/|$)|\\|\xe2[\x80\x81]|\xef\xbb\xbf/i.test(path);

/** Whether git would alter some of these files on their way. */
interface Conversion {
  onCheckout: boolean;
  onAdding: "never" | "with CRLF" | "always";
}

/**
 * A worktree's tracked files, as this process last made them. Small, plain changes are made here without git,
 * which would look at every file. Paths are raw.
 */
export class KnownFiles {
  /** What the files hold. */
  tree: string;
  readonly #files: WorkingFiles;
  readonly #objects: ObjectStore;
  readonly #attributes: KeptGit;
  #parsed: { index: IndexFile | undefined } | undefined;

  /** Holds until git checks other files out, or any rule file changes. */
  constructor(files: WorkingFiles, objects: ObjectStore, tree: string) {
    this.tree = tree;
    this.#files = files;
    this.#objects = objects;
    this.#attributes = files.keep(["check-attr", "-z", "--stdin", ...REWRITING, ...LINE_ENDINGS]);
  }

  get index(): IndexFile | undefined {
    this.#parsed ??= { index: quietly(() => IndexFile.parse(fs.readFileSync(this.#files.index), this.tree)) };
    return this.#parsed.index;
  }

  close(): void {
    this.#attributes.retire();
  }

  survey(scan: Scan, kept: Set<string>): Survey | undefined {
    const { index } = this;
    return index && quietly(() => survey(this.#files.path, index, scan, kept));
  }

  async conversion(paths: string[]): Promise<Conversion> {
    if (paths.length === 0) return { onCheckout: false, onAdding: "never" };
    const { writesCrlf, dropsCrlf } = await this.#objects.settings();
    const request = Buffer.from(paths.map((path) => `./${path}\0`).join(""), "latin1");
    const given = await this.#attributes.ask(request, async (answer) => {
      const pairs = new Set<string>();
      for (let left = paths.length * (REWRITING.length + LINE_ENDINGS.length); left > 0; left--) {
        const [, name, value] = [
          await answer.until("\0"),
          await answer.until("\0"),
          await answer.until("\0"),
        ];
        if (value !== "unspecified" && value !== "unset") pairs.add(name).add(`${name}=${value}`);
      }
      return pairs;
    });
    if (REWRITING.some((name) => given.has(name))) return { onCheckout: true, onAdding: "always" };
    return {
      onCheckout: writesCrlf || given.has("eol=crlf"),
      onAdding: dropsCrlf || given.size > 0 ? "with CRLF" : "never",
    };
  }

  /**
   * Writes the `touched` files anew and those that `moved`, so that the files hold `tree`. No strays may be left.
   * False if git must do it, which it can from wherever this stopped.
   */
  async checkOut(
    tree: string,
    moved: Difference[],
    touched: Set<string>,
    kept: Set<string>,
  ): Promise<boolean> {
    const { index } = this;
    if (!index || moved.length + touched.size > MOST_PATHS) return false;
    const wanted = new Map([...touched].map((path) => [path, index.get(path)]));
    for (const { path, after } of moved) wanted.set(path, after);
    const nearKept = new Set([...kept].flatMap(ancestors));
    for (const [path, entry] of wanted) {
      if ((entry && !isFile(entry)) || isRuleFile(path) || !isOrdinaryPath(path)) return false;
      if (isCovered(path, kept) || nearKept.has(path)) return false;
    }
    if (wanted.size > 0) {
      const written = [...wanted].flatMap(([path, entry]) => (entry ? { path, ...entry } : []));
      const ids = written.map(({ id }) => id);
      const [{ onCheckout }, sizes] = await Promise.all([
        this.conversion(written.map(({ path }) => path)),
        this.#objects.describe(ids),
      ]);
      const bytes = sizes.reduce((sum, info) => sum + (info?.type === "blob" ? info.size : Infinity), 0);
      if (onCheckout || bytes > MOST_BYTES) return false;
      const blobs = await this.#objects.read(ids);
      const edits = quietly((): IndexEdit[] => {
        const removed = [...wanted].flatMap(([path, entry]) => (entry ? [] : path));
        for (const path of removed) this.#remove(path);
        return [
          ...removed.map((path): IndexEdit => [path]),
          ...written.map(
            ({ path, mode, id }): IndexEdit => [
              path,
              { mode, id, stat: this.#write(path, mode, blobs.get(id)?.bytes) },
            ],
          ),
        ];
      });
      if (!edits || blobs.size < new Set(ids).size) return false;
      const formatted = index.format(edits);
      writeIndex(this.#files.index, formatted);
      this.#parsed = { index: IndexFile.parse(formatted, tree) };
    }
    this.tree = tree;
    return true;
  }

  #remove(path: string): void {
    const root = this.#files.path;
    if (entryInside(root, path)) fs.unlinkSync(locate(root, path));
    for (const folder of ancestors(path).reverse()) removeIfEmpty(root, folder);
  }

  #write(path: string, mode: string, bytes: Buffer = Buffer.alloc(0)): fs.BigIntStats {
    const at = (raw: string) => locate(this.#files.path, raw);
    // This fails on a link in a folder's place, so nothing is written through one.
    for (const folder of ancestors(path)) if (!entryAt(at(folder))?.isDirectory()) fs.mkdirSync(at(folder));
    if (entryAt(at(path))) fs.unlinkSync(at(path));
    fs.writeFileSync(at(path), bytes, { flag: "wx", mode: mode === "100755" ? 0o777 : 0o666 });
    return fs.lstatSync(at(path), { bigint: true });
  }
}

/** Undefined if the system refuses. Git then meets the same obstacle, and overcomes or explains it. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (/^E[A-Z0-9]+$/.test(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}
