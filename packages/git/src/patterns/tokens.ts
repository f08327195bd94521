// One rough lexer for every language. A wrong guess can split a pattern, but drops no character.

export interface Token {
  /** `text` is the inside of a string or regular expression, and `mark` any punctuation. */
  kind: "word" | "text" | "quote" | "mark";
  text: string;
  /** What it is compared by: its text, except that `'` and `"` are alike and need no escape. */
  key: string;
  /** The white space before it. */
  space: string;
}

/** Longer lines are data or minified code, and are one token. */
const LONGEST_LINE = 20_000;

const STRING =
  /"(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}]{3})'(?:[^'\\]|\\.)*'(?![\p{L}\p{N}]{2})|`(?:[^`\\]|\\.)*`/u;
const REGEX = /\/(?!\*)(?:[^\\/[]|\\.|\[(?:[^\]\\]|\\.)*\])+\//sy;
const BEFORE_REGEX = /^(?:return|typeof|case|yield|await|throw|else|in|of|if|unless|when)$/;
const INTERPOLATION = /(?<!\\)\$\{([^{}]*)\}/;
const WORD = /\d+\.\d+|[\p{L}\p{N}\p{M}_$]+/u;
const MARK = /[=!]==?|[-=]>|<<=?|&&=?|\|\|=?|\?\?=?|\?\.|\+\+|--|\*\*|\/\/|::|\.\.\.|[-+*/%&|^<>:]=|[^ \t]/u;
const TOKEN = new RegExp(`(${STRING.source})|(${WORD.source})|${MARK.source}`, "gsu");
const PATH_PIECE = /[\p{L}\p{N}_-]+|\\?./gsu;

export const endingOf = (line: string): string =>
  line.endsWith("\r\n") ? "\r\n" : line.endsWith("\n") ? "\n" : "";

export const withoutEnding = (line: string): string => line.slice(0, line.length - endingOf(line).length);

const token = (kind: Token["kind"], text: string, space = ""): Token => ({
  kind,
  text,
  key:
    kind === "quote" && text === "'"
      ? '"'
      : kind === "text"
        ? text.replace(/\\(['"])|\\./gs, (all, quote = all) => quote)
        : text,
  space,
});

export const pathTokens = (path: string): Token[] =>
  (path.match(PATH_PIECE) ?? []).map((piece) => token(/^[./]$/.test(piece) ? "mark" : "word", piece));

/** A string is one literal. Only a path has parts, so that moving a folder or adding `.js` is one pattern. */
function insideOf(text: string): Token[] {
  if (!text.includes("/") || /\s/.test(text)) return text ? [token("text", text)] : [];
  return (text.match(PATH_PIECE) ?? []).map((piece) => token("text", piece));
}

/** Between backticks, only what `${…}` holds is code. */
function insideOfTemplate(text: string, regexes: boolean): Token[] {
  return text.split(INTERPOLATION).flatMap((part, i) => {
    if (i % 2 === 0) return insideOf(part);
    const { tokens, rest } = lex(part, regexes);
    return [token("mark", "$"), token("mark", "{"), ...tokens, token("mark", "}", rest)];
  });
}

/** The regular expression at this slash. After a value a slash divides, and after `<` or `*` it closes something. */
function regexAt(line: string, at: number, previous: Token | undefined): string | undefined {
  if (
    previous &&
    !(previous.kind === "mark"
      ? !/^(?:[)\]}<*]|\+\+|--)$/.test(previous.text)
      : BEFORE_REGEX.test(previous.text))
  )
    return undefined;
  REGEX.lastIndex = at;
  return REGEX.exec(line)?.[0];
}

export interface Line {
  /** With its ending. */
  text: string;
  tokens: Token[];
  /** The white space after the last token. */
  rest: string;
}

export function lex(text: string, regexes: boolean): Line {
  const line = withoutEnding(text);
  if (line.length > LONGEST_LINE) return { text, tokens: [token("word", line)], rest: "" };
  const tokens: Token[] = [];
  let end = 0;
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(line); found; found = TOKEN.exec(line)) {
    const [whole, string, word] = found;
    const space = line.slice(end, found.index);
    const regex =
      regexes && (whole === "/" || whole === "/=") ? regexAt(line, found.index, tokens.at(-1)) : undefined;
    const literal = regex ?? string;
    if (literal) {
      const [quote, body] = [literal.charAt(0), literal.slice(1, -1)];
      const inside = regex
        ? [token("text", body)]
        : quote === "`"
          ? insideOfTemplate(body, regexes)
          : insideOf(body);
      tokens.push(token("quote", quote, space), ...inside, token("quote", quote));
    } else tokens.push(token(word ? "word" : "mark", whole, space));
    end = TOKEN.lastIndex = found.index + (literal ?? whole).length;
  }
  return { text, tokens, rest: line.slice(end) };
}

/** A name or a literal. */
export const isContent = ({ kind, text }: Token): boolean =>
  kind === "word" || (kind === "text" && text !== "." && text !== "/");

/** 1 for a bracket that opens, and -1 for one that closes. */
export function depthChange({ kind, text }: Token): number {
  if (kind !== "mark") return 0;
  if (text === "(" || text === "[" || text === "{") return 1;
  return text === ")" || text === "]" || text === "}" ? -1 : 0;
}

/** After these, it matters where the line ends: in a comment, and where JavaScript supplies a semicolon. */
const endMatters = ({ tokens }: Line) =>
  tokens.some(({ kind, text }) => kind === "mark" && (text === "//" || text === "#")) ||
  tokens.at(-1)?.text === "return";

/** The tokens of several lines. An empty token comes last, to hold the white space at the end. */
export function joinLines(lines: readonly Line[]): Token[] {
  const all: Token[] = [];
  let space = "";
  for (const [i, line] of lines.entries()) {
    for (const each of line.tokens) {
      all.push(space ? { ...each, space: space + each.space } : each);
      space = "";
    }
    const more = i < lines.length - 1;
    if (more && endMatters(line)) all.push(token("mark", "⏎"));
    space += more ? `${line.rest}\n` : line.rest;
  }
  all.push(token("mark", "", space));
  return all;
}
