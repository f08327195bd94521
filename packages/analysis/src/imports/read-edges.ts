import { posix } from "node:path";
import type { ImportGraph } from "./graph.ts";

/**
 * Reads `importer<TAB>imported` lines. `roots` are the absolute paths at which the command saw the
 * repository. `pairs` counts the lines that name two paths, and `unknown` holds those not tracked.
 */
export function readEdges(
  text: string,
  { roots, files }: { roots: readonly string[]; files: ReadonlySet<string> },
): { graph: ImportGraph; pairs: number; unknown: string[] } {
  const prefixes = roots.map((root) => posix.join(root, "/"));
  const unknown = new Set<string>();
  function trackedAs(named: string): string | undefined {
    if (files.has(named)) return named;
    const path = posix.normalize(named.trim());
    const inside = prefixes.flatMap((prefix) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
    const file = [path, ...inside].find((candidate) => files.has(candidate));
    if (file === undefined) unknown.add(inside[0] ?? path);
    return file;
  }

  const imports = new Map<string, Set<string>>();
  let pairs = 0;
  for (const line of text.replace(/^\uFEFF/, "").split(/\r?\n/)) {
    const [first = "", second = ""] = line.split("\t", 2);
    // A stack trace is indented by a tab, and a file with no imports may end in one.
    if (!first.trim() || !second.trim()) continue;
    pairs++;
    const [importer, imported] = [trackedAs(first), trackedAs(second)];
    if (importer === undefined || imported === undefined || importer === imported) continue;
    imports.set(importer, (imports.get(importer) ?? new Set<string>()).add(imported));
  }
  const graph = new Map([...imports].map(([importer, imported]) => [importer, [...imported].sort()]));
  return { graph, pairs, unknown: [...unknown] };
}
