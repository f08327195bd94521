import { readFileSync } from "node:fs";
import { hasRawBytes } from "@muster/host";
import { type GitObject, makeObject } from "../objects/object-store.ts";
import { type Entry, isSame } from "../objects/tree-format.ts";
import type { Repository } from "../repository/repository.ts";
import { entryInside, literal, locate, toRaw, toText } from "../runner/paths.ts";
import { isOrdinaryPath, MOST_BYTES, quietly } from "../slots/known-files.ts";
import type { Scan } from "../slots/mark.ts";
import type { Slot } from "../slots/slot.ts";
import { isRuleFile } from "../slots/survey.ts";
import { isNewWork, isWork, type Rules, type Written } from "./write-tree.ts";

/** Git syncs more files than this at less cost, as one batch. */
const MOST_FILES = 64;

/** Like `writeTree`, from a scan and for a few regular files with nothing staged. Undefined for any other change. */
export async function writeSmallTree(
  repo: Repository,
  slot: Slot,
  scan: Scan,
  rules: Rules,
): Promise<Written | undefined> {
  const { known, files } = slot;
  const { added, removed, entries } = rules.staged;
  if (!known || added.length + removed.size + entries.size > 0) return undefined;
  const found = known.survey(scan, new Set([...rules.provided].map(toRaw)));
  if (!found || found.touched.size + found.strays.size > MOST_FILES) return undefined;
  const strays = [...found.strays].map(toText);
  if (strays.some(hasRawBytes)) return undefined;
  const listing = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...strays.map(literal)];
  const untracked = strays.length > 0 ? await files.git(listing) : [];
  const paths = [
    ...[...found.touched].filter((path) => isWork(path, rules)),
    ...untracked.filter((path) => isNewWork(path, rules)),
  ];
  if (paths.length > MOST_FILES || untracked.some(isRuleFile) || !paths.every(isOrdinaryPath))
    return undefined;
  // A name that ends in a slash is a repository.
  if (untracked.some((path) => path.endsWith("/"))) return undefined;
  const { onAdding } = await known.conversion(paths);
  if (onAdding === "always") return undefined;

  const edits: [string, Entry?][] = [];
  const blobs: GitObject[] = [];
  let size = 0;
  for (const path of paths) {
    const stat = entryInside(slot.path, path);
    if (!stat) {
      edits.push([path]);
      continue;
    }
    size += stat.size;
    const bytes = stat.isFile() && size <= MOST_BYTES && quietly(() => readFileSync(locate(slot.path, path)));
    const before = known.index?.get(path);
    // Where links are checked out as files, such a file stays a link.
    if (!bytes || before?.mode === "120000") return undefined;
    if (onAdding === "with CRLF" && bytes.includes("\r")) return undefined;
    const blob = makeObject("blob", bytes, known.tree);
    const entry = { mode: stat.mode & 0o100 ? "100755" : "100644", id: blob.id };
    if (isSame(entry, before)) continue;
    edits.push([path, entry]);
    blobs.push(blob);
  }
  if (edits.length === 0) return { index: files.index, unsaved: [] };
  const tree = await repo.trees.edit(known.tree, edits, blobs);
  // It holds no submodule, so the first index answers all that is asked of it.
  return tree ? { tree, index: files.index, unsaved: [] } : undefined;
}
