import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, listFolder } from "@muster/host";
import { plainIndex } from "../repository/contents.ts";
import type { SharedRefs } from "../repository/shared-refs.ts";
import { remove, toRaw, unlock } from "../runner/paths.ts";
import { copyIndex } from "./working-files.ts";

const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
const setting = (pair: string) =>
  pair.replace(/^(\w+)\.(\w+)=(.*)$/s, (_, a, b, c) => `[${a}]\n\t${b} = ${quoted(c)}\n`);

interface Terms {
  /** The user's git directory. */
  source: string;
  head: string;
  /** The file to copy as its index. */
  index: string;
  refs: SharedRefs;
  config: string[];
}

/** Its files but the index, by name, as raw text. */
function contentsOf({ source, head, refs, config }: Terms): Map<string, string> {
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
  const files = new Map([
    ["config", toRaw(settings.map(setting).join(""))],
    ["objects/info/alternates", toRaw(`${quoted(join(source, "objects"))}\n`)],
    ["packed-refs", refs.packed],
  ]);
  for (const [ref, target] of refs.symbolic) if (ref === toRaw(ref)) files.set(ref, `ref: ${target}\n`);
  for (const name of ["shallow", "info/exclude", "info/attributes"])
    if (existsSync(join(source, name))) files.set(name, readFileSync(join(source, name), "latin1"));
  return files.set("HEAD", `${head}\n`);
}

/**
 * The git directory that commands in a worktree use. It borrows the objects and settings of the user's and has
 * a copy of its refs, so git reads as in their checkout, while no stash, branch, setting or gc reaches it.
 */
export class OwnGit {
  readonly #folder: string;
  #last: { files: Map<string, string>; stamp: string | undefined } | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** If no command has written to it, only what differs is replaced. The disk's clock must tick before one may. */
  async renew(terms: Terms): Promise<void> {
    const files = contentsOf(terms);
    const last = this.#last;
    this.#last = undefined;
    const untouched = last?.stamp !== undefined && last.stamp === this.#stamp();
    const old = untouched && [...last.files.keys()].every((name) => files.has(name)) ? last.files : undefined;
    if (!old) await this.#empty();
    for (const [name, text] of files) {
      if (old?.get(name) === text) continue;
      const file = join(this.#folder, name);
      if (old?.has(name)) unlinkSync(file);
      else mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, "latin1");
    }
    copyIndex(terms.index, join(this.#folder, "index"));
    this.#last = { files, stamp: this.#stamp() };
  }

  async #empty(): Promise<void> {
    unlock(this.#folder);
    // Submodules that setup cloned keep their history in `modules`.
    const names = listFolder(this.#folder).filter((name) => name !== "modules");
    await Promise.all(names.map((name) => remove(join(this.#folder, name))));
    mkdirSync(join(this.#folder, "refs"), { recursive: true });
  }

  #stamp(): string | undefined {
    const of = (path: string): string => {
      const entry = lstatSync(path, { bigint: true });
      const names = entry.isDirectory() && path !== `${this.#folder}/modules` ? readdirSync(path) : [];
      return `${entry.ino} ${entry.ctimeNs} ${names.map((name) => `${name}(${of(`${path}/${name}`)})`)}`;
    };
    try {
      return of(this.#folder);
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return undefined;
    }
  }
}
