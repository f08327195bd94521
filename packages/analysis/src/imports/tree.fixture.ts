import type { SourceTree } from "./graph.ts";
import { readImports } from "./read-imports.ts";

/** An object is written as JSON. */
export type Files = Record<string, string | object>;

export function treeOf(files: Files): SourceTree & { reads: string[][] } {
  const textOf = (content: string | object = "") =>
    typeof content === "string" ? content : JSON.stringify(content);
  const reads: string[][] = [];
  return {
    files: Object.keys(files),
    reads,
    async read(paths) {
      reads.push([...paths]);
      return new Map(paths.map((path) => [path, textOf(files[path])]));
    },
  };
}

export const empty = (paths: string): Files =>
  Object.fromEntries(
    paths
      .trim()
      .split(/\s+/)
      .map((path) => [path, ""]),
  );

/** What `importer` imports when it holds `text`, as one line. */
export async function importsOf(importer: string, text: string, files: Files): Promise<string> {
  const { graph } = await readImports(treeOf({ ...files, [importer]: text }), [importer]);
  return graph.get(importer)?.join(" ") ?? "not read";
}
