import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

/**
 * @typedef {object} Import
 * @property {string} file The importer, as a path from its package's `src`.
 * @property {string} target As written.
 * @property {string | undefined} path For a relative import, the target as a path from `src`.
 * @property {boolean} typeOnly
 */

/**
 * @typedef {object} Unit A package or an app.
 * @property {string} name Such as `packages/host`.
 * @property {string[]} files Its source files, without tests, as paths from `src`.
 * @property {Import[]} imports
 */

const importPattern = /\b(?:(?:import|export)\s+(type\s)?[^;"']*?\bfrom\s*|import\s*\(?\s*)["']([^"']+)["']/g;

/** The code files below `folder`, as paths from there. @param {string} folder @returns {string[]} */
export function codeFiles(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      if (!entry.isDirectory()) return /\.([cm]?[jt]s|tsx)$/.test(entry.name) ? entry.name : [];
      if (/^(\..*|node_modules|dist)$/.test(entry.name)) return [];
      return codeFiles(join(folder, entry.name)).map((path) => `${entry.name}/${path}`);
    })
    .sort();
}

/** @param {string} source @param {string} file @returns {Import[]} */
const importsOf = (source, file) =>
  [...readFileSync(join(source, file), "utf8").matchAll(importPattern)].map(([, type, target = ""]) => ({
    file,
    target,
    path: target.startsWith(".") ? posix.join(posix.dirname(file), target) : undefined,
    typeOnly: Boolean(type),
  }));

/** @param {string} root @returns {Unit[]} */
export function readUnits(root) {
  return ["packages", "apps"]
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((name) => existsSync(join(root, name, "src")))
    .map((name) => {
      const source = join(root, name, "src");
      const files = codeFiles(source).filter((file) => !/\.(test|fixture)\.tsx?$/.test(file));
      return { name, files, imports: files.flatMap((file) => importsOf(source, file)) };
    });
}
