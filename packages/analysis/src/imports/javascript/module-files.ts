import { inFolder } from "../folders.ts";

const TYPED_FIRST = [".ts", ".tsx", ".js", ".jsx"];
const PLAIN_FIRST = [".js", ".jsx", ".ts", ".tsx"];
const RARER = [".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".svelte"];
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".jsx"],
  ".jsx": [".tsx", ".ts"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

function stemOf(path: string): string {
  const dot = path.indexOf(".", path.lastIndexOf("/") + 1);
  return dot < 0 ? path : path.slice(0, dot);
}

/** Finds the tracked files that a path means when its extension is missing, or is that of the output. */
export class ModuleFiles {
  private readonly extensions: string[];
  /** Most paths that are tried do not exist, and one look here says so. */
  private readonly stems: Set<string>;

  /** A `typed` importer prefers TypeScript, and depends on a declaration as well as on the code. */
  constructor(
    private readonly tracked: ReadonlySet<string>,
    readonly typed: boolean,
  ) {
    this.extensions = [...(typed ? TYPED_FIRST : PLAIN_FIRST), ...RARER];
    this.stems = new Set(Array.from(tracked, stemOf));
  }

  file(path: string): string[] | undefined {
    if (!this.stems.has(stemOf(path))) return undefined;
    const written = /\.(?:[cm]?js|jsx)$/.exec(path)?.[0] ?? "";
    const stem = path.slice(0, path.length - written.length);
    const sources = (SOURCES_OF[written] ?? []).map((extension) => stem + extension);
    const code =
      this.first(this.typed ? [...sources.slice(0, 2), path, ...sources] : [path, ...sources]) ??
      this.extended(path);
    if (code && (!this.typed || /\.[cm]?tsx?$/.test(code))) return [code];
    const declaration = `${stem}.d${/^\.[cm]/.exec(written)?.[0] ?? "."}ts`;
    if (this.tracked.has(declaration)) return code ? [code, declaration] : [declaration];
    return code ? [code] : undefined;
  }

  index(folder: string): string[] | undefined {
    return this.file(inFolder(folder, "index"));
  }

  fileOrIndex(path: string): string[] | undefined {
    return this.file(path) ?? this.index(path);
  }

  private extended(path: string): string | undefined {
    const extension = this.extensions.find((candidate) => this.tracked.has(path + candidate));
    return extension && path + extension;
  }

  private first(paths: string[]): string | undefined {
    return paths.find((path) => this.tracked.has(path));
  }
}
