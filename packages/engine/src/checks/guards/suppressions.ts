import { type ChangedFile, type Finding, finding, type Guard, quoted } from "./guard.ts";
import { languageOf } from "./languages.ts";
import { Pairing } from "./pairing.ts";
import { codeOf, flatten, parse, splitAt, type Token } from "./syntax.ts";

interface Suppression {
  path: string;
  line: number;
  directive: string;
  /** Empty when it silences every rule. */
  rule: string;
  /** As the source has it. */
  shown: string;
  /** Its line, less spacing. */
  code: string;
}

/** Directives that no rules follow, or whose rules do not matter. */
const PLAIN = [
  /@ts-(?:ignore|expect-error|nocheck)|\$Flow(?:FixMe|ExpectedError)|@noflow/,
  /(?:istanbul|c8|v8) ignore|node:coverage (?:ignore|disable)|pragma: ?no (?:cover|branch)|:nocov:/,
  /#?nosec|nosemgrep|NOSONAR|NOPMD|CHECKSTYLE[:.] ?OFF|noinspection|mypy: ?(?:ignore-errors|disable-error-code)/,
  /mypy: ?(?:(?:allow|no|ignore)[_-][\w-]+|[\w-]+ ?= ?false)|pyright: ?(?:basic|report\w+ ?= ?(?:false|none))|go:build ignore/,
];
const WITH_RULES = [
  /(?:es|ox|style)lint-disable(?:-next-line|-line)?|tslint:disable(?:-next-line|-line)?/,
  /biome-ignore(?:-all|-start)?|deno-lint-ignore(?:-file)?/,
  /(?:type|pyright|ty): ?ignore|(?:(?:ruff|flake8): ?)?noqa|pylint: ?(?:disable(?:-next)?|skip-file)|pyre-(?:ignore|fixme)/,
  /nolint(?:nextline|begin)?|lint:(?:file-)?ignore|(?:rubocop|standard): ?(?:disable|todo)|(?:shellcheck |swiftlint:)disable/,
];
const anyOf = (patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");
/** A tool reads a directive only at the start of a comment, so one that prose mentions is none. */
const DIRECTIVE = new RegExp(`^[\\s/*!]*(?:(${anyOf(PLAIN)})|(${anyOf(WITH_RULES)}))(?![\\w-])(.*)`, "i");
const RULES = /^[\s:=[(]*([\w@/.-]+(?:, ?[\w@/.-]+)*)/;
/** Spares most files their parsing. */
const HINT = new RegExp(
  `${anyOf([...PLAIN, ...WITH_RULES])}|\\bany\\b|as unknown|\\b(allow|expect)\\(|Suppress|pragma|eslint `,
  "i",
);

function inComment(line: string): [directive: string, rules: string[]][] {
  return line.split(/#(?!nosec)|\/\//).flatMap((part): [string, string[]][] => {
    const start = part.trimStart().slice(0, 500);
    const off = /^[/* ]*eslint ([\w@/-]+): ?["']?(off|0)/.exec(start);
    if (off) return [["eslint off", [off[1] ?? ""]]];
    const [, plain, ruled, rest = ""] = DIRECTIVE.exec(start) ?? [];
    const rules = RULES.exec(rest.replace(/ (--|- ).*/, ""))?.[1]?.split(/, ?/) ?? [];
    return plain ? [[plain, []]] : ruled ? [[ruled, rules]] : [];
  });
}

const rulesIn = (group: Token | undefined) =>
  splitAt(group?.inner ?? [], ",")
    .filter(([first]) => codeOf(first) !== "reason")
    .map((rule) => rule.map(({ text }) => text).join(""));

function inCode(
  tokens: Token[],
  at: number,
  path: string,
  annotations: boolean,
): [directive: string, rules: string[]] | undefined {
  const [last, word, next, third] = [-1, 0, 1, 2].map((step) => codeOf(tokens[at + step]));
  if (/\.([cm]?ts|tsx|vue|svelte)$/.test(path)) {
    // In JSX's prose, more words follow.
    const following = tokens[at + 2];
    const isProse =
      following?.kind === "word" && !following.startsLine && !/^(as|satisfies)$/.test(third ?? "");
    if (
      word === "as" &&
      next === "any" &&
      !(isProse && path.endsWith("x") && following.start === (tokens[at + 1]?.end ?? 0) + 1)
    )
      return ["as any", []];
    if (annotations && word === "any" && last === ":" && !/^[.(]$/.test(next ?? "")) return [": any", []];
    if (word === "as" && next === "unknown" && third === "as") return ["as unknown as", []];
    if (word === "<" && next === "any" && third === ">" && /^[=(,]$/.test(last ?? "")) return ["<any>", []];
  }
  if (
    path.endsWith(".rs") &&
    /^(allow|expect)$/.test(word ?? "") &&
    next === "(" &&
    /^[[,]$/.test(last ?? "")
  ) {
    const isAttribute = tokens.slice(Math.max(0, at - 12), at).some((token) => codeOf(token) === "#");
    if (isAttribute) return [`#[${word}]`, rulesIn(tokens[at + 1])];
  }
  if (last === "@" && /^Suppress(Warnings|Lint|FBWarnings)?$/.test(word ?? "")) {
    const rules = flatten(tokens[at + 1]?.inner ?? []).filter(({ kind }) => kind === "string");
    return [`@${word}`, rules.map(({ text }) => text)];
  }
  if (last === "#" && word === "pragma" && next === "warning" && third === "disable")
    return ["#pragma warning disable", []];
  if (last === "#" && word === "pragma" && third === "diagnostic" && codeOf(tokens[at + 3]) === "ignored")
    return ["#pragma diagnostic ignored", [tokens[at + 4]?.text ?? ""]];
  return undefined;
}

/** The text of the directive that `inCode` found at `at`. */
function written(source: string, tokens: Token[], at: number, directive: string): string {
  const before = tokens.slice(Math.max(0, at - 12), at);
  const mark = before.findLastIndex((token) => codeOf(token) === directive[0]);
  const start = before[mark]?.start;
  if (start === undefined || !/^[#@]/.test(directive)) return directive;
  if (directive.startsWith("#pragma")) return source.slice(start, start + 300).replace(/\n[\s\S]*/, "");
  const group = directive.startsWith("@")
    ? tokens[at + 1]
    : before.slice(mark).find((one) => one.text === "[");
  return group?.kind === "group" ? source.slice(start, Math.min(group.end, start + 300)) : directive;
}

function suppressionsIn(path: string, annotations: boolean, source = ""): Suppression[] {
  const language = languageOf(path);
  if (!language || !HINT.test(source)) return [];
  const { tokens, comments } = parse(source, language);
  const lines = source.split("\n");
  const found: Suppression[] = [];
  const add = (line: number, [directive, rules]: [string, string[]], shown: string) => {
    const code = (lines[line - 1] ?? "").slice(0, 300).replace(/[\s;]/g, "");
    for (const rule of rules.length > 0 ? rules : [""])
      found.push({ path, line, directive, rule, code, shown });
  };
  for (const { text, line } of comments)
    for (const row of text.split("\n")) for (const one of inComment(row)) add(line, one, row.slice(0, 300));
  const all = flatten(tokens);
  for (const [at, { line, text }] of all.entries()) {
    const one =
      /^(as|any|<|allow|expect|pragma|Suppress\w*)$/.test(text) && inCode(all, at, path, annotations);
    if (one) add(line, one, written(source, all, at, one[0]));
  }
  return found.sort((a, b) => a.line - b.line);
}

/** A directive for this line and one for the next are the same to whoever reflows the code. */
const kindOf = ({ directive }: Suppression) =>
  directive
    .toLowerCase()
    .replace(/ |-next/g, "")
    .replace("expect-error", "ignore");

/** Finds new ways of silencing a linter, a type checker or a coverage tool. */
export class NewSuppressions implements Guard {
  readonly #suppressions = new Pairing<Suppression>();
  readonly #deleted = new Set<string>();
  readonly #annotations: boolean;

  /** With `annotations`, `: any` counts too. It is ordinary code, except as the answer to a type error. */
  constructor({ annotations = false } = {}) {
    this.#annotations = annotations;
  }

  reads(path: string): boolean {
    return languageOf(path) !== undefined;
  }

  see({ path, before, after }: ChangedFile): void {
    if (after === undefined) this.#deleted.add(path);
    const inFile = new Pairing(
      suppressionsIn(path, this.#annotations, before),
      suppressionsIn(path, this.#annotations, after),
    );
    inFile.pair({ key: (one) => [kindOf(one), one.rule, one.code] });
    this.#suppressions.absorb(inFile);
  }

  findings(): Finding[] {
    const all = this.#suppressions;
    all.pair({ key: (one) => [kindOf(one), one.rule, one.code] });
    // Its line was rewritten, perhaps in a renamed file, or it now silences less.
    all.pair({ key: (one) => [one.path, kindOf(one), one.rule] });
    all.pair({ key: (one) => [kindOf(one), one.rule], fits: ({ path }) => this.#deleted.has(path) });
    all.pair({ key: (one) => [one.path, kindOf(one)], fits: ({ rule }) => rule === "" });
    // A directive that names several rules is quoted once.
    const distinct = new Map([...all.gained].map((one) => [[one.path, one.line, one.shown].join("\0"), one]));
    return [...distinct.values()].map(({ path, line, shown }) =>
      finding(path, line, (at) => `It added the suppression ${quoted(shown)} at ${at}.`),
    );
  }
}
