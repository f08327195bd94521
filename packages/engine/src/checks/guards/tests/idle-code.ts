// Code whose assertions are there to be read, but check nothing.

import type { Language } from "../languages.ts";
import { codeOf, flatten, restOfStatement, splitAt, type Token } from "../syntax.ts";

export type Idleness = "uncalled" | "loop" | "stub";

/** Functions that a runner calls by their names. */
const HOOK =
  /^(_*(async)?(set_?up|tear_?down)|__|pytest_|runTest$|init$|main$|Test|test|Fuzz|Example)|(Set[uU]p|TearDown)/i;

/** Spares most tokens a closer look. */
const OPENERS = new Set(["each", "[", "for", "(", "function", "const", "let", "var", "def", "func"]);

const isEmpty = (token: Token | undefined) => /^[[(]$/.test(codeOf(token)) && token?.inner.length === 0;
const isFunction = (value: Token[]) =>
  value.slice(0, 3).some((token) => /^(function|=>)$/.test(codeOf(token)));

/** Where a statement may start, and not a value such as an argument or an export. */
function startsStatement(tokens: Token[], at: number, bracket: string): boolean {
  const last = tokens[at - 1];
  if (bracket !== "{") return false;
  if (codeOf(last) === "async") return startsStatement(tokens, at - 1, bracket);
  return !last || codeOf(last) === ";" || (last.kind !== "sign" && tokens[at]?.startsLine === true);
}

/** The name and code of the JavaScript function or variable that is declared at `at`. */
function declarationAt(tokens: Token[], at: number): [name: string, value: Token[]] | undefined {
  const word = codeOf(tokens[at]);
  if (word === "function") {
    const length = 2 + restOfStatement(tokens, at + 1).findIndex((token) => codeOf(token) === "{");
    return [codeOf(tokens[at + 1]), tokens.slice(at, at + length).filter((_, i) => i !== 1)];
  }
  if (!/^(const|let|var)$/.test(word) || codeOf(tokens[at + 2]) !== "=") return undefined;
  return [codeOf(tokens[at + 1]), splitAt(restOfStatement(tokens, at + 3), ",")[0] ?? []];
}

/** The name of an `expect` or `assert` that is declared at `at`, and neither throws nor calls anything. */
export function stubAt(tokens: Token[], at: number): string | undefined {
  const next = codeOf(tokens[at + 1]);
  if (next !== "expect" && next !== "assert") return undefined;
  const [name, value = []] = declarationAt(tokens, at) ?? [];
  const all = flatten(value);
  const acts = (siblings: Token[]): boolean =>
    siblings.some((token, i) => {
      const isCalled = codeOf(siblings[i + 1]) === "(" && !/^(\{|=>)$/.test(codeOf(siblings[i + 2]));
      const isDefinition = /^(function|return|async)$/.test(codeOf(token)) || token.kind === "sign";
      return /^(throw|exitCode)$/.test(codeOf(token)) || (isCalled && !isDefinition) || acts(token.inner);
    });
  const hasBody = all.some((token) => /^(\(|=>)$/.test(codeOf(token))) && codeOf(value.at(-1)) !== "=>";
  return hasBody && !acts(value) ? name : undefined;
}

/** Whether the Python function at `at` is handed to a decorator that may call it. */
function isRegistered(tokens: Token[], at: number): boolean {
  const before = tokens.slice(Math.max(0, at - 30), codeOf(tokens[at - 1]) === "async" ? at - 1 : at);
  const line = before.slice(before.findLastIndex((token) => token.startsLine)).map(codeOf);
  return line[0] === "@" && !line.some((word) => /^(mark|patch)$/.test(word));
}

/** Finds the idle stretches of one file. */
export class IdleCode {
  readonly #top: Token[];
  readonly #language: Language;
  #mentions?: Map<string, number>;

  constructor(top: Token[], language: Language) {
    this.#top = top;
    this.#language = language;
  }

  /** The stretch that starts at `at`, among tokens inside `bracket`. `end` is its offset in the source. */
  at(tokens: Token[], at: number, bracket: string): { why: Idleness; end: number } | undefined {
    if (!OPENERS.has(codeOf(tokens[at]))) return undefined;
    const loop = this.#emptyLoop(tokens, at);
    if (loop) return { why: "loop", end: loop.end };
    const uncalled = this.#uncalled(tokens, at, bracket);
    return uncalled && { why: "uncalled", end: uncalled.end };
  }

  #emptyLoop(tokens: Token[], at: number): Token | undefined {
    const [word, last] = [codeOf(tokens[at]), tokens[at - 1]];
    if (word === "each" && codeOf(last) === "." && isEmpty(tokens[at + 1]?.inner[0])) return tokens[at + 2];
    if (word === "[" && isEmpty(tokens[at]) && /^(forEach|map|each)$/.test(codeOf(tokens[at + 2])))
      return restOfStatement(tokens, at + 1).at(-1);
    if (word !== "for") return undefined;
    const rest = restOfStatement(tokens, at + 1);
    const block = rest.findIndex((token) => codeOf(token) === "{");
    const head = this.#language === "js" ? (rest[0]?.inner ?? []) : (splitAt(rest, ":", "{")[0] ?? []);
    return /^(of|in)$/.test(codeOf(head.at(-2))) && isEmpty(head.at(-1)) ? rest.at(block) : undefined;
  }

  #uncalled(tokens: Token[], at: number, bracket: string): Token | undefined {
    const [word, next] = [codeOf(tokens[at]), tokens[at + 1]];
    if (this.#language === "js") {
      const isArrow = word === "(" && codeOf(next) === "=>";
      if (!isArrow && !/^(function|const|let|var)$/.test(word)) return undefined;
      if (!startsStatement(tokens, at, bracket)) return undefined;
      if (isArrow) return restOfStatement(tokens, at + 1).at(-1);
      const [name = "", value = []] = declarationAt(tokens, at) ?? [];
      if (!isFunction(value) || this.#isUsed(name)) return undefined;
      const isImmediate = value.some(
        (token, i) => codeOf(token) === "{" && /^[(.]$/.test(codeOf(value[i + 1])),
      );
      return isImmediate ? undefined : (value.find((token) => codeOf(token) === "{") ?? value.at(-1));
    }
    if (!/^(def|func)$/.test(word) || next?.kind !== "word" || HOOK.test(next.text)) return undefined;
    if (this.#isUsed(next.text) || isRegistered(tokens, at)) return undefined;
    return restOfStatement(tokens, at + 1).at(-1);
  }

  /** Whether anything but its declaration names it, even a string. */
  #isUsed(name: string): boolean {
    if (!this.#mentions) {
      this.#mentions = new Map();
      for (const { text } of flatten(this.#top))
        this.#mentions.set(text, (this.#mentions.get(text) ?? 0) + 1);
    }
    return this.#mentions.get(name) !== 1;
  }
}
