import { folderOf, follow } from "../folders.ts";
import type { ImportReader, Pause, SourceTree } from "../graph.ts";
import { ModuleFiles } from "./module-files.ts";
import { requestsIn } from "./scan.ts";

export async function javascriptReader(tree: SourceTree, pause: Pause): Promise<ImportReader> {
  const modules = new ModuleFiles(new Set(tree.files), true);
  return async (path, text) =>
    (await requestsIn(path, text, pause))
      .filter(({ specifier }) => specifier.startsWith("."))
      .flatMap(({ specifier }) => modules.fileOrIndex(follow(folderOf(path), specifier)) ?? []);
}
