// Just enough of several languages' syntax to tell code from strings and comments, and to nest it. It takes one
// pass, and never fails: broken code gives a rougher tree.

import type { Language } from "./languages.ts";

export interface Token {
  kind: "word" | "number" | "string" | "sign" | "group";
  /** Of a string or regex, its content. Of a group, its opening bracket; an indented block has `{`. */
  text: string;
  line: number;
  start: number;
  end: number;
  startsLine: boolean;
  inner: Token[];
}

export interface Syntax {
  tokens: Token[];
  comments: { text: string; line: number }[];
}

/** Deeper brackets are mere signs, so that no walk of the tree can overflow the stack. */
const DEEPEST = 64;
const NONE: Token[] = [];
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const NUMBER = /\d\w*(\.\d\w*)?/y;
const SIGN = /[=!]==?|[<>:]=|=[>~]|->|&&|\|\||::|\?\.|[\s\S]/y;
const REGEX = /\/((?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,80}\]){1,300})\/[a-z]*/y;
const RAW_RUST = /b?r(#{0,9})"/y;
const RUST_CHARACTER = /'(\\.[^'\n]{0,8}|[^'\n])'/uy;
const PYTHON_PREFIX = /[rbfu]{1,2}(?=["'])/iy;
const FORMATTED = / ?%|\.format\(/y;
const METHOD_MARK = /[?!](?![=~])/y;
const HEREDOC = /<<[~-]["']?(\w{1,40})["']?/y;

function matchAt(pattern: RegExp, source: string, at: number) {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

function endOf(source: string, closer: string, from: number): number {
  const found = source.indexOf(closer, from);
  return found < 0 ? source.length : found;
}

function endOfQuote(source: string, quote: string, from: number, spansLines: boolean): number {
  let at = from;
  for (; at < source.length; at++) {
    if (source[at] === "\\") at++;
    else if (quote === "`" && source.startsWith("${", at)) break;
    else if (source.startsWith(quote, at) || (source[at] === "\n" && !spansLines)) break;
  }
  return Math.min(at, source.length);
}

const startsValue = (last: Token | undefined) =>
  !last || (last.kind === "sign" ? last.text !== "<" : /^(return|match|when)$/.test(last.text));

/** The string or regex at `at`, if there is one: its content and its end. */
function stringAt(
  source: string,
  at: number,
  language: Language,
  last?: Token,
): [string, number] | undefined {
  if (source[at] === "/" && (language === "js" || language === "ruby") && startsValue(last)) {
    const regex = matchAt(REGEX, source, at);
    return regex ? [regex[1] ?? "", at + regex[0].length] : undefined;
  }
  if (language === "rust") {
    const [raw, character] = [matchAt(RAW_RUST, source, at), matchAt(RUST_CHARACTER, source, at)];
    if (character) return [character[1] ?? "", at + character[0].length];
    if (raw) {
      const end = endOf(source, `"${raw[1]}`, at + raw[0].length);
      return [source.slice(at + raw[0].length, end), end + 1 + (raw[1]?.length ?? 0)];
    }
    if (source[at] === "'") return undefined;
  }
  const heredoc = language === "ruby" && matchAt(HEREDOC, source, at);
  if (heredoc) {
    // The rest of the line is lost to the string, which costs less than reading its text as code.
    const closer = matchAt(new RegExp(`\\n[ \\t]*${heredoc[1]}$`, "gm"), source, at);
    return [source.slice(at, closer?.index), closer ? closer.index + closer[0].length : source.length];
  }
  const prefix = (language === "python" && matchAt(PYTHON_PREFIX, source, at)?.[0]) || "";
  const mark = source.charAt(at + prefix.length);
  if (!(language === "go" ? "\"'`" : "\"'").includes(mark)) return undefined;
  // An apostrophe in JSX's prose.
  if (mark === "'" && language === "js" && last?.kind === "word" && last.end === at) return undefined;
  const triple = language !== "js" && source.startsWith(mark.repeat(3), at + prefix.length);
  const quote = triple ? mark.repeat(3) : mark;
  const from = at + prefix.length + quote.length;
  const end =
    mark === "`" ? endOf(source, mark, from) : endOfQuote(source, quote, from, triple || language === "rust");
  const text = source.slice(from, end);
  const hasHoles =
    language === "python" && (/f/i.test(prefix) || matchAt(FORMATTED, source, end + quote.length));
  return [
    hasHoles ? text.replace(/\{[^{}]*\}|%[srd]/g, "") : text,
    source[end] === "\n" ? end : end + quote.length,
  ];
}

function endOfComment(source: string, at: number, language: Language): number | undefined {
  const hashes = language === "python" || language === "ruby" || language === "shell";
  if (source.startsWith(hashes ? "#" : "//", at)) return endOf(source, "\n", at);
  if (!hashes && source.startsWith("/*", at)) return endOf(source, "*/", at + 2) + 2;
  if (language === "ruby" && source.startsWith("\n=begin", at - 1)) return endOf(source, "\n=end", at) + 5;
  return undefined;
}

export function parse(source: string, language: Language): Syntax {
  const syntax: Syntax = { tokens: [], comments: [] };
  const open: { group: Token; indent?: number; isHole?: boolean }[] = [];
  let [at, line, lineStart, startsLine, indent] = [0, 1, 0, true, 0];
  const siblings = () => open.at(-1)?.group.inner ?? syntax.tokens;
  const moveTo = (end: number) => {
    for (; at < end; at++) if (source[at] === "\n") [line, lineStart] = [line + 1, at + 1];
  };
  const add = (kind: Token["kind"], text: string, end: number) => {
    const token = { kind, text, line, start: at, end, startsLine, inner: kind === "group" ? [] : NONE };
    siblings().push(token);
    startsLine = false;
    moveTo(end);
    return token;
  };
  const close = (end: number) => {
    const closed = open.pop();
    if (closed) closed.group.end = end;
  };
  /** A template is read as its pieces of text, with each hole as a group between them. */
  const templatePiece = () => {
    const end = endOfQuote(source, "`", at + 1, true);
    add("string", source.slice(at + 1, end), end + 1);
    if (source[end] === "$" && open.length < DEEPEST)
      open.push({ group: add("group", "(", end + 2), isHole: true });
  };
  const followIndent = () => {
    const column = at - lineStart;
    while (column < (open.at(-1)?.indent ?? 0)) close(lineStart);
    const last = siblings().at(-1);
    const opens = language === "python" ? last?.text === ":" : last?.kind !== "sign" || last.text === "|";
    const inBrackets = open.length > 0 && open.at(-1)?.indent === undefined;
    if (inBrackets) return;
    if (column > indent && opens && source[at] !== "." && open.length < DEEPEST) {
      startsLine = false;
      open.push({ group: add("group", "{", at), indent: column });
      startsLine = true;
    }
    indent = open.at(-1)?.indent ?? 0;
  };

  while (at < source.length) {
    const character = source.charAt(at);
    if (character <= " " || character === "\\") {
      if (character === "\n" && source[at - 1] !== "\\") startsLine = true;
      moveTo(at + 1);
      continue;
    }
    const commentEnd = endOfComment(source, at, language);
    if (commentEnd !== undefined) {
      syntax.comments.push({ text: source.slice(at, commentEnd), line });
      moveTo(commentEnd);
      continue;
    }
    if (startsLine && (language === "python" || language === "ruby")) followIndent();
    const endsHole = character === "}" && open.at(-1)?.isHole;
    if (endsHole) close(at);
    if (endsHole || (character === "`" && language === "js")) {
      templatePiece();
      continue;
    }
    const string = stringAt(source, at, language, siblings().at(-1));
    const word = string ? undefined : (matchAt(WORD, source, at) ?? matchAt(NUMBER, source, at))?.[0];
    if (string) add("string", ...string);
    else if (word) {
      // Ruby's `empty?` and `save!` are one word.
      const mark = language === "ruby" && matchAt(METHOD_MARK, source, at + word.length) ? 1 : 0;
      add(/\d/.test(character) ? "number" : "word", word, at + word.length + mark);
    } else if (CLOSERS[character] && open.length < DEEPEST)
      open.push({ group: add("group", character, at + 1) });
    else if (open.at(-1)?.indent === undefined && character === CLOSERS[open.at(-1)?.group.text ?? ""]) {
      moveTo(at + 1);
      close(at);
      startsLine = false;
    } else {
      const sign = matchAt(SIGN, source, at)?.[0] ?? character;
      add("sign", sign === "?." ? "." : sign, at + sign.length);
    }
  }
  while (open.length > 0) close(at);
  return syntax;
}

/** The text of a word, sign or bracket. No string can pass for one. */
export const codeOf = (token: Token | undefined): string =>
  !token || token.kind === "string" ? "" : token.text;

/** Every token at any depth, in order. */
export function flatten(tokens: readonly Token[], into: Token[] = []): Token[] {
  for (const token of tokens) {
    into.push(token);
    flatten(token.inner, into);
  }
  return into;
}

export function splitAt(tokens: readonly Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (separators.includes(codeOf(token))) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** The tokens from `from` to the end of their statement, or as many as any real statement has. */
export function restOfStatement(tokens: readonly Token[], from: number): Token[] {
  const rest: Token[] = [];
  for (let token = tokens[from]; token && rest.length < 100; token = tokens[from + rest.length]) {
    const last = tokens[from + rest.length - 1];
    const goesOn = /^(\.|&&|\|\||\+)$/.test(codeOf(token)) || /^([.,+=]|&&|\|\||[=!]==?)$/.test(codeOf(last));
    if (codeOf(token) === ";" || (token.startsLine && !goesOn)) break;
    rest.push(token);
  }
  return rest;
}
