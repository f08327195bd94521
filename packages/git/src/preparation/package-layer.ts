import { execFile } from "node:child_process";
import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Repository } from "../repository/repository.ts";
import { ancestors, entryAt } from "../runner/paths.ts";
import { copyFolder } from "./copy-folder.ts";
import { relocateLinks } from "./relocate.ts";

/** What all worktrees see, and none writes. */
export const sharedPart = (layer: string): string => join(layer, "shared");
/** What each worktree gets a copy of. */
export const ownPart = (layer: string): string => join(layer, "own");

/**
 * An overlay cannot rename a shared folder, as Vite does in `.vite`, so tools' own folders are not shared.
 * Nor are `.bin`, `bin` and `pyvenv.cfg`, which Muster itself looks for.
 */
const holdsPackages = (folder: string, name: string) =>
  folder === "node_modules" ? /^([^.]|\.(pnpm|bun|deno|store)$)/.test(name) : /^lib(64)?$/.test(name);

/** Fills `layer` with the package folder at the top of the user's checkout, as it is now. */
export async function makeLayer(repo: Repository, path: string, layer: string, signal: AbortSignal) {
  const [shared, own, { env }] = [sharedPart(layer), ownPart(layer), repo.runner];
  for (const folder of [own, join(shared, path)]) mkdirSync(folder, { recursive: true });
  await copyFolder(join(repo.root, path), join(own, path), env, signal);
  // A user namespace knows one group, and cannot write to the files of another.
  if (process.geteuid?.() !== 0)
    await promisify(execFile)("chgrp", ["-hR", `+${process.getegid?.()}`, layer], { env, signal });
  for (const entry of readdirSync(join(own, path), { withFileTypes: true })) {
    if (entry.isDirectory() && holdsPackages(path, entry.name))
      renameSync(join(own, path, entry.name), join(shared, path, entry.name));
  }
  // These name the checkout, so each worktree needs its own version.
  for (const file of await relocateLinks(path, { root: repo.root, worktree: shared })) {
    for (const folder of ancestors(file).filter((name) => !entryAt(join(own, name)))) {
      mkdirSync(join(own, folder));
      chmodSync(join(own, folder), lstatSync(join(shared, folder)).mode);
    }
    renameSync(join(shared, file), join(own, file));
  }
}
