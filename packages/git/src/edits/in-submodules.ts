import { clip, oneLine } from "@muster/host";
import { isClutter } from "../preparation/ignored-files.ts";
import { hasCommit } from "../repository/checked-out-submodules.ts";
import type { Git } from "../runner/git.ts";
import { entryInside, isCovered, toRaw, toText, trimSlash } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import type { Submodules } from "../slots/submodules.ts";
import { filesIn } from "./write-tree.ts";

const ADVICE = "it is inside a submodule, which must be changed in its own repository";

/** The edits inside submodules, each with its reason, that the tree in `index` cannot hold. */
export async function editsInSubmodules(git: Git, slot: Slot, submodules: Submodules, index: string) {
  const gitlinks = await slot.files.gitlinks(index);
  if (gitlinks.size === 0) return [];
  const started = await slot.files.gitlinks();
  const supplied = new Set(slot.mark.read()?.submodules.map(({ path }) => path));
  const provided = new Set([...slot.provided()].map(toRaw));
  const isWork = (path: string) =>
    !toText(path)
      .split("/")
      .some((name) => name && isClutter(name));
  const unsaved: string[] = [];
  const edited: string[] = [];
  for (const [path, commit] of gitlinks) {
    if (!entryInside(slot.path, path)?.isDirectory()) continue;
    const moved = started.get(path) !== commit;
    const files = supplied.has(path) ? (await submodules.open(slot, path))?.files : undefined;
    if (!files) {
      const inside = moved ? [] : await filesIn(slot.files, `${path}/`);
      edited.push(
        ...inside.filter((name) => slot.mark.precedes(name, "changed") && isWork(name)).slice(0, 9),
      );
      continue;
    }
    if (moved && !(await hasCommit(git, files.gitDir, commit))) {
      unsaved.push(
        `${oneLine(toText(path))} (the submodule was moved to ${commit.slice(0, 10)}, a commit that your checkout of it lacks)`,
      );
      continue;
    }
    // The submodule's `.git` is the worker's to write, so no git command of Muster's may follow it.
    const differing = async (folder: string, view = files, options = {}) =>
      (await view.git(["ls-files", "-z", "--modified", "--others", "--exclude-standard"], options))
        .filter(isWork)
        .map((name) => trimSlash(`${folder}/${name}`))
        .filter((name) => !isCovered(name, provided));
    let found = await differing(path);
    if (moved && found.length > 0) {
      const options = { index: `${files.index}.next` };
      await files.git(["read-tree", commit], options);
      found = await differing(path, files, options);
    }
    for (const nested of moved ? [] : [...supplied].filter((name) => name.startsWith(`${path}/`))) {
      if (!entryInside(slot.path, nested)?.isDirectory()) continue;
      found = found.concat(await differing(nested, (await submodules.open(slot, nested))?.files));
    }
    edited.push(...found.slice(0, 9));
  }
  if (edited.length > 0) unsaved.push(`${clip(oneLine(edited.map(toText).join(", ")), 300)} (${ADVICE})`);
  return unsaved;
}
