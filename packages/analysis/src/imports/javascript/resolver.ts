import { isBuiltin } from "node:module";
import { follow, inFolder, isWithin } from "../folders.ts";
import { remembered } from "../remembered.ts";
import { builtFrom } from "./built-from.ts";
import type { ModuleFiles } from "./module-files.ts";
import { exportedBy, importedBy } from "./package-maps.ts";
import { type Package, type Packages, splitSpecifier } from "./packages.ts";
import type { Request } from "./scan.ts";
import type { Tsconfigs } from "./tsconfigs.ts";

/** Tracked files, or nothing if the next way should be tried. */
type Found = string[] | undefined;

function firstOf<T>(candidates: readonly T[], find: (candidate: T) => Found): Found {
  for (const candidate of candidates) {
    const found = find(candidate);
    if (found) return found;
  }
  return undefined;
}

/** Resolves as TypeScript and bundlers do, but within one commit: nothing is installed or built. */
export class Resolver {
  constructor(
    private readonly modules: ModuleFiles,
    private readonly packages: Packages,
    private readonly configs: Tsconfigs,
  ) {}

  resolve({ specifier, kind }: Request, from: string): string[] {
    // Bundlers take a query, as in `./worker.ts?worker`.
    const plain = specifier.replace(/\?.*/, "");
    if (/^\.\.?(?:\/|$)/.test(plain)) return this.relative(plain, from) ?? [];
    if (plain === "" || plain.startsWith("/")) return [];
    const request = { specifier: plain, kind };
    return this.aliased(plain, from) ?? this.bare(request, from) ?? this.svelteLibrary(plain, from) ?? [];
  }

  /** SvelteKit declares `$lib` in a tsconfig that it generates, and which is not tracked. */
  private svelteLibrary(specifier: string, from: string): Found {
    const own = isWithin("$lib", specifier) ? this.packages.around(from)[0] : undefined;
    return own && this.place(follow(own.folder, `src/${specifier.slice(1)}`));
  }

  private relative(specifier: string, from: string): Found {
    const path = follow(from, specifier);
    const found = /(?:^|\/)\.{0,2}$/.test(specifier) ? this.folder(path) : this.place(path);
    if (found) return found;
    const roots = this.configs.governing(from).flatMap(({ rootDirs }) => rootDirs);
    const own = roots.filter((root) => isWithin(root, path)).sort((a, b) => b.length - a.length)[0];
    const twins = own === undefined ? [] : roots.map((root) => follow(root, `./${path.slice(own.length)}`));
    return firstOf(twins, (twin) => this.place(twin)) ?? this.source(path);
  }

  private aliased(specifier: string, from: string): Found {
    return firstOf(this.configs.governing(from), ({ aliases, baseUrl }) => {
      const places = aliases(specifier);
      return (
        firstOf(places, (path) => this.place(path)) ??
        firstOf(places, (path) => this.source(path)) ??
        (baseUrl === undefined || isBuiltin(specifier) ? undefined : this.place(follow(baseUrl, specifier)))
      );
    });
  }

  private bare(request: Request, from: string): Found {
    if (!request.specifier.startsWith("#")) return this.inPackage(request, from);
    const [own] = this.packages.around(from);
    if (!own) return undefined;
    return this.byConditions(request, from, (conditions) =>
      firstOf(importedBy(own, request.specifier, conditions), (target) =>
        target.startsWith(".")
          ? this.target(own, target)
          : this.inPackage({ ...request, specifier: target }, own.folder),
      ),
    );
  }

  private inPackage(request: Request, from: string): Found {
    if (isBuiltin(request.specifier)) return undefined;
    const { name, subpath } = splitSpecifier(request.specifier);
    const owner = this.packages.named(name, from);
    if (!owner) return undefined;
    if (!owner.exports)
      return subpath
        ? (this.place(follow(owner.folder, subpath)) ?? this.target(owner, subpath))
        : this.folder(owner.folder);
    const exported = this.byConditions(request, from, (conditions) =>
      firstOf(exportedBy(owner, subpath, conditions), (target) => this.target(owner, target)),
    );
    return exported ?? (subpath ? undefined : this.folder(owner.folder));
  }

  /** The code under the first conditions that give any, and for a typed importer its declarations too. */
  private byConditions({ kind }: Request, from: string, find: (conditions: string[]) => Found): Found {
    const custom = this.configs.governing(from).flatMap(({ conditions }) => conditions);
    const usual = [...custom, "source", kind, "node"];
    const any = [...usual, "import", "require", "module", "browser", "development", "production", "svelte"];
    const code = firstOf([usual, any], find);
    return this.withTypes(code, () => find([...usual, "types"]));
  }

  private withTypes(code: Found, findTypes: () => Found): Found {
    if (!code) return findTypes();
    return this.modules.typed ? [...code, ...(findTypes() ?? [])] : code;
  }

  private readonly place = remembered((path): Found => this.modules.file(path) ?? this.folder(path));

  private folder(path: string): Found {
    const own = this.packages.at(path);
    if (!own) return this.modules.index(path);
    const named = (...fields: (string | undefined)[]) =>
      firstOf(fields, (field) => (field ? this.target(own, field) : undefined));
    const code =
      named(own.source, own.main, own.module) ??
      this.modules.index(path) ??
      // A bundle is often named after its package, and not after its entry.
      this.modules.index(inFolder(path, "src"));
    return this.withTypes(code, () => named(own.types, own.typings));
  }

  private target(owner: Package, written: string): Found {
    return this.targetsIn(owner.folder)(written);
  }

  private readonly targetsIn = remembered((folder) =>
    remembered((written): Found => {
      const path = follow(folder, written);
      return (
        this.modules.fileOrIndex(path) ??
        this.source(path) ??
        // Some packages are built into their own top folder.
        this.modules.fileOrIndex(follow(inFolder(folder, "src"), written))
      );
    }),
  );

  /** What an untracked path is built from. */
  private source(output: string): Found {
    // A folder of output may hold a package.json that only sets `type`.
    const owner = this.packages.around(output).find(({ name }) => name !== undefined);
    if (!owner) return undefined;
    const sources = builtFrom(output, owner.folder, this.configs.governing(owner.folder));
    return firstOf(sources, (path) => this.modules.fileOrIndex(path));
  }
}
