import { folderOf, follow, inFolder } from "../folders.ts";
import type { ImportReader, SourceTree } from "../graph.ts";
import { Roots } from "./roots.ts";
import { type Statement, statementsIn } from "./scan.ts";

export function pythonReader(tree: SourceTree): ImportReader {
  const tracked = new Set(tree.files);
  const roots = new Roots(tree.files);
  const codeAndStub = (stem: string) => [`${stem}.py`, `${stem}.pyi`].filter((file) => tracked.has(file));
  const packageFiles = (folder: string) => codeAndStub(inFolder(folder, "__init__"));

  /** The first of `bases` that has the module wins. A namespace package may be spread over several. */
  function find(bases: readonly string[], module: readonly string[]): string[] {
    for (const base of bases) {
      const path = inFolder(base, module.join("/"));
      const asPackage = packageFiles(module.length > 0 ? path : base);
      const files = asPackage.length > 0 || module.length === 0 ? asPackage : codeAndStub(path);
      if (files.length > 0) return files;
    }
    return [];
  }

  /** Only the module that is named counts, and not each `__init__.py` on the way to it. */
  function resolve({ dots, module, names }: Statement, importer: string): string[] {
    const from = folderOf(importer);
    const [top = ""] = module;
    let bases = [follow(from, "../".repeat(Math.max(0, dots - 1)))];
    if (dots === 0) {
      // `celery.py` may well import the library of that name.
      const all = roots.of(top, from).filter((root) => !codeAndStub(inFolder(root, top)).includes(importer));
      const regular = all.findIndex((root) => find([root], [top]).length > 0);
      // A regular package goes before any folder that merely has its name.
      bases = regular < 0 ? all : [...all.slice(regular), ...all.slice(0, regular)];
    }
    // One name is no proof: `import grpc` does not mean src/acme/transport/grpc.
    const proven = (base: string) =>
      dots > 0 || module.length > 1 || base === from || !roots.isDoubtful(base);
    const itself = find(bases.filter(proven), module);
    if (names.length === 0) return itself;
    return names.flatMap((name) => {
      const submodule = find(bases, [...module, name]);
      return submodule.length > 0 ? submodule : itself;
    });
  }

  return async (path, text) => statementsIn(text).flatMap((statement) => resolve(statement, path));
}
