import { folderOf } from "../folders.ts";
import type { ImportReader, Pause, SourceTree } from "../graph.ts";
import { ModuleFiles } from "./module-files.ts";
import { Packages } from "./packages.ts";
import { Resolver } from "./resolver.ts";
import { requestsIn } from "./scan.ts";
import { Tsconfigs } from "./tsconfigs.ts";

export async function javascriptReader(tree: SourceTree, pause: Pause): Promise<ImportReader> {
  const tracked = new Set(tree.files);
  const packages = await Packages.read(tree);
  const configs = await Tsconfigs.read(tree, tracked, packages, pause);
  const plain = new Resolver(new ModuleFiles(tracked, false), packages, configs);
  const typed = new Resolver(new ModuleFiles(tracked, true), packages, configs);
  // The files of a folder ask for much the same.
  const answers = new Map<string, string[]>();
  return async (path, text) => {
    const resolver = /\.[cm]?jsx?$/.test(path) ? plain : typed;
    const from = folderOf(path);
    return (await requestsIn(path, text, pause)).flatMap((request) => {
      const key = `${resolver === typed}\0${from}\0${request.kind}\0${request.specifier}`;
      const files = answers.get(key) ?? resolver.resolve(request, from);
      answers.set(key, files);
      return files;
    });
  };
}
