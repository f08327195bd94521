import type { Repository } from "@muster/git";
import { decodeName, editorText, hasRawBytes } from "@muster/host";
import type { ChangedFile } from "./guard.ts";

/** Source that is larger was generated, and reading it would hold up every other task. */
const LARGEST_BYTES = 2 * 1024 * 1024;
const FEW_FILES = 32;
const BATCH_BYTES = 8 * 1024 * 1024;

/** Most tasks change a few small files, and starting git costs more than reading them. Undefined for any other change. */
export async function fewChangedFiles(
  { objects }: Repository,
  from: string,
  to: string,
  paths: readonly string[],
): Promise<ChangedFile[] | undefined> {
  if (paths.length > FEW_FILES || paths.some((path) => /[\r\n]/.test(path) || hasRawBytes(path)))
    return undefined;
  if (paths.length === 0) return [];
  const sides = await objects.describe(paths.flatMap((path) => [`${from}:${path}`, `${to}:${path}`]));
  const blobs = sides.flatMap((side) => (side?.type === "blob" ? side : []));
  if (blobs.reduce((sum, { size }) => sum + size, 0) > LARGEST_BYTES) return undefined;
  const contents = await objects.read(blobs.map(({ id }) => id));
  const texts = sides
    .map((side) => contents.get(side?.id ?? ""))
    .map((blob) => blob && editorText(blob.bytes));
  const files = paths.map((path, at) => ({
    path,
    before: texts[2 * at],
    after: texts[2 * at + 1],
    tooLarge: false,
  }));
  return files.filter(({ before, after }) => before !== after);
}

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
