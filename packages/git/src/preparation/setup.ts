import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeName } from "@muster/host";
import { entryAt, isCovered, toText } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import type { Submodules } from "../slots/submodules.ts";
import { isDependencyFolder, untrackedPaths, untrackedStatus } from "./dependency-folders.ts";

export type SetupCommand = (worktreePath: string, signal: AbortSignal) => Promise<void>;

const manifests = `
  package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock .yarnrc.yml
  .npmrc bun.lock bun.lockb deno.json deno.jsonc deno.lock
  pyproject.toml setup.py setup.cfg requirements*.txt requirements/*.txt constraints*.txt Pipfile Pipfile.lock
  poetry.lock uv.lock pdm.lock environment.yml pixi.toml pixi.lock
  Cargo.toml Cargo.lock go.mod go.sum go.work Gemfile Gemfile.lock *.gemspec composer.json composer.lock
  pom.xml *.gradle *.gradle.kts libs.versions.toml build.sbt *.csproj *.fsproj Directory.Packages.props
  packages.lock.json mix.exs mix.lock Package.swift Package.resolved Podfile Podfile.lock pubspec.yaml
  pubspec.lock conanfile.* vcpkg.json .gitmodules patches/** *.prisma`
  .trim()
  .split(/\s+/);

/** What package managers make besides dependency folders. Like those, it follows from the manifests alone. */
const installedByName =
  /(^|\/)(vendor|deps|Pods|\.bundle|\.yarn|\.pnp\.[^/]+|\.pnpm-store|\.pixi|\.dart_tool|\.husky|\.env[^/]*|__pycache__|[^/]+\.(egg-info|log|lock)|[^/]+-lock\.(json|yaml))(\/|$)/;

/** Runs the user's setup, and knows what its results depend on. */
export class Setup {
  readonly #command: SetupCommand | undefined;
  readonly #identity: string;
  readonly #inputs: string[];
  readonly #likeInput: RegExp;
  readonly #submodules: Submodules;

  constructor(command: SetupCommand | undefined, identity: string, submodules: Submodules) {
    this.#command = command;
    this.#identity = identity;
    this.#submodules = submodules;
    // The scripts and other files that the command names are as good as manifests.
    const words = identity.split(/[\s;&|<>()="']+/).map((word) => word.replace(/^\.\//, ""));
    const named = words.filter((word) => /^[\w.][\w./*@-]*$/.test(word) && !/(^|\/)\.+(\/|$)/.test(word));
    const isFile = (word: string) => /[./]/.test(word);
    const files = named.filter(isFile);
    this.#inputs = [
      ...manifests.map((name) => `:(glob)**/${name}`),
      ...files.map((word) => `:(glob)${word}`),
    ];
    const loosely = (glob: string) =>
      glob
        .replaceAll(".", "\\.")
        .replace(/\/*\*[*/]*|\/+$/g, ".*")
        .replace(/\/+/g, "/");
    this.#likeInput = new RegExp(`(^|/)(${[...manifests, ...files].map(loosely).join("|")})(/|$)`, "s");
  }

  /** False only for a path that has no part in the `digest`. */
  mayRead(path: string): boolean {
    return this.#likeInput.test(path);
  }

  get isGiven(): boolean {
    return this.#command !== undefined;
  }

  /** Whether something that setup made at `full` may come from any file of the tree, as a build's output does. */
  isBuilt(full: string, path: string): boolean {
    return !isDependencyFolder(full) && !installedByName.test(path) && !entryAt(join(full, ".git"));
  }

  /** Runs it amid a worker's edits, if those changed a manifest. No check relies on what it makes there. */
  async follow(slot: Slot, signal: AbortSignal): Promise<void> {
    if (!this.#command || slot.record.manifests === (await this.digest(slot))) return;
    await this.run(slot, signal);
    slot.save({ manifests: await this.digest(slot) });
  }

  async run(slot: Slot, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    slot.known = undefined;
    slot.mark.shelve(undefined);
    slot.save({ manifests: undefined, cleanSetup: undefined, beforeSetup: await this.#untracked(slot) });
    try {
      await this.#command?.(slot.path, signal);
    } finally {
      await this.settle(slot);
    }
  }

  /** Notes what a setup made, however it ended, so that those files never land. */
  async settle(slot: Slot): Promise<void> {
    const { beforeSetup, installed } = slot.record;
    if (!beforeSetup) return;
    const before = new Set(beforeSetup);
    const made = (await this.#untracked(slot)).filter((path) => !before.has(path));
    const paths = [...new Set([...installed, ...made])];
    slot.save({ beforeSetup: undefined, installed: paths.filter((path) => entryAt(join(slot.path, path))) });
  }

  /** Of the command, and of the manifests and submodules in the working files. */
  async digest(slot: Slot): Promise<string> {
    const listing = [
      "ls-files",
      "-z",
      "-t",
      "--cached",
      "--others",
      "--exclude-standard",
      "--",
      ...this.#inputs,
    ];
    const provided = slot.provided();
    const paths = (await slot.files.git(listing))
      .map(toText)
      .filter((row) => row[0] !== "?" || !isCovered(row.slice(2), provided))
      .map((row) => row.slice(2));
    const hash = createHash("sha256").update(this.#identity);
    for (const path of paths.sort()) {
      const file = join(slot.path, path);
      if (entryAt(file)?.isFile()) hash.update(`\0${path}\0`).update(readFileSync(encodeName(file)));
    }
    for (const commit of (await slot.files.gitlinks()).values()) hash.update(commit);
    return hash.digest("hex");
  }

  async #untracked(slot: Slot): Promise<string[]> {
    const views = [{ prefix: "", files: slot.files }];
    for (const { path } of slot.mark.read()?.submodules ?? []) {
      const files = (await this.#submodules.open(slot, path))?.files;
      if (files && entryAt(files.path)?.isDirectory()) views.push({ prefix: `${toText(path)}/`, files });
    }
    const lists = views.map(async ({ prefix, files }) => {
      const rows = (await files.git(untrackedStatus)).map(toText);
      return untrackedPaths(files.path, rows, ["??", "!!"]).map((path) => prefix + path);
    });
    return (await Promise.all(lists)).flat();
  }
}
