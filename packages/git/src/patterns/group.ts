// Gathers edits by shape. It keeps one example of each, so memory follows the shapes and not the edits.
import { createHash } from "node:crypto";
import { type Edit, type EditKind, editsOf, hasLines } from "./edits.ts";
import { type Example, exampleOf } from "./example.ts";
import type { FilePatch } from "./patch.ts";

export interface Pattern {
  /** A digest of its differences, the same in every call. */
  shape: string;
  kind: EditKind;
  /** Its differences in a few words. For a lone edit, only those that no pattern has, if there are any. */
  summary: string;
  /** The digests of the differences that `summary` names. */
  differences: string[];
  /** How many edits have this shape. */
  count: number;
  files: string[];
  lines: { added: number; removed: number };
  example: Example;
}

export interface EditPatterns {
  /** Shapes of two edits or more, the commonest first. */
  patterns: Pattern[];
  /** The edits that fit no pattern: changed lines first, then whole files. */
  exceptions: Pattern[];
  files: number;
  edits: number;
  lines: { added: number; removed: number };
}

interface Group extends Omit<Pattern, "files" | "summary" | "differences"> {
  files: Set<string>;
  /** The wording of each difference, by its digest. */
  differences: Map<string, string>;
}

const EXAMPLE_LIMIT = 200_000;
/** Once examples hold this many characters, further ones are kept short. */
const EXAMPLES_LIMIT = 32_000_000;
const SHORT_EXAMPLE_LIMIT = 1000;
const MOST_WORDINGS = 6;

// UTF-8 would make all the raw bytes of a legacy encoding alike.
export const digest = (text: string) =>
  createHash("sha256").update(text, "utf16le").digest("hex").slice(0, 24);

/** The shape of an edit with one difference is that difference's digest. */
const shapeOf = (keys: string[]) => digest(keys.toSorted().join("\0\0"));

function summaryOf(wordings: string[]): string {
  const more = wordings.length - MOST_WORDINGS;
  return [...wordings.slice(0, MOST_WORDINGS), ...(more > 0 ? [`${more} more`] : [])].join(", ");
}

function absorb(group: Group, count: number, files: Iterable<string>, lines: Pattern["lines"]): void {
  group.count += count;
  for (const file of files) group.files.add(file);
  group.lines.added += lines.added;
  group.lines.removed += lines.removed;
}

export class Grouping {
  readonly #groups = new Map<string, Group>();
  readonly #files = new Set<string>();
  #exampleSize = 0;

  readonly add = (patch: FilePatch): void => {
    for (const edit of editsOf(patch)) {
      const shape = shapeOf([...edit.differences.keys()]);
      const lines = { added: edit.after.length, removed: edit.before.length };
      const group = this.#groups.get(shape) ?? this.#open(shape, edit);
      absorb(group, 1, [edit.file], hasLines(edit) ? lines : { added: 0, removed: 0 });
      this.#files.add(edit.file);
    }
  };

  #open(shape: string, edit: Edit): Group {
    const example = exampleOf(edit, this.#exampleSize < EXAMPLES_LIMIT ? EXAMPLE_LIMIT : SHORT_EXAMPLE_LIMIT);
    this.#exampleSize += example.before.length + example.after.length;
    const differences = new Map([...edit.differences].map(([key, wording]) => [digest(key), wording]));
    const lines = { added: 0, removed: 0 };
    const group = { shape, kind: edit.kind, count: 0, files: new Set<string>(), lines, example, differences };
    this.#groups.set(shape, group);
    return group;
  }

  /** An edit that only combines patterns is no exception. It counts with the rarest of them. */
  #foldCombinations(): void {
    const alone = (shape: string) => {
      const group = this.#groups.get(shape);
      return group && group.count > 1 ? [group] : [];
    };
    for (const group of this.#groups.values()) {
      if (group.count > 1) continue;
      const parts = [...group.differences.keys()].flatMap(alone);
      const [rarest] = parts.sort((x, y) => x.count - y.count);
      if (!rarest || parts.length < group.differences.size) continue;
      absorb(rarest, 1, group.files, group.lines);
      this.#groups.delete(group.shape);
    }
  }

  finish(): EditPatterns {
    this.#foldCombinations();
    const groups = [...this.#groups.values()];
    const common = groups.filter(({ count }) => count > 1).sort((x, y) => y.count - x.count);
    const usual = new Set(common.flatMap(({ differences }) => [...differences.keys()]));
    const unusualIn = ({ differences }: Group) => [...differences].filter(([key]) => !usual.has(key));
    const patternOf = (group: Group): Pattern => {
      const { shape, kind, count, files, lines, example, differences } = group;
      const unusual = unusualIn(group);
      const named = new Map(unusual.length > 0 ? unusual : differences);
      const summary = summaryOf([...named.values()]);
      return {
        shape,
        kind,
        summary,
        differences: [...named.keys()],
        count,
        files: [...files],
        lines,
        example,
      };
    };
    // A new mix of usual differences is the least suspect.
    const rank = (group: Group) => (unusualIn(group).length === 0 ? 2 : group.kind === "lines" ? 0 : 1);
    const byFile = ({ example: x }: Group, { example: y }: Group) =>
      Number(x.file > y.file) - Number(x.file < y.file);
    const lone = groups.filter(({ count }) => count === 1).sort(byFile);
    const sum = (of: (group: Group) => number) => groups.reduce((total, group) => total + of(group), 0);
    return {
      patterns: common.map(patternOf),
      exceptions: [0, 1, 2]
        .flatMap((wanted) => lone.filter((group) => rank(group) === wanted))
        .map(patternOf),
      files: this.#files.size,
      edits: sum(({ count }) => count),
      lines: { added: sum(({ lines }) => lines.added), removed: sum(({ lines }) => lines.removed) },
    };
  }
}
