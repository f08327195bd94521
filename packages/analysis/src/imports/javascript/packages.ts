import { globMatcher } from "@muster/host";
import type { PathConditions } from "resolve-pkg-maps";
import { parseDocument } from "yaml";
import { z } from "zod";
import { folderOf, follow, inFolder, nameOf, upwards } from "../folders.ts";
import type { SourceTree } from "../graph.ts";
import { remembered } from "../remembered.ts";
import { lenient, looseJson, strings } from "./config-text.ts";

const target: z.ZodType<PathConditions | null> = z.lazy(() =>
  z.union([z.string(), z.null(), targets, z.array(z.union([z.string(), targets]))]),
);
const targets = z.record(z.string(), target);
const text = lenient(z.string());
const ranges = lenient(z.record(z.string(), z.string()));
const members = z.object({ packages: strings });

const manifestSchema = z.object({
  name: text,
  source: text,
  main: text,
  module: text,
  types: text,
  typings: text,
  exports: lenient(target),
  imports: lenient(targets),
  workspaces: lenient(z.union([z.array(z.string()), members.transform(({ packages }) => packages)])),
  dependencies: ranges,
  devDependencies: ranges,
  optionalDependencies: ranges,
});

export type Package = z.infer<typeof manifestSchema> & { folder: string };

const MANIFESTS = new Set(["package.json", "pnpm-workspace.yaml", "lerna.json"]);

/** The repository's own packages, and the names by which they know each other. */
export class Packages {
  private readonly folders: string[];

  private constructor(private readonly texts: ReadonlyMap<string, string>) {
    this.folders = [...texts.keys()]
      .filter((path) => nameOf(path) === "package.json")
      .map(folderOf)
      .sort();
  }

  static async read(tree: SourceTree): Promise<Packages> {
    const paths = tree.files.filter((path) => MANIFESTS.has(nameOf(path)));
    return new Packages(paths.length > 0 ? await tree.read(paths) : new Map());
  }

  readonly at = remembered((folder): Package | undefined => {
    const json = this.texts.get(inFolder(folder, "package.json"));
    return json === undefined ? undefined : { ...manifestSchema.safeParse(looseJson(json)).data, folder };
  });

  /** The packages that hold a folder, nearest first. */
  readonly around = remembered((folder) => upwards(folder).flatMap((above) => this.at(above) ?? []));

  /** The package that `name` means to the files in `from`, unless it comes from a registry. */
  named(name: string, from: string): Package | undefined {
    const around = this.around(from);
    let wanted = name;
    for (const own of around) {
      if (own.name === name && own.exports) return own;
      const range =
        own.dependencies?.[name] ?? own.devDependencies?.[name] ?? own.optionalDependencies?.[name];
      if (typeof range !== "string") continue;
      const path = /^(?:file:|link:|portal:|workspace:(?=\.))(.*)/.exec(range)?.[1];
      if (path !== undefined) return this.at(follow(own.folder, path));
      if (range.startsWith("npm:")) return undefined;
      wanted = /^workspace:(.+)@/.exec(range)?.[1] ?? name;
      // Rush and others list their members in files of their own.
      if (range.startsWith("workspace:")) return this.member(wanted, from) ?? this.anyNamed(wanted);
      break;
    }
    return this.member(wanted, from);
  }

  /** Only declared members count: a test's fixture may well be called "react". */
  private member(name: string, from: string): Package | undefined {
    for (const folder of upwards(from)) {
      const found = this.membersAt(folder).get(name);
      if (found) return found;
    }
    return undefined;
  }

  private readonly anyNamed = remembered((name) =>
    this.folders.map((folder) => this.at(folder)).find((found) => found?.name === name),
  );

  private readonly membersAt = remembered((root) => {
    const globs = this.workspaceGlobs(root).map((glob) =>
      glob.replace(/^(!?)\.\//, "$1").replace(/\/*$/, "/package.json"),
    );
    const byName = new Map<string, Package>();
    if (globs.length === 0) return byName;
    const prefix = inFolder(root, "");
    const matches = matcherOf(globs);
    for (const folder of this.folders) {
      const manifest = inFolder(folder, "package.json");
      if (folder !== root && !(manifest.startsWith(prefix) && matches(manifest.slice(prefix.length))))
        continue;
      const found = this.at(folder);
      if (found?.name) byName.set(found.name, found);
    }
    return byName;
  });

  private workspaceGlobs(root: string): string[] {
    const pnpm = this.texts.get(inFolder(root, "pnpm-workspace.yaml"));
    const lerna = this.texts.get(inFolder(root, "lerna.json"));
    const lists = [pnpm && looseYaml(pnpm), lerna && looseJson(lerna)].filter(Boolean);
    return [
      ...(this.at(root)?.workspaces ?? []),
      ...lists.flatMap((list) => members.safeParse(list).data?.packages ?? []),
    ];
  }
}

function looseYaml(yaml: string): unknown {
  try {
    return parseDocument(yaml, { logLevel: "silent" }).toJS();
  } catch {
    return undefined;
  }
}

/** A glob that cannot be read declares no members. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  try {
    return globMatcher(globs);
  } catch {
    return () => false;
  }
}

/** `@scope/name/a/b` is the subpath `a/b` of `@scope/name`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: parts.join("/") };
}
