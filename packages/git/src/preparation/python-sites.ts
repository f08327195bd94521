import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin } from "../runner/paths.ts";

const known = new WeakMap<NodeJS.ProcessEnv, string[]>();

/** What cannot be read here, Python cannot import either. */
function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const inside = (folder: string, pattern = /./) =>
  orNothing(() => readdirSync(folder)).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));

/** The installations that a command may reach: the active one, those on PATH or behind its shims, and the user's. */
function prefixes(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || homedir();
  const onPath = (env.PATH ?? "").split(delimiter).flatMap((bin) => {
    const pythons = ["python", "python3"].map((name) => join(bin, name));
    const found = isAbsolute(bin) ? pythons.filter((python) => existsSync(python)) : [];
    if (found.length > 0 && basename(bin) === "shims")
      return ["versions", "installs/python"].flatMap((name) => inside(join(dirname(bin), name)));
    return found.flatMap((python) => [python, realpathSync(python)].map((path) => dirname(dirname(path))));
  });
  return [
    ...[env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap((prefix) => prefix || []),
    env.PYTHONUSERBASE || join(home, ".local"),
    ...inside(join(home, "Library/Python")),
    ...onPath.flatMap((prefix) => [prefix, join(prefix, "local")]),
  ];
}

function sourcesIn(site: string): string[] {
  return inside(site, /\.pth$|^(__editable__.*finder|_editable_impl_.*)\.py$/).flatMap((file) => {
    const lines = orNothing(() => readFileSync(file, "utf8").split(/\r?\n/));
    if (file.endsWith(".pth"))
      return lines.flatMap((line) => (/^(#|import\s|\s*$)/.test(line) ? [] : resolve(site, line.trimEnd())));
    const mappings = lines.filter((line) => /^(MAPPING\b|F\.map_module)/.test(line)).join("\n");
    return [...mappings.matchAll(/'(\/[^']+?)(?:\/__init__\.py)?'/g)].map((match) => dirname(match[1] ?? ""));
  });
}

const sourcesOf = (installations: readonly string[]): string[] =>
  installations
    .flatMap((prefix) => ["lib", "lib64"].flatMap((lib) => inside(join(prefix, lib), /^(python|pypy)/)))
    .flatMap((lib) => inside(lib, /^(site|dist)-packages$/))
    .flatMap(sourcesIn);

/** The folders that editable installs put on Python's path, from installations outside `checkout` or that `command` names. */
export function editableSources(env: NodeJS.ProcessEnv, checkout: string, command: string): string[] {
  // An environment inside the checkout is copied, and its installs are moved with it.
  const isCopied = (prefix: string) => isWithin(prefix, checkout) && existsSync(join(prefix, "pyvenv.cfg"));
  const sources =
    known.get(env) ?? sourcesOf([...new Set(prefixes(env))].filter((prefix) => !isCopied(prefix)));
  known.set(env, sources);
  const named = [...command.slice(0, 10_000).matchAll(/(?<![^\s"'=;&|(])(~|\$HOME)?(\/[^\s"']*?)\/bin\//g)];
  return [
    ...sources,
    ...sourcesOf(named.map(([, home, path = ""]) => (home ? join(env.HOME || homedir(), path) : path))),
  ];
}
