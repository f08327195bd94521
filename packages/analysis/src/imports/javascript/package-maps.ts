import { resolveExports, resolveImports } from "resolve-pkg-maps";
import type { Package } from "./packages.ts";

// Node throws where a map has no entry or is malformed. Here that is an import of no tracked file.

export function exportedBy({ exports }: Package, subpath: string, conditions: readonly string[]): string[] {
  try {
    return exports ? resolveExports(exports, subpath, conditions) : [];
  } catch {
    return [];
  }
}

export function importedBy({ imports }: Package, specifier: string, conditions: readonly string[]): string[] {
  try {
    return imports ? resolveImports(imports, specifier, conditions) : [];
  } catch {
    return [];
  }
}
