// The ways in which an assertion is written.

import type { Language } from "../languages.ts";
import { codeOf, flatten, restOfStatement, splitAt, type Token } from "../syntax.ts";
import {
  type Claim,
  claim,
  condition,
  equality,
  isValue,
  looksLiteral,
  matcher,
  Strength,
} from "./claims.ts";

/** `to` is the last token of the assertion. */
type Found = { claims: Claim[]; from?: Token; to?: Token } | undefined;
type Form = (tokens: Token[], at: number, language: Language) => Found;

const argumentsOf = (group: Token | undefined) => splitAt(group?.inner ?? [], ",");
const isCall = (token: Token | undefined) => codeOf(token) === "(";
const isFunction = (tokens: Token[]) => tokens.some((token) => /^(function|=>|->)$/.test(codeOf(token)));
const BINARY =
  /equal|eq$|_ne$|same|match|in$|contain|include|instance|greater|less|regex|len$|(^|assert)(is|isnot|not)$/i;

/** Reads `.not.to.equal(1)`, `.isNotNull().hasSize(2)` and Ruby's `.to eq 1`: one matcher for each call. */
function chain(subject: Token[], rest: Token[], language: Language, start = ""): Claim[] {
  const claims: Claim[] = [];
  let name = start;
  for (const [at, token] of rest.entries()) {
    const bare = language === "ruby" && /^\.\w+\.\w+/.test(name) && codeOf(rest[at - 1]) !== ".";
    if (isCall(token) || (bare && !/^(\.|do)$/.test(codeOf(token)))) {
      const operator = /^[<>=]=?$/.test(codeOf(token));
      const given = isCall(token) ? argumentsOf(token) : splitAt(rest.slice(at), ",");
      if (operator) return condition([...subject, ...rest.slice(at)], name.includes("not"));
      if (!/^\.(as|describedAs)$/.test(name)) claims.push(...matcher(name, subject, given));
      if (!isCall(token)) return claims;
      name = "";
    } else if (token.kind === "word") name += `.${token.text}`;
    else if (codeOf(token) !== ".") break;
  }
  return name ? [...claims, ...matcher(name, subject, [])] : claims;
}

const expectation: Form = (tokens, at, language) => {
  if (!/^(expect|Expect|assertThat|assertThatThrownBy|assertWithMessage|should)$/.test(codeOf(tokens[at])))
    return undefined;
  if (codeOf(tokens[at - 1]) === "." && !/^(chai|Assertions|g)$/.test(codeOf(tokens[at - 2])))
    return undefined;
  // The subject comes later in `expect.soft(x)` and `assertWithMessage("why").that(x)`.
  const later = codeOf(tokens[at + 2]) === "soft" ? 2 : codeOf(tokens[at + 3]) === "that" ? 3 : 0;
  const [group, ...rest] = restOfStatement(tokens, at + 1 + later);
  if (group?.kind !== "group" || codeOf(rest[0]) !== ".") return undefined;
  return { claims: chain(argumentsOf(group)[0] ?? [], rest, language), to: rest.at(-1) };
};

/** The `a.b(c)` that stands before the dot at `dot`. */
function receiver(tokens: Token[], dot: number): Token[] {
  let from = dot - 1;
  for (; from > 0 && dot - from < 50; from--) {
    const [token, last] = [tokens[from], tokens[from - 1]];
    const applied = token?.kind === "group" && !token.startsLine && last?.kind !== "sign";
    if (!applied && codeOf(token) !== "." && codeOf(last) !== ".") break;
  }
  return tokens.slice(Math.max(from, 0), dot);
}

/** `x.should.equal(1)`, and Minitest's `x.must_equal 1`. */
const should: Form = (tokens, at, language) => {
  const word = codeOf(tokens[at]);
  if (!/^(should(_not)?$|must_|wont_)/.test(word) || codeOf(tokens[at - 1]) !== ".") return undefined;
  const [subject, rest] = [receiver(tokens, at - 1), restOfStatement(tokens, at + 1)];
  const name = word.replace(/^(should|must)_?/, ".to.").replace(/^wont_/, ".not.");
  return { claims: chain(subject, rest, language, name), from: subject[0], to: rest.at(-1) };
};

/** supertest's `.expect(200, "text", done)`. */
const response: Form = (tokens, at, language) => {
  if (language !== "js" || codeOf(tokens[at]) !== "expect" || codeOf(tokens[at - 1]) !== ".")
    return undefined;
  const claims = argumentsOf(tokens[at + 1])
    .filter((given) => !isFunction(given) && !/^(done|cb|callback|next|should\w+)$/.test(codeOf(given[0])))
    .map((given) => claim([], given, Strength.exact));
  return { claims, to: tokens[at + 1] };
};

/** Go's `if got != want { t.Errorf(…) }`. */
const failsIf: Form = (tokens, at, language) => {
  if (language !== "go" || codeOf(tokens[at]) !== "if") return undefined;
  const ahead = tokens.slice(at + 1, at + 100);
  const end = ahead.findIndex((token, i) => {
    const next = ahead[i + 1];
    return codeOf(token) === "{" && (!next || next.startsLine || next.text === "else");
  });
  const body = ahead[end]?.inner ?? [];
  const fails = body.some(
    (token, i) =>
      /^(Error|Fatal|Fail)(f|Now)?$/.test(codeOf(token)) && /^(t|b|tb)$/.test(codeOf(body[i - 2])),
  );
  if (!fails || body.some((token) => codeOf(token) === "if")) return undefined;
  return { claims: condition(splitAt(ahead.slice(0, end), ";").at(-1) ?? [], true), to: ahead[end - 1] };
};

