// What an assertion claims, in one form for every language and library, so that a rewritten one is still known.

import { codeOf, flatten, splitAt, type Token } from "../syntax.ts";

/** How few values would pass. */
export const Strength = { vacuous: 0, exists: 1, partial: 2, exact: 3 } as const;

export interface Claim {
  subject: Token[];
  expected: Token[];
  strength: number;
  negated: boolean;
  /** What the matcher itself expects. Two claims that both say must agree. */
  detail?: "true" | "false" | "null" | "above" | "below";
  /** The decimal places that must match, where a matcher allows for rounding. */
  places?: number;
}

const CONSTANT = /^(true|false|null|nil|none|undefined)$/i;
const ANY_ERROR = /^(Error|Exception|BaseException|Throwable|StandardError)$/;
const WILDCARD = /^(anything|any|ANY|objectContaining|arrayContaining|stringContaining|stringMatching)$/;
const SEARCH = /^(includes?|contains|starts_?with|ends_?with|has_?prefix|has_?suffix|test|match|search)$/i;

export const isValue = (token: Token): boolean => token.kind === "string" || token.kind === "number";
const isConstant = (tokens: Token[]) =>
  flatten(tokens).every((token) => token.kind !== "word" || CONSTANT.test(token.text));
export const looksLiteral = ([first, second]: Token[]): boolean =>
  first !== undefined &&
  (isValue(first)
    ? codeOf(second) !== "."
    : /^([[{-]|vec)$/.test(first.text) || (CONSTANT.test(first.text) && !second));
const textOf = (tokens: Token[]) =>
  flatten(tokens)
    .map(({ text }) => text)
    .join(" ");

export const claim = (subject: Token[], expected: Token[], strength: number, negated = false): Claim => ({
  subject,
  expected,
  negated,
  strength:
    subject.length > 0 && (isConstant([...subject, ...expected]) || textOf(subject) === textOf(expected))
      ? Strength.vacuous
      : strength,
});

/** Being true, being false and being null are all told as truth or its lack, as `assert(!x)` tells them. */
function truth(subject: Token[], detail: "true" | "false" | "null", negated: boolean): Claim {
  if (detail === "null" && negated) return claim(subject, [], Strength.exists);
  const found = claim(subject, [], Strength.partial, (detail !== "true") !== negated);
  return negated ? found : { ...found, detail };
}

/** Reads `a.indexOf(x)` as `a.includes(x)`, where only its sign is asked for. */
function search(tokens: Token[], negated: boolean): Claim | undefined {
  const [name, call] = tokens.slice(-2);
  if (!name || !call || codeOf(name) !== "indexOf" || splitAt(call.inner, ",").length !== 1) return undefined;
  return condition([...tokens.slice(0, -2), { ...name, text: "includes" }, call], negated)[0];
}

export function equality(left: Token[], right: Token[], negated = false): Claim {
  const [subject, expected] = looksLiteral(left) && !looksLiteral(right) ? [right, left] : [left, right];
  const searched = codeOf(expected[0]) === "-" && textOf(expected) === "- 1" && search(subject, !negated);
  if (searched) return searched;
  const alone = expected.length === 1 || codeOf(expected[0]) === "Boolean";
  const word = alone ? codeOf(expected.at(-1)).toLowerCase() : "";
  if (word === "true" || word === "false") {
    const [only, more] = condition(subject, (word === "false") !== negated);
    return only && !more && only.expected.length > 0 ? only : truth(subject, word, negated);
  }
  if (CONSTANT.test(word)) return truth(subject, "null", negated);
  const loose = negated || flatten(expected).some((token) => WILDCARD.test(codeOf(token)));
  return claim(subject, expected, loose ? Strength.partial : Strength.exact, negated);
}

function order(left: Token[], sign: string, right: Token[], negated: boolean): Claim {
  const swap = looksLiteral(left) && !looksLiteral(right);
  const orEqual = sign.endsWith("=");
  const detail = (sign.startsWith(">") !== orEqual) !== swap ? "above" : "below";
  const [subject, bound] = swap ? [right, left] : [left, right];
  const isAbsent = (detail === "below") !== (negated !== orEqual);
  const searched = textOf(bound) === (detail === "above" ? "- 1" : "0") && search(subject, isAbsent);
  if (searched) return searched;
  return {
    ...claim(subject, bound, Strength.partial, negated !== orEqual),
    detail,
  };
}

/** The claims of a boolean expression. */
export function condition(tokens: Token[], negated = false, depth = 0): Claim[] {
  const [first] = tokens;
  if (!first || depth > 20) return [];
  const again = (part: Token[], flip = false) => condition(part, negated !== flip, depth + 1);
  if (tokens.length === 1 && codeOf(first) === "(") return again(splitAt(first.inner, ",")[0] ?? []);
  const [options, parts] = [splitAt(tokens, "||", "or"), splitAt(tokens, "&&", "and")];
  if (options.length > 1 || parts.length > 1) {
    const each = (options.length > 1 ? options : parts).flatMap((part) => again(part));
    if (options.length > 1 === negated) return each;
    const strength = Math.min(Strength.exists, ...each.slice(0, 100).map((one) => one.strength));
    return each.map((one) => ({ ...one, strength }));
  }
  if (codeOf(first) === "not") return again(tokens.slice(1), true);
  const operators = [/^([=!]==?|is|in|instanceof|=~)$/, /^[<>]=?$/];
  const at = operators
    .map((pattern) =>
      tokens.findIndex((token, i) => pattern.test(codeOf(token)) && codeOf(tokens[i - 1]) !== "."),
    )
    .find((index) => index > 0);
  if (at !== undefined) {
    const sign = codeOf(tokens[at]);
    const [notBefore, notAfter] = [codeOf(tokens[at - 1]) === "not", codeOf(tokens[at + 1]) === "not"];
    const [left, right] = [
      tokens.slice(0, notBefore ? at - 1 : at),
      tokens.slice(notAfter ? at + 2 : at + 1),
    ];
    const not = negated !== (notBefore || notAfter || sign.startsWith("!"));
    if (/^[<>]/.test(sign)) return [order(left, sign, right, not)];
    if (sign === "in") return [claim(right, left, Strength.partial, not)];
    return [
      /^(instanceof|=~)$/.test(sign) ? claim(left, right, Strength.partial, not) : equality(left, right, not),
    ];
  }
  if (codeOf(first) === "!") return again(tokens.slice(1), true);
  const searched = codeOf(first) === "~" && search(tokens.slice(1), negated);
  if (searched) return [searched];
  const [name, call] = [codeOf(tokens.at(-2)), tokens.at(-1)];
  const [one = [], two] = codeOf(call) === "(" ? splitAt(call?.inner ?? [], ",") : [];
  const [left, right] = two ? [one, two] : [tokens.slice(0, -3), one];
  if (/^(equals?|deepequal)$/i.test(name) && left.length > 0) return [equality(left, right, negated)];
  if ((SEARCH.test(name) || name === "isinstance") && left.length > 0) {
    const swap = looksLiteral(tokens.slice(0, 1)) && !looksLiteral(right);
    return [claim(swap ? right : left, swap ? left : right, Strength.partial, negated)];
  }
  return [claim(tokens, [], Strength.partial, negated)];
}

/** The claims of a matcher, such as `not.toBe` or `assertIsNone`, given the subject and its other arguments. */
export function matcher(name: string, subject: Token[], given: Token[][]): Claim[] {
  const [first = [], second] = given;
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  const has = (pattern: RegExp) => words.some((word) => pattern.test(word));
  const negated = has(/^(not|no|never|refute|ne)$/);
  if (name.endsWith("toBeCloseTo") && !negated) {
    const places = second ? Number(textOf(second).replace(" ", "")) : 2;
    return [{ ...claim(subject, first, Strength.partial), places }];
  }
  if (has(/^snapshot$/)) return [claim(subject, [], Strength.exact)];
  if (has(/^(throws?|thrown|raises?|rejected|rejects|panics)$/)) {
    const expected = [...first, ...(second ?? [])].filter((token) => !ANY_ERROR.test(codeOf(token)));
    const says = expected.some((token) => token.kind !== "sign" && token.text !== "class");
    return [claim([], says ? expected : [], Strength.partial, negated)];
  }
  if (has(/^(error|err)f?$/) && (first.length === 0 || negated))
    return [truth(subject, "null", !negated && !has(/^if$/))];
  if (has(/^(null|nil|none|undefined)$/)) return [truth(subject, "null", negated)];
  if (has(/^(defined|exists?)$/)) return [truth(subject, "null", !negated)];
  if (has(/^(true|truthy|ok|false|falsy|falsey)$/)) {
    const no = has(/^fals/);
    const claims = condition(subject, negated !== no);
    const strict = has(/^(true|false)$/) && !negated;
    return claims.map((one) =>
      strict && claims.length === 1 && one.expected.length === 0 && !one.detail
        ? { ...one, detail: no ? "false" : "true" }
        : one,
    );
  }
  const [above, below] = [has(/^(greater|above|gte?|least)$/), has(/^(less|below|lte?|most)$/)];
  if (above || below) {
    const sign = `${above ? ">" : "<"}${has(/^(equal|[gl]te|least|most)$/) ? "=" : ""}`;
    return [order(subject, sign, first, negated)];
  }
  if (has(/^property$/) && second) return [equality([...subject, ...first], second, negated)];
  if (has(/^property$/)) return [claim([...subject, ...first], [], Strength.partial, negated)];
  if ((has(/^(called|awaited)$/) && has(/^with$/)) || has(/^exactly$/))
    return [equality(subject, given.flat(), negated)];
  if (has(/^empty$/) && subject[0])
    return [equality(subject, [{ ...subject[0], kind: "number", text: "0", inner: [] }], negated)];
  const exact =
    /^(equals?f?|eql?|ne|be|is|not|same|length|len|size|times)$/.test(words.at(-1) ?? "") ||
    /(equal|length)\W?(to|of|values)$/i.test(name);
  if (exact && first.length > 0 && !has(/^almost$/)) return [equality(subject, first, negated)];
  const swap = words.at(-1) === "in" || (looksLiteral(subject) && first.length > 0 && !looksLiteral(first));
  return [claim(swap ? first : subject, swap ? subject : first, Strength.partial, negated)];
}
