import picomatch from "picomatch";

const normal = (glob: string) => glob.replace(/^(\.\/)+/, "").replace(/\/+$/, "");

/** A path also stands for itself and for what is below it, so `app/[id].tsx` and `src` work as people expect. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const excluded = globs.filter((glob) => /^![^(]/.test(glob));
  const wanted = globs.filter((glob) => !excluded.includes(glob)).map(normal);
  if (wanted.length === 0 && excluded.length > 0) wanted.push("**");
  const patterns = wanted.filter(isPattern);
  const matches = patterns.length > 0 ? picomatch(patterns, { dot: true }) : () => false;
  const excludes = excluded.length > 0 ? globMatcher(excluded.map((glob) => glob.slice(1))) : () => false;
  return (path) => (wanted.some((glob) => isWithin(path, glob)) || matches(path)) && !excludes(path);
}

export const isPattern = (glob: string): boolean => /[*?[{(]/.test(glob);

const isWithin = (path: string, folder: string) =>
  folder === "" ||
  folder === "." ||
  (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));

/** Decides whether two lists of globs may name the same file, given the files that exist. */
export function overlapTest(
  files: readonly string[],
): (a: readonly string[], b: readonly string[]) => boolean {
  const known = new Map<string, { matches: (path: string) => boolean; files?: Set<string> }>();
  const entry = (glob: string) => {
    const found = known.get(glob) ?? { matches: globMatcher([glob]) };
    known.set(glob, found);
    return found;
  };
  const filesOf = (glob: string) => {
    const found = entry(glob);
    found.files ??= new Set(files.filter(found.matches));
    return found.files;
  };
  const pair = (a: string, b: string): boolean => {
    if (a.startsWith("!") || b.startsWith("!")) return false;
    // One read as a path covers files that do not exist yet: `src/**` matches `src/new/*.js`.
    if (entry(a).matches(normal(b)) || entry(b).matches(normal(a))) return true;
    if (!isPattern(a) && !isPattern(b)) return false;
    if (!isPattern(a)) return pair(b, a);
    if (!isPattern(b)) return [...filesOf(a)].some(entry(b).matches);
    const other = filesOf(b);
    return [...filesOf(a)].some((path) => other.has(path));
  };
  const pairs = new Map<string, boolean>();
  const cached = (a: string, b: string) => {
    if (!isPattern(a) && !isPattern(b)) return pair(a, b);
    const result = pairs.get(`${a}\0${b}`) ?? pair(a, b);
    pairs.set(`${a}\0${b}`, result);
    return result;
  };
  return (left, right) => left.some((a) => right.some((b) => cached(a, b)));
}