/** `assert x`, `assert.equal(a, b)`, `assertEqual(a, b)`, `assert_eq!(a, b)`, `t.is(a, b)`, and a test's own helpers. */
const call: Form = (tokens, at, language) => {
  const [word, last] = [codeOf(tokens[at]), codeOf(tokens[at - 1])];
  const isLibrary =
    /^(assert|Assert|should|refute)$/.test(word) ||
    (word === "require" && language === "go") ||
    (word === "t" && language === "js");
  const isNamed =
    /^(assert|refute|expect|check|verify|should|must|ASSERT|EXPECT)[A-Z_]/.test(word) ||
    (word === "raises" && language === "python") ||
    (last !== "." && /^((not)?(deep)?(strict)?equal|ok|throws)$/i.test(word));
  const isDefinition = /^(def|fn|func|function|void|import)$/.test(last) && !tokens[at]?.startsLine;
  if ((!isLibrary && !isNamed) || isDefinition) return undefined;
  const rest = restOfStatement(tokens, at + 1);
  let [name, next] = [isNamed || word === "refute" ? word : "", 0];
  for (; isLibrary && codeOf(rest[next]) === "."; next += 2) name += `.${codeOf(rest[next + 1])}`;
  if (
    word === "t" &&
    !/^\.(assert\b|is$|not|ok|true|truthy|fals|throws|same|match|like|\w*equal)/i.test(name)
  )
    return undefined;
  if (language === "rust" && codeOf(rest[next]) === "!") next++;
  const isStatement =
    ((language === "python" || language === "java") && word === "assert") ||
    (language === "ruby" && /^(assert|refute)/.test(word) && !isCall(rest[next]));
  if (!isStatement && !isCall(rest[next])) return undefined;
  const given = isStatement ? splitAt(rest, ",") : argumentsOf(rest[next]);
  const to = isStatement ? rest.at(-1) : rest[next];
  if (/^assert_(not_)?(called|awaited|any_call|has_calls)/.test(name)) {
    const subject = receiver(tokens, at - 1);
    return { claims: matcher(name, subject, [given.flat()]), from: subject[0], to };
  }
  return { claims: called(name, given, language), to };
};

function called(name: string, given: Token[][], language: Language): Claim[] {
  const binary = BINARY.test(name.replace(/^\./, ""));
  // Go passes `t` first, and JUnit 4 its message.
  const hasMessage =
    language === "java" && given.length > (binary ? 2 : 1) && given[0]?.[0]?.kind === "string";
  const skipped =
    (language === "go" && codeOf(given[0]?.[0]) === "t") ||
    (hasMessage && given.at(-1)?.[0]?.kind !== "string");
  const [first = [], ...others] = given.slice(skipped ? 1 : 0);
  // `assert(false)` marks a place that must not be reached, and claims nothing of any value.
  if (/^(\.ok)?$/.test(name) && first.length === 1 && /^(0|false)$/i.test(codeOf(first[0]))) return [];
  if (/^(refute|\.strict|\.assert)?$/.test(name)) return condition(first, name === "refute");
  if (/throw|raise|reject/i.test(name)) {
    if (language === "js") return matcher(name, [], others.slice(0, 1));
    const text = others.find((other, i) => codeOf(other[0]) === "match" || (/regex/i.test(name) && i === 0));
    return matcher(name, [], [first, text?.filter((token) => codeOf(token) !== "match") ?? []]);
  }
  if (
    /(true|truthy|false|falsy|ok|null|nil|none|empty|(\.|no|if)error|exists?|defined)f?$/i.test(name) &&
    !binary
  )
    return matcher(name, first, []);
  if (!binary) {
    // A helper may well be given nothing but values.
    const [subject, expected] = looksLiteral(first) ? [[], [first, ...others]] : [first, others];
    return [claim(subject, expected.flat(), Strength.exact, /[a-z]Not|[._][nN]ot/.test(name))];
  }
  const [second = []] = others;
  const expectedFirst =
    language !== "js" && language !== "python" && language !== "rust" && /equal/i.test(name);
  const swap = expectedFirst && !/greater|less/i.test(name);
  return matcher(name, swap ? second : first, [swap ? first : second]);
}

const forms = [expectation, should, response, failsIf, call];

export function assertionAt(tokens: Token[], at: number, language: Language): Found {
  for (const form of forms) {
    const found = form(tokens, at, language);
    if (found) return found;
  }
  return undefined;
}

/** `want: 3` in a table of cases, or `expected = "a"`: an assertion's value, kept apart from it. */
export function expectedValueAt(tokens: Token[], at: number): Found {
  const name = tokens[at];
  if (!name || !/^(want|expected)/i.test(name.text) || !/^(:?=|:)$/.test(codeOf(tokens[at + 1])))
    return undefined;
  const [value = []] = splitAt(restOfStatement(tokens, at + 2), ",");
  if (!flatten(value).some(isValue) && !looksLiteral(value)) return undefined;
  if (value.some((token) => /^assert/.test(codeOf(token)))) return undefined;
  return { claims: [equality([name], value)], to: value.at(-1) };
}
