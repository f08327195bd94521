import { readRawBytes } from "../files/file-names.ts";
import { spells } from "./glob-match.ts";
import { parseGlob } from "./glob-syntax.ts";

/** Every glob starts at the root, so a leading slash, as in .gitignore, adds nothing. */
const normal = (glob: string) =>
  glob
    .normalize()
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .join("/");

/** A trailing slash makes a pattern one for folders, and so for what is in them. */
const partsOf = (glob: string) => [
  ...parseGlob(normal(glob)),
  ...(glob.endsWith("/") ? parseGlob("{,/**}") : []),
];

const ESCAPED = /\\([\\*?[\]{}()!])/g;

/** The glob that names `path` and nothing else, whatever characters it holds. */
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}()!]/g, "\\$&");

export const isPattern = (glob: string): boolean =>
  /[*?[{(\\]/.test(glob.replace(ESCAPED, "")) && parseGlob(glob).some(({ kind }) => kind !== "text");

export const isExclusion = (glob: string): boolean => /^![^(]/.test(glob);

const asPath = (glob: string) => normal(glob).replace(ESCAPED, "$1") || ".";

/** The folders above a path, up to the root, which is ".". */
function foldersOf(path: string): string[] {
  const folders = ["."];
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1))
    folders.push(path.slice(0, end));
  return folders;
}

function wantedOf(globs: readonly string[]): string[] {
  const wanted = globs.filter((glob) => !isExclusion(glob));
  return wanted.length === 0 && globs.length > 0 ? ["."] : wanted;
}

/** The path that holds all that a glob can match, with composed accents. It is "" for the root. */
export function globBase(glob: string): string {
  const names = normal(glob).split("/");
  const wild = isPattern(glob) ? names.findIndex((name) => /[*?[{(\\]/.test(name) && !isPlainName(name)) : -1;
  return (wild < 0 ? names : names.slice(0, wild)).join("/").replace(ESCAPED, "$1");
}

const isPlainName = (name: string) => /^\([^()]*\)[^(){}]*$/.test(name) && !isPattern(name);

function anyOf(given: readonly string[]): (path: string) => boolean {
  // A name that is not UTF-8 can be typed as it is shown.
  const globs = given.flatMap((glob) => (/(?<!\\)\\x/.test(glob) ? [glob, readRawBytes(glob)] : glob));
  const paths = new Set(globs.map(asPath));
  const patterns = globs.filter(isPattern).map(partsOf);
  return (path) =>
    paths.has(path) ||
    patterns.some((parts) => spells(parts, path)) ||
    foldersOf(path).some((folder) => paths.has(folder));
}

/**
 * A glob also stands for the path that it spells and for what is below it, so `app/[id].tsx` and `src` work
 * as people expect. Composed and decomposed accents are the same. No glob can make a match slow.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const wanted = anyOf(wantedOf(globs));
  const exclusions = globs.filter(isExclusion);
  if (exclusions.length === 0) return (path) => wanted(path.normalize());
  const spelled = anyOf(exclusions);
  const excluded = anyOf(exclusions.map((glob) => glob.slice(1)));
  return (given) => {
    const path = given.normalize();
    return (wanted(path) || spelled(path)) && !excluded(path);
  };
}

interface Scope {
  matches(path: string): boolean;
  /** The globs read as paths, and the existing files that the patterns among them match. */
  names: string[];
}

/** Decides whether two lists of globs may name the same file, given the files that exist. */
export function overlapTest(
  files: readonly string[],
): (a: readonly string[], b: readonly string[]) => boolean {
  const patterned = new Map<string, Scope>();
  const scopes = new WeakMap<readonly string[], Scope>();
  const compile = (globs: readonly string[]): Scope => {
    // A pattern read as a path covers files that do not exist yet: `src/**` matches `src/new/*.js`.
    const names = wantedOf(globs).map(asPath);
    if (!globs.some(isPattern)) return { matches: globMatcher(globs), names };
    const key = globs.join("\0");
    const matches = patterned.get(key)?.matches ?? globMatcher(globs);
    const scope = patterned.get(key) ?? { matches, names: names.concat(files.filter(matches)) };
    patterned.set(key, scope);
    return scope;
  };
  const scopeOf = (globs: readonly string[]) => {
    const scope = scopes.get(globs) ?? compile(globs);
    scopes.set(globs, scope);
    return scope;
  };
  // A waiting task is compared with the same running ones at every decision.
  const answers = new WeakMap<Scope, WeakMap<Scope, boolean>>();
  return (left, right) => {
    if (left.length === 0 || right.length === 0) return false;
    const [a, b] = [scopeOf(left), scopeOf(right)];
    const known = answers.get(a) ?? new WeakMap<Scope, boolean>();
    const answer = known.get(b) ?? (a.names.some(b.matches) || b.names.some(a.matches));
    answers.set(a, known.set(b, answer));
    return answer;
  };
}
