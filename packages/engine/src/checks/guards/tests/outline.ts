// Reads a file of tests: its cases, what skips them, and its assertions with whatever keeps those from failing.

import { quoted } from "../guard.ts";
import type { Language } from "../languages.ts";
import { codeOf, flatten, parse, restOfStatement, type Token } from "../syntax.ts";
import { assertionAt, expectedValueAt } from "./assertions.ts";
import { type Claim, isValue } from "./claims.ts";
import { IdleCode, type Idleness, stubAt } from "./idle-code.ts";

export interface TestCase {
  path: string;
  line: number;
  name: string;
  assertions: Assertion[];
}

export interface Skip {
  path: string;
  line: number;
  test?: TestCase;
  /** It may depend on the platform, which is usual in a new test. */
  conditional: boolean;
}

export type Hindrance = "return" | "catch" | "condition";

export interface Assertion extends Pick<Claim, "strength" | "negated" | "detail" | "places"> {
  path: string;
  line: number;
  test?: TestCase;
  shown: string;
  /** The names and values that it is about. */
  subject: string;
  /** The literals that it expects, and the last name among what it expects. */
  values: string;
  expectedName?: string;
  hindrance?: Hindrance;
  idle?: Idleness;
  /** Shared by the claims of one statement, such as `assert(a && b)`. */
  statement: { claims: number };
  /** It only holds a value for an assertion elsewhere. */
  isData: boolean;
}

export interface Outline {
  tests: TestCase[];
  skips: Skip[];
  assertions: Assertion[];
  words: Set<string>;
}

const FILLER = /^(self|this|await|new|async|function|return|class|vec|len|length|size|typeof)$/;
const CONTROL = /^(if|else|elif|elsif|unless|for|while|try|begin|with|switch|case)$/;
const FAILS = /^(throw|raise|fail|reject|panic|assert|expect|should|next$)/i;

/** Spelling does not count: quotes, escapes, the joints of a concatenation, the quoting of keys, `1.0` for `1`. */
function valuesIn(tokens: Token[]): string {
  const all = flatten(tokens);
  // Being `[]` is being empty, and having the length 0.
  if (all.length === 1 && all[0]?.kind === "group") return "#0";
  const spell = (token: Token, at: number) => {
    if (!isValue(token)) return /^(true|false)$/i.test(token.text) ? `#${token.text.toLowerCase()}` : "";
    if (token.kind === "string") return codeOf(all[at + 1]) === ":" ? "" : token.text.replaceAll("\\", "");
    const number = Number(token.text.replace(/_|[lLn]$/g, ""));
    return `#${codeOf(all[at - 1]) === "-" ? "-" : ""}${Number.isNaN(number) ? token.text : number}`;
  };
  return all.map(spell).join("");
}

/** `Buffer.from(x)` and `Buffer.alloc(n)` name no more than `new Buffer(x)` does. */
const namesIn = (tokens: Token[]) =>
  flatten(tokens).flatMap(({ kind, text }, at, all) => {
    const constructs = codeOf(all[at - 2]) === "Buffer" && /^(from|alloc)$/.test(text);
    return kind === "word" && !FILLER.test(text) && !constructs ? text : [];
  });

/** The words of `a.b.c` at `at`, and the index after them. */
function dotted(tokens: Token[], at: number): [string, number] {
  let [name, end] = [codeOf(tokens[at]), at + 1];
  for (; /^(\.|::)$/.test(codeOf(tokens[end])) && end < at + 12; end += 2)
    name += `.${codeOf(tokens[end + 1])}`;
  return [name, end];
}

/** The index of the block that the statement at `at` opens. */
function blockAfter(tokens: Token[], at: number): number {
  for (let end = at + 1; end < tokens.length && end < at + 100 && codeOf(tokens[end]) !== ";"; end++)
    if (codeOf(tokens[end]) === "{") return end;
  return -1;
}

