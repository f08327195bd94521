// GitHub's CODEOWNERS. Its patterns are gitignore's, but for a few, so no glob or gitignore matcher fits.

import type { Repository } from "@muster/git";
import { clip, invalid, oneLine } from "@muster/host";

/** In the order in which GitHub looks. Only the first that exists counts. */
const LOCATIONS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const LARGEST_BYTES = 3 * 1024 * 1024;
const OWNER = /^(@[\w-]+(\/[\w.-]+)?|[\w.%+'-]+@[\w-]+(\.[\w-]+)+)$/;

export interface CodeOwners {
  /** Sorted. None if no line matches, or the last that does names none. */
  ownersOf(path: string): string[];
  /** The lines that GitHub skips, and why. */
  skipped: { line: number; cause: string }[];
}

/** Stands for any run of items: of characters in a name, or of names in a path. */
const ANY = Symbol("any");
type Pattern<Item> = (typeof ANY | ((item: Item) => boolean))[];

/** Only ever goes back to the last `ANY`, so no pattern can make it slow. */
function fits<Item>(pattern: Pattern<Item>, items: readonly Item[]): boolean {
  let [next, lastAny, resumeAt] = [0, -1, 0];
  for (let at = 0, item = items[0]; item !== undefined; item = items[at]) {
    const part = pattern[next];
    if (part === ANY) [lastAny, resumeAt] = [next++, at];
    else if (part?.(item)) [next, at] = [next + 1, at + 1];
    else if (lastAny < 0) return false;
    else [next, at] = [lastAny + 1, ++resumeAt];
  }
  return pattern.every((part, i) => i < next || part === ANY);
}

const anyOne = () => true;

function nameTest(source: string): (name: string) => boolean {
  if (!/[*?\\]/.test(source)) return (name) => name === source;
  const pattern = (source.match(/\\?./gsu) ?? []).map((token): Pattern<string>[number] => {
    const character = token.replace(/^\\(?=.)/s, "");
    return token === "*" ? ANY : token === "?" ? anyOne : (other) => other === character;
  });
  return (name) => fits(pattern, [...name]);
}

function pathPattern(source: string): Pattern<string> {
  const names = source.split("/").filter(Boolean);
  const parts = names.map((name) => (name === "**" ? ANY : nameTest(name)));
  if (parts.length === 0) return [];
  const above: Pattern<string> = source.slice(0, -1).includes("/") ? [] : [ANY];
  if (source.endsWith("/") || names.at(-1) === "**") return [...above, ...parts, anyOne, ANY];
  // Unlike in gitignore, `docs/*` does not reach into the folders that it matches.
  return names.at(-1) === "*" ? [...above, ...parts] : [...above, ...parts, ANY];
}

function faultOf(pattern: string, owners: readonly string[]): string | undefined {
  const unescaped = pattern.replace(/\\./gs, "");
  if (pattern.startsWith("!")) return "a pattern cannot be negated with !";
  if (pattern.startsWith("\\#")) return "a leading # cannot be escaped";
  if (/[[\]]/.test(unescaped)) return "a pattern cannot hold [ ]";
  if (/[^\S ]/.test(unescaped)) return "only a plain space or a tab can follow a pattern";
  const stranger = owners.find((owner) => !OWNER.test(owner));
  return stranger && `"${clip(oneLine(stranger), 80)}" is not @user, @org/team or an email address`;
}

export function parseCodeOwners(text: string): CodeOwners {
  const rules: { pattern: Pattern<string>; owners: string[] }[] = [];
  const skipped: CodeOwners["skipped"] = [];
  text.split(/\r?\n/).forEach((content, at) => {
    const [, pattern, rest = ""] = /^((?:\\.|[^ \t])+)([^#]*)/s.exec(content.trim()) ?? [];
    if (!pattern || pattern.startsWith("#")) return;
    const owners = rest.split(/[ \t]+/).filter(Boolean);
    const cause = faultOf(pattern, owners);
    if (cause) skipped.push({ line: at + 1, cause });
    // GitHub's names are the same in any case.
    else
      rules.push({
        pattern: pathPattern(pattern),
        owners: [...new Set(owners.map((owner) => owner.toLowerCase()))].sort(),
      });
  });
  const ownersOf = (path: string) => {
    const names = path.split("/");
    return rules.findLast(({ pattern }) => fits(pattern, names))?.owners ?? [];
  };
  return { ownersOf, skipped };
}

/** A pull request's reviewers come from its base, so the run's own changes to the file do not count. */
export async function readCodeOwners(repo: Repository, base: string): Promise<CodeOwners & { path: string }> {
  for (const path of LOCATIONS) {
    const text = await repo.readFile(base, path);
    if (text === undefined) continue;
    if (Buffer.byteLength(text) >= LARGEST_BYTES)
      throw invalid(
        `${path} is over 3 MB, so GitHub does not load it. Shorten it, or split with --by <glob>.`,
      );
    return { ...parseCodeOwners(text), path };
  }
  throw invalid(
    `The run's base, ${base.slice(0, 10)}, has no CODEOWNERS in .github/, its top folder or docs/. ` +
      "Commit one and `muster sync` onto that commit, or split with --by <glob>.",
  );
}
