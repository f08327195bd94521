import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { untrackedPaths, untrackedStatus } from "./dependency-folders.ts";
import { stamp } from "./ignored-files.ts";
import { entryAt, isCovered } from "./paths.ts";
import type { Slot } from "./slot.ts";
import { toText } from "./working-files.ts";

export type SetupCommand = (worktreePath: string, signal: AbortSignal) => Promise<void>;

const manifests = `
  package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock .yarnrc.yml
  .npmrc bun.lock bun.lockb deno.json deno.jsonc deno.lock
  pyproject.toml setup.py setup.cfg requirements*.txt requirements/*.txt constraints*.txt Pipfile Pipfile.lock
  poetry.lock uv.lock pdm.lock environment.yml pixi.toml pixi.lock
  Cargo.toml Cargo.lock go.mod go.sum go.work Gemfile Gemfile.lock *.gemspec composer.json composer.lock
  pom.xml *.gradle *.gradle.kts libs.versions.toml build.sbt *.csproj *.fsproj Directory.Packages.props
  packages.lock.json mix.exs mix.lock Package.swift Package.resolved Podfile Podfile.lock pubspec.yaml
  pubspec.lock conanfile.* vcpkg.json .gitmodules`
  .trim()
  .split(/\s+/)
  .map((name) => `:(glob)**/${name}`);

/** Runs the user's setup where a worktree's manifests differ from those it last ran with. */
export class Setup {
  readonly #command: SetupCommand | undefined;
  readonly #identity: string;

  constructor(command: SetupCommand | undefined, identity = "") {
    this.#command = command;
    this.#identity = identity;
  }

  /** `tidy` runs after a setup that succeeded, before the manifests are noted. */
  async ensure(slot: Slot, signal: AbortSignal, tidy?: () => Promise<void>): Promise<void> {
    if (!this.#command || slot.record.manifests === (await this.#digest(slot))) return;
    signal.throwIfAborted();
    slot.save({ manifests: undefined, beforeSetup: await untracked(slot) });
    try {
      await this.#command(slot.path, signal);
    } finally {
      await this.settle(slot);
    }
    await tidy?.();
    slot.save({ manifests: await this.#digest(slot) });
  }

  /** Notes what a setup made, however it ended, so that those files are kept and never land. */
  async settle(slot: Slot): Promise<void> {
    const { beforeSetup, installed, copied } = slot.record;
    if (!beforeSetup) return;
    const before = new Set(beforeSetup);
    const made = (await untracked(slot)).filter((path) => !before.has(path));
    const rewritten = new Set(copied.filter(({ path, copy }) => stamp(join(slot.path, path)) !== copy));
    const paths = new Set([...installed, ...made, ...[...rewritten].map((entry) => entry.path)]);
    slot.save({
      beforeSetup: undefined,
      installed: [...paths].filter((path) => entryAt(join(slot.path, path))),
      copied: copied.map((entry) => (rewritten.has(entry) ? { ...entry, copy: "" } : entry)),
    });
  }

  async #digest(slot: Slot): Promise<string> {
    const listing = [
      "ls-files",
      "-z",
      "-t",
      "--cached",
      "--others",
      "--exclude-standard",
      "--",
      ...manifests,
    ];
    const provided = slot.provided();
    const paths = (await slot.files.git(listing))
      .map(toText)
      .filter((row) => row[0] !== "?" || !isCovered(row.slice(2), provided))
      .map((row) => row.slice(2));
    const hash = createHash("sha256").update(this.#identity);
    for (const path of paths.sort()) {
      const file = join(slot.path, path);
      if (entryAt(file)?.isFile()) hash.update(`\0${path}\0`).update(readFileSync(file));
    }
    return hash.digest("hex");
  }
}

async function untracked(slot: Slot): Promise<string[]> {
  return untrackedPaths(slot.path, (await slot.files.git(untrackedStatus)).map(toText), ["??", "!!"]);
}