/** The test that starts at `at`: its name, and the index of its last token. */
function testAt(tokens: Token[], at: number, language: Language): [string, number] | undefined {
  const [word, next] = [codeOf(tokens[at]), tokens[at + 1]];
  const [name, end] = dotted(tokens, at);
  if (/^(def|func|function)$/.test(word) && /^(test|Test|Fuzz)/.test(codeOf(next)) && language !== "js")
    return [
      codeOf(next),
      codeOf(restOfStatement(tokens, at + 1).at(-1)) === "{" ? blockAfter(tokens, at) : at,
    ];
  const attribute = word === "#" && /^((\w+\.)?(test|rstest))$/.test(dotted(next?.inner ?? [], 0)[0]);
  if (attribute || (word === "@" && /^(Parameterized|Repeated)?Test$/.test(codeOf(next)))) {
    const body = blockAfter(tokens, at);
    const head = tokens.slice(at, Math.max(body, at));
    const named = head.find((_, i) => /^(fn|fun|void)$/.test(codeOf(head[i - 1])));
    return [named?.text ?? "", Math.max(body, at)];
  }
  const isCase =
    /^([xf]?(it|test|specify)(\.(?!describe|before|after|step|use|extend)\w+)*|(t|Deno|QUnit)\.test|t\.Run)$/;
  if (!isCase.test(name) || /^(\.|function)$/.test(codeOf(tokens[at - 1]))) return undefined;
  if (language === "ruby") {
    const rest = restOfStatement(tokens, at + 1);
    const title = flatten(rest.slice(0, 1)).find(isValue)?.text ?? "";
    return tokens[at]?.startsLine && rest.some((token) => /^(do|\{)$/.test(codeOf(token)))
      ? [title, at + rest.length]
      : undefined;
  }
  if (language !== "js" && name !== "t.Run" && language !== "shell") return undefined;
  // `test.each(rows)("name", …)`
  const last = name.includes(".") && codeOf(tokens[end + 1]) === "(" ? end + 1 : end;
  const title = tokens[last]?.inner[0]?.text.replaceAll("\\", "") ?? "";
  return codeOf(tokens[last]) === "(" ? [title, last] : undefined;
}

function skipAt(tokens: Token[], at: number, language: Language): Pick<Skip, "conditional"> | undefined {
  const [[name, end], last] = [dotted(tokens, at), codeOf(tokens[at - 1])];
  const next = codeOf(tokens[end]);
  if (last === ".") return undefined;
  const always =
    /^(it|test|describe|suite|context)(\.\w+)*\.(skip|todo|only|fixme|fails|failing)(\.|$)/.test(name) ||
    (/^(x(it|test|describe|context|specify)|f(it|describe))$/.test(name) &&
      (language === "ruby" ? tokens[end]?.kind === "string" : language === "js" && next === "(")) ||
    (/^(skip|todo|only)$/.test(name) &&
      next === ":" &&
      (tokens[end + 1]?.kind === "string" || codeOf(tokens[end + 1]) === "true")) ||
    /^(pytest\.)?mark\.(skip|xfail)$/.test(name) ||
    (last === "@" && /^((unittest\.)?(skip|expectedFailure)|Disabled|Ignore)$/.test(name)) ||
    (language === "rust" && name === "#" && /^(ignore|should_panic)$/.test(codeOf(tokens[end]?.inner[0])));
  if (always) return { conditional: codeOf(tokens[end]?.inner[0]) === "should_panic" };
  const maybe =
    /\.(skipIf|runIf|skipif|skipUnless)(\.|$)|^(this|t|ctx|context|self|pytest)\.([sS]kip\w*|xfail|todo)$/.test(
      name,
    ) ||
    /^(SkipTest|unittest\.SkipTest|(Assum\w+\.)?assume(True|False))$/.test(name) ||
    (last === "@" && /^(skipIf|skipUnless|(Dis|En)abled(If|On)\w*)$/.test(name)) ||
    (language === "ruby" && /^(skip|pending)$/.test(name) && tokens[at]?.startsLine === true && next !== "=");
  return maybe ? { conditional: true } : undefined;
}

/** Whether a statement that ends the process starts at `at`. */
function exitsAt(tokens: Token[], at: number): boolean {
  const last = tokens[at - 1];
  const starts = !last || codeOf(last) === ";" || (tokens[at]?.startsLine === true && last.kind !== "sign");
  return starts && /^(process\.exit|Deno\.exit|sys\.exit|os\._exit)$/.test(dotted(tokens, at)[0]);
}

/** Whether a failure inside the `try` whose block is at `block` goes no further. */
function swallows(tokens: Token[], block: number): boolean {
  if (!/^(catch|except|rescue)$/.test(codeOf(tokens[block + 1]))) return false;
  const handler = flatten(tokens[blockAfter(tokens, block + 1)]?.inner ?? []);
  return !handler.some(
    (token, at) => FAILS.test(codeOf(token)) || (token.text === "done" && handler[at + 1]?.inner.length),
  );
}

/** A `return` that reports no error and waits for nothing. */
function givesUp(tokens: Token[], at: number): boolean {
  const rest = flatten(restOfStatement(tokens, at + 1));
  return /^(|done \(|Ok \( \(|Promise \. resolve \(|true|null|None|undefined|(if|unless) .*)$/.test(
    rest.map(({ text }) => text).join(" "),
  );
}

export function outline(path: string, source: string, language: Language): Outline {
  const { tokens: top } = parse(source, language);
  const found: Outline = { tests: [], skips: [], assertions: [], words: new Set() };
  /** Decorators and attributes, which stand before their test. */
  let unplaced: Skip[] = [];

  const idleCode = new IdleCode(top, language);
  /** The idle stretch that the walk was last in, and the offset at which each stub's scope ends. */
  let stretch: ReturnType<IdleCode["at"]>;
  const stubs = new Map<string, number>();
  /** An exit from the process, which skips whatever tests follow it. */
  let exit: Skip | undefined;

  const note = (tokens: Token[], at: number, test?: TestCase, hindrance?: Hindrance) => {
    const asserted = assertionAt(tokens, at, language);
    const { claims = [], from = tokens[at], to = from } = asserted ?? expectedValueAt(tokens, at) ?? {};
    if (!from || !to) return false;
    const isStubbed = from.start < (stubs.get(from.text) ?? 0) && codeOf(tokens[at - 1]) !== ".";
    const idle = isStubbed ? "stub" : stretch?.why;
    const statement = { claims: claims.length };
    for (const { subject, expected, ...rest } of claims) {
      const assertion: Assertion = {
        ...{ ...rest, path, test, hindrance, idle, statement, line: from.line, isData: !asserted },
        shown: quoted(source.slice(from.start, Math.min(to.end, from.start + 300))),
        subject: `${namesIn(subject).join(" ")} ${valuesIn(subject)}`.trim(),
        values: valuesIn(expected),
        expectedName: namesIn(expected).at(-1),
      };
      found.assertions.push(assertion);
      test?.assertions.push(assertion);
    }
    return claims.length > 0;
  };

  /** Returns whether these tokens may leave their function early. */
  function walk(tokens: Token[], outer?: TestCase, around?: Hindrance, bracket = "{"): boolean {
    let returned = false;
    let own: { test: TestCase; end: number } | undefined;
    let control: { end: number; hindrance?: Hindrance } | undefined;
    for (const [at, token] of tokens.entries()) {
      const word = codeOf(token);
      if (own && at > own.end) own = undefined;
      if (control && at > control.end) control = undefined;
      const hindrance = around ?? (returned ? "return" : control?.hindrance);
      if (!stretch || token.start >= stretch.end) stretch = idleCode.at(tokens, at, bracket);
      if (token.kind === "group") {
        const leaves = walk(token.inner, own?.test ?? outer, hindrance, word);
        returned ||= leaves && control?.end === at;
      }
      if (token.kind !== "word" && word !== "#" && word !== "@") continue;
      found.words.add(word);
      const [name, end = at] = (own ? undefined : testAt(tokens, at, language)) ?? [];
      if (name !== undefined) {
        own = { test: { path, name, line: token.line, assertions: [] }, end };
        found.tests.push(own.test);
        for (const skip of unplaced) skip.test = own.test;
        unplaced = [];
        if (exit) found.skips.push(exit);
        exit = undefined;
      }
      const stub = language === "js" && stubAt(tokens, at);
      if (stub) stubs.set(stub, Math.max(stubs.get(stub) ?? 0, tokens.at(-1)?.end ?? 0));
      if (tokens === top && !control && exitsAt(tokens, at))
        exit = { path, line: token.line, conditional: false };
      const test = own?.test ?? outer;
      const skip = skipAt(tokens, at, language);
      if (skip) {
        const mark = { ...skip, path, test, line: token.line };
        found.skips.push(mark);
        if (!test && (word === "#" || codeOf(tokens[at - 1]) === "@")) unplaced.push(mark);
      }
      const asserts = note(tokens, at, test, hindrance);
      if (word === "return") returned ||= givesUp(tokens, at);
      if (!CONTROL.test(word) || codeOf(tokens[at - 1]) === "." || asserts) continue;
      const rest = restOfStatement(tokens, at + 1);
      const block = rest.findIndex((next) => codeOf(next) === "{");
      const last = at + (block < 0 ? rest.length : block + 1);
      const suppresses = word === "with" && rest.some((next) => codeOf(next) === "suppress");
      const catches = suppresses || (/^(try|begin)$/.test(word) && swallows(tokens, last));
      control = {
        end: last,
        hindrance: catches ? "catch" : /^(if|unless)$/.test(word) ? "condition" : undefined,
      };
    }
    return returned;
  }

  walk(top);
  return found;
}
