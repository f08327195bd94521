import { clip } from "@muster/host";
import { asList, asNumber, asWord, isRecord } from "../../parsing/lenient.ts";
import { faultAt, type ParsedDocument, type ValuePath } from "../../parsing/source-text.ts";
import { foldKey, namesDependencies, oneSlipApart } from "../../parsing/spelling.ts";

const priorities = new Map<unknown, number>(
  Object.entries({ critical: 0, urgent: 0, high: 1, medium: 2, normal: 2, low: 3 }),
);

/** One object of a source file. It reads fields leniently, and its faults name their line. */
export class Entry {
  readonly raw: Record<string, unknown>;
  readonly #file: string;
  readonly #locate: ParsedDocument["locate"];
  readonly #path: ValuePath;

  constructor(file: string, { value, locate }: ParsedDocument, path: ValuePath = []) {
    if (!isRecord(value)) throw faultAt(file, locate(path), "this must be an object. Correct or remove it.");
    this.raw = value;
    this.#file = file;
    this.#locate = locate;
    this.#path = path;
  }

  fault(key: string, cause: string): Error {
    return faultAt(this.#file, this.#locate([...this.#path, key]), cause);
  }

  /** The first of these fields that has a value. */
  text(...keys: string[]): string | undefined {
    for (const key of keys) {
      const value = this.raw[key] ?? "";
      const lines = Array.isArray(value) ? value : [value];
      if (lines.some((line) => typeof line === "object"))
        throw this.fault(key, `"${key}" must be text. Correct it.`);
      if (lines.join("").trim()) return lines.join("\n");
    }
    return undefined;
  }

  required(key: string, ...others: string[]): string {
    const text = this.text(key, ...others)?.trim();
    if (text === undefined)
      throw this.fault(key, `this task has no "${[key, ...others].join('" or "')}". Add one.`);
    return text;
  }

  /** Ids, as a list, a lone value or `"1, 2"`. */
  references(key: string): string[] {
    return [asList(this.raw[key]) ?? []].flat().flatMap((item) => {
      if (typeof item === "string" || typeof item === "number")
        return String(item)
          .split(/[,，、]/)
          .map(tidyId)
          .filter(Boolean);
      throw this.fault(
        key,
        `"${key}" holds ${clip(JSON.stringify(item), 60)}, but must list task ids. Correct it.`,
      );
    });
  }

  child(key: string): Entry {
    return new Entry(this.#file, { value: this.raw[key], locate: this.#locate }, [...this.#path, key]);
  }

  children(key: string): Entry[] {
    return [asList(this.raw[key]) ?? []]
      .flat()
      .map((value, i) => new Entry(this.#file, { value, locate: this.#locate }, [...this.#path, key, i]));
  }

  /** 0 to 4, from a number, `P1` or a word. */
  priority(name: string, notes: string[]): number | undefined {
    const text = this.text("priority");
    if (text === undefined) return undefined;
    const level = priorities.get(asWord(text)) ?? asNumber(text.replace(/^p/i, ""));
    if (typeof level === "number" && [0, 1, 2, 3, 4].includes(level)) return level;
    notes.push(`${name}: the priority "${text}" is unknown, so it has the default.`);
    return undefined;
  }

  /** Refuses a key that nearly spells one of `read`, or names dependencies another way, since ignoring it would lose them. */
  refuseSlips(read: readonly string[], edges: string): void {
    for (const [key, value] of Object.entries(this.raw)) {
      if (read.includes(key) || /^(null|""|\[\])$/.test(JSON.stringify(value)) || foldKey(key) === "lockedby")
        continue;
      const near = read.find((name) => oneSlipApart(foldKey(name), foldKey(key)));
      const meant = near ?? (namesDependencies(key) || foldKey(key) === "blockedby" ? edges : undefined);
      if (meant) throw this.fault(key, `unknown key "${key}". Did you mean "${meant}"? Rename it.`);
    }
  }
}

/** `#3`, `"03"`, `task-003` and `3` are one id. */
export const tidyId = (text: string): string => text.trim().replace(/^(?:#|task[-_ ]?)?0*(\d+)$/i, "$1");
