// Reads configuration and scripts in JavaScript by their tokens, so that a formatter's or codemod's spelling does not count.

import { codeOf, parse, type Token } from "../syntax.ts";

type Piece = { text: string; line: number };

function spelled(source: string, tokens: Token[], into: Piece[] = []): Piece[] {
  for (const [at, token] of tokens.entries()) {
    const [{ line, start, end }, word, next] = [token, codeOf(token), tokens[at + 1]];
    if ((word === ";" && (!next || next.startsLine)) || (word === "," && !next)) continue;
    const isKey = codeOf(next) === ":" && (at === 0 || codeOf(tokens[at - 1]) === ",");
    if (token.kind !== "string" || isKey)
      into.push({ text: token.text.replace(/^(let|const)$/, "var"), line });
    else into.push({ text: source[start] === "/" ? source.slice(start, end) : `"${token.text}`, line });
    if (token.kind !== "group") continue;
    spelled(source, token.inner, into);
    into.push({ text: ")", line: into.at(-1)?.line ?? line });
  }
  return into;
}

/** The first line of `after` whose code is not as in `before`. */
export function firstDifferenceInCode(before: string, after: string): number | undefined {
  const read = (source: string) => spelled(source, parse(source, "js").tokens);
  const [was, now] = [read(before), read(after)];
  const differing = now.find(({ text }, at) => text !== was[at]?.text);
  return differing?.line ?? (was.length > now.length ? (now.at(-1)?.line ?? 1) : undefined);
}
