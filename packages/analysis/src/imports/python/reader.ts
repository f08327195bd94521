import { folderOf, follow, upwards } from "../folders.ts";
import type { ImportReader, SourceTree } from "../graph.ts";
import { Roots } from "./roots.ts";
import { type Statement, statementsIn } from "./scan.ts";

/** For a module such as `a/b`, each folder from which it has that name, with its code and stub. */
type Modules = Map<string, Map<string, string[]>>;

export function pythonReader(tree: SourceTree): ImportReader {
  const roots = new Roots(tree.files);
  const modules = modulesIn(tree.files);

  /** The first of `bases` that has the module wins. A namespace package may be spread over several. */
  function find(bases: readonly string[], module: readonly string[], accept = (_base: string) => true) {
    const places = modules.get(module.join("/"));
    const base = places && bases.find((candidate) => places.has(candidate) && accept(candidate));
    return base === undefined ? undefined : places?.get(base);
  }

  /** Only the module that is named counts, and not each `__init__.py` on the way to it. */
  function resolve({ dots, module, names }: Statement, importer: string): string[] {
    const from = folderOf(importer);
    const [top = ""] = module;
    const bases = dots === 0 ? roots.of(top, from) : [follow(from, "../".repeat(dots - 1))];
    // One name is no proof: `import grpc` does not mean src/acme/transport/grpc.
    const proven = (base: string) =>
      dots > 0 || module.length > 1 || base === from || !roots.isDoubtful(base);
    const itself = find(bases, module, proven) ?? [];
    if (names.length === 0) return itself;
    return names.flatMap((name) => find(bases, [...module, name]) ?? itself);
  }

  return async (path, text) => statementsIn(text).flatMap((statement) => resolve(statement, path));
}

function modulesIn(files: readonly string[]): Modules {
  const byPath = new Map<string, string[]>();
  const isInit = (file: string) => /(?:^|\/)__init__\.pyi?$/.test(file);
  for (const file of files) {
    if (!/\.pyi?$/.test(file)) continue;
    const path = isInit(file) ? folderOf(file) : file.replace(/\.pyi?$/, "");
    const all = [...(byPath.get(path) ?? []), file];
    // A package hides a module of its name.
    byPath.set(path, all.some(isInit) ? all.filter(isInit) : all);
  }
  const modules: Modules = new Map();
  for (const [path, own] of byPath)
    for (const base of upwards(path)) {
      if (base === path && !own.some(isInit)) continue;
      const module = base === "" ? path : path.slice(base.length + 1);
      modules.set(module, (modules.get(module) ?? new Map<string, string[]>()).set(base, own));
    }
  return modules;
}
