import type { Repository } from "@muster/git";
import { decodeName, editorText } from "@muster/host";
import type { ChangedFile } from "./guard.ts";

/** Source that is larger was generated, and reading it would hold up every other task. */
const LARGEST_BYTES = 2 * 1024 * 1024;
const BATCH_BYTES = 8 * 1024 * 1024;

/** The files that `wanted` picks among those that differ, read by a few git processes however many they are. */
export async function* changedFiles(
  { runner }: Repository,
  from: string,
  to: string,
  wanted: (path: string) => boolean,
): AsyncGenerator<ChangedFile> {
  const listing = await runner.run([
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--end-of-options",
    from,
    to,
    "--",
  ]);
  // Only a regular file has text: not a link, a submodule, or a side that does not exist.
  const blob = (mode = "", id = "") => (mode.startsWith("100") ? id : undefined);
  const files = [...decodeName(listing.stdout).matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)]
    .map(([, oldMode, mode, oldId, id, path = ""]) => ({ path, ids: [blob(oldMode, oldId), blob(mode, id)] }))
    .filter(({ path, ids }) => ids[0] !== ids[1] && wanted(path));
  if (files.length === 0) return;
  const idsOf = (some: typeof files) => some.flatMap(({ ids }) => ids.filter((id) => id !== undefined));
  const ask = (format: string, ids: string[]) =>
    runner.run(["cat-file", format, "--buffer"], { input: ids.map((id) => `${id}\n`).join("") });
  const all = idsOf(files);
  const rows = (await ask("--batch-check=%(objectsize)", all)).stdout.toString().split("\n");
  const sizes = new Map(all.map((id, at) => [id, Number(rows[at])]));
  const sizeOf = (id = "") => sizes.get(id) ?? 0;
  const fits = ({ ids }: (typeof files)[number]) => ids.every((id) => sizeOf(id) <= LARGEST_BYTES);

  for (let [start, end] = [0, 0]; start < files.length; start = end) {
    for (let bytes = 0, file = files[end]; file && bytes < BATCH_BYTES; file = files[++end])
      if (fits(file)) bytes += sizeOf(file.ids[0]) + sizeOf(file.ids[1]);
    const batch = files.slice(start, end);
    const { stdout } = await ask("--batch=%(objectname)", idsOf(batch.filter(fits)));
    let at = 0;
    // Each comes as its id and its content, with a newline after both.
    const next = (id: string) => {
      at += id.length + sizeOf(id) + 2;
      return editorText(stdout.subarray(at - 1 - sizeOf(id), at - 1));
    };
    for (const file of batch) {
      const [before, after] = file.ids.map((id) => id && (fits(file) ? next(id) : ""));
      yield { path: file.path, before, after, tooLarge: !fits(file) };
    }
  }
}
