import { z } from "zod";
import { folderOf, follow, inFolder, nameOf, upwards } from "../folders.ts";
import type { Pause, SourceTree } from "../graph.ts";
import { remembered } from "../remembered.ts";
import { lenient, looseJson, strings } from "./config-text.ts";
import { exportedBy } from "./package-maps.ts";
import { type Packages, splitSpecifier } from "./packages.ts";

const path = lenient(z.string());
const configSchema = z.object({
  extends: lenient(z.union([z.string(), z.array(z.string())])),
  references: lenient(z.array(z.object({ path: z.string() }))),
  compilerOptions: lenient(
    z.object({
      baseUrl: path,
      rootDir: path,
      outDir: path,
      declarationDir: path,
      rootDirs: strings,
      customConditions: strings,
      paths: lenient(z.record(z.string(), z.array(z.string()).catch([]))),
    }),
  ),
});

interface ConfigFile {
  folder: string;
  options: NonNullable<z.infer<typeof configSchema>["compilerOptions"]>;
  bases: string[];
  references: string[];
}

/** A config with all that it extends. Its paths are from the top of the repository. */
export interface Tsconfig {
  baseUrl: string | undefined;
  rootDir: string | undefined;
  rootDirs: string[];
  outDirs: string[];
  conditions: string[];
  /** The places that `paths` gives for a specifier, in the order to try. */
  aliases(specifier: string): string[];
}

const NAMES = ["tsconfig.json", "jsconfig.json"];

export class Tsconfigs {
  private constructor(private readonly files: ReadonlyMap<string, ConfigFile>) {}

  static async read(tree: SourceTree, tracked: ReadonlySet<string>, packages: Packages, pause: Pause) {
    const files = new Map<string, ConfigFile>();
    const asked = new Set<string>();
    const configAt = (place: string) =>
      [place, `${place}.json`, inFolder(place, "tsconfig.json")].find((file) => tracked.has(file)) ?? [];
    let next = tree.files.filter((file) => NAMES.includes(nameOf(file)));
    while (next.length > 0) {
      for (const file of next) asked.add(file);
      for (const [file, text] of await tree.read(next)) {
        const config = configSchema.safeParse(looseJson(text)).data ?? {};
        const folder = folderOf(file);
        files.set(file, {
          folder,
          options: config.compilerOptions ?? {},
          bases: [config.extends ?? []]
            .flat()
            .flatMap((base) => placeOf(base, folder, packages))
            .flatMap(configAt),
          references: (config.references ?? []).flatMap((other) => configAt(follow(folder, other.path))),
        });
        await pause();
      }
      const named = [...files.values()].flatMap(({ bases, references }) => [...bases, ...references]);
      next = [...new Set(named)].filter((file) => !asked.has(file));
    }
    return new Tsconfigs(files);
  }

  /** The nearest config, then those beside it that it refers to: Vite keeps `paths` in tsconfig.app.json. */
  readonly governing = remembered((folder): Tsconfig[] => {
    const above = upwards(folder);
    const nearest = above
      .flatMap((at) => NAMES.map((name) => inFolder(at, name)))
      .find((file) => this.files.has(file));
    if (nearest === undefined) return [];
    const referred = this.files.get(nearest)?.references.filter((file) => above.includes(folderOf(file)));
    return [nearest, ...(referred ?? [])].map(this.merged);
  });

  private readonly merged = remembered((file): Tsconfig => {
    const chain = this.chainOf(file);
    const setter = (key: keyof ConfigFile["options"]) =>
      chain.find(({ options }) => options[key] !== undefined);
    const place = (from: string, written: string) =>
      /^\$\{configDir\}/.test(written)
        ? follow(folderOf(file), written.replace(/^[^}]*\}/, "."))
        : follow(from, written);
    const places = (key: "baseUrl" | "rootDir" | "rootDirs" | "outDir" | "declarationDir") => {
      const config = setter(key);
      return config ? [config.options[key] ?? []].flat().map((written) => place(config.folder, written)) : [];
    };
    const [baseUrl] = places("baseUrl");
    const aliasing = setter("paths");
    const substitute = substituter(aliasing?.options.paths ?? {});
    return {
      baseUrl,
      rootDir: places("rootDir")[0],
      rootDirs: places("rootDirs"),
      outDirs: [...places("outDir"), ...places("declarationDir")],
      conditions: setter("customConditions")?.options.customConditions ?? [],
      aliases: (specifier) =>
        substitute(specifier).map((written) => place(baseUrl ?? aliasing?.folder ?? "", written)),
    };
  });

  /** A config and its bases, the one that overrides first. */
  private chainOf(file: string): ConfigFile[] {
    const chain = new Set<ConfigFile>();
    const pending = [file];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const config = this.files.get(next);
      if (!config || chain.has(config)) continue;
      chain.add(config);
      pending.push(...config.bases);
    }
    return [...chain];
  }
}

function placeOf(base: string, folder: string, packages: Packages): string[] {
  if (base.startsWith(".")) return [follow(folder, base)];
  const { name, subpath } = splitSpecifier(base);
  const owner = packages.named(name, folder);
  return owner ? [follow(owner.folder, exportedBy(owner, subpath, ["require", "types"])[0] ?? subpath)] : [];
}

/** An exact key wins, and then the pattern with the longest prefix. */
function substituter(paths: Record<string, string[]>): (specifier: string) => string[] {
  const exact = new Map(Object.entries(paths));
  const patterns = [...exact]
    .flatMap(([key, places]) => {
      const [prefix = "", suffix] = key.split("*");
      return suffix === undefined ? [] : { prefix, suffix, places };
    })
    .sort((a, b) => b.prefix.length - a.prefix.length);
  return (specifier) => {
    const whole = exact.get(specifier);
    if (whole) return whole;
    const match = patterns.find(
      ({ prefix, suffix }) => specifier.startsWith(prefix) && specifier.slice(prefix.length).endsWith(suffix),
    );
    if (!match) return [];
    const star = specifier.slice(match.prefix.length, specifier.length - match.suffix.length);
    return match.places.map((place) => place.replace("*", () => star));
  };
}
