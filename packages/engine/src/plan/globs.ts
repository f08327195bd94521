import picomatch from "picomatch";

/** Every glob starts at the root, so a leading slash, as in .gitignore, adds nothing. */
const normal = (glob: string) => glob.replace(/^(\.?\/)+/, "").replace(/\/+$/, "");

const ESCAPED = /\\([\\*?[\]{}()!])/g;

/** The glob that names `path` and nothing else, whatever characters it holds. */
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}()!]/g, "\\$&");

export const isPattern = (glob: string): boolean => /[*?[{(]/.test(glob.replace(ESCAPED, ""));

const isExclusion = (glob: string) => /^![^(]/.test(glob);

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

/** A path also stands for itself and for what is below it, so `app/[id].tsx` and `src` work as people expect. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const wanted = wantedOf(globs);
  const paths = new Set(wanted.map(asPath));
  const patterns = wanted.filter(isPattern).map(normal);
  const matches = patterns.length > 0 ? picomatch(patterns, { dot: true, flags: "s" }) : () => false;
  const excluded = globs.filter(isExclusion).map((glob) => glob.slice(1).replace(/^!/, "\\!"));
  const excludes = excluded.length > 0 ? globMatcher(excluded) : () => false;
  return (path) =>
    (paths.has(path) || foldersOf(path).some((folder) => paths.has(folder)) || matches(path)) &&
    !excludes(path);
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
