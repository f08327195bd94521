import jsTokens from "js-tokens";
import type { Pause } from "../graph.ts";

export interface Request {
  specifier: string;
  /** Which condition of a package's `exports` applies. */
  kind: "import" | "require";
}

/** Matches wherever an import might be. Most files have none past their head, and the rest is skipped. */
const POSSIBLE = /\b(?:import|from|require)\s*(?:\(\s*)?(?:["'`]|\/[*/])/g;
const SCRIPT =
  /<!--[\s\S]*?(?:-->|$)|<script(\s(?:"[^"]*"|'[^']*'|[^"'>])*)?(?:(?<=\/)>|>([\s\S]*?)(?:<\/script|$))/g;
/** A comment or a plain import. A run of these at the top of a file needs no lexer. */
const HEAD = /\s*(?:\/\/.*|\/\*[\s\S]*?\*\/|import\s(?:[\w$\s,{}*]*?\bfrom ?)?(["'])([^"'\\\n]*)\1;?)/gy;
const TOKENS_A_PAUSE = 20_000;

/** What a file asks for. It is lexed and not parsed, so a syntax error hides little. */
export async function requestsIn(path: string, text: string, pause: Pause): Promise<Request[]> {
  if (!/\.(?:vue|svelte)$/.test(path)) return scan(text, !/\.[cm]?ts$/.test(path), pause);
  const scripts: Request[][] = [];
  for (const [, attributes = "", code = ""] of text.matchAll(SCRIPT)) {
    const specifier = /\ssrc\s*=\s*["']([^"']+)/.exec(attributes)?.[1];
    if (specifier) scripts.push([{ specifier, kind: "import" }]);
    scripts.push(await scan(code, /\slang\s*=\s*["']?[jt]sx/.test(attributes), pause));
  }
  return scripts.flat();
}

async function scan(whole: string, jsx: boolean, pause: Pause): Promise<Request[]> {
  const requests: Request[] = [];
  let headLength = 0;
  for (const [statement, , specifier] of whole.matchAll(HEAD)) {
    headLength += statement.length;
    if (specifier !== undefined) requests.push({ specifier, kind: "import" });
  }
  const code = whole.slice(headLength);
  let lastPossible = -1;
  for (const { index } of code.matchAll(POSSIBLE)) lastPossible = index;
  if (lastPossible < 0) return requests;

  // The three tokens before this one, nearest first.
  let [first, second, third] = ["", "", ""];
  let argument: Request | undefined;
  let count = 0;
  let beyond = 0;
  for (const { type, value, end } of tokensOf(code, jsx)) {
    // `require("./a" + name)` names no file.
    if (argument && (value === ")" || value === ",")) requests.push(argument);
    argument = undefined;
    if (type === "StringLiteral" || type === "NoSubstitutionTemplate") {
      const specifier = value.slice(1, -1);
      if (first === "(" && (second === "import" || second === "require") && !isDot(third))
        argument = { specifier, kind: second };
      else if (type === "StringLiteral" && (first === "import" || first === "from") && !isDot(second))
        requests.push({ specifier, kind: "import" });
    }
    third = second;
    second = first;
    first = value;
    // Text that is taken for JSX may yet be read again as code.
    if (end > lastPossible && !type.startsWith("JSX") && ++beyond > 4) break;
    if (++count % TOKENS_A_PAUSE === 0) await pause();
  }
  return requests;
}

const isDot = (token: string) => token === "." || token === "?.";

const BLANK = new Set(["WhiteSpace", "LineTerminatorSequence", "SingleLineComment", "MultiLineComment"]);

/** The lexer takes the `<T>` of a generic function for a tag. When that proves wrong, it starts again there. */
function* tokensOf(code: string, jsx: boolean): Generator<{ type: string; value: string; end: number }> {
  for (let start: number | undefined = 0; start !== undefined; ) {
    let end: number = start;
    let tag: number | undefined;
    start = undefined;
    try {
      const rest = code.slice(end);
      for (const { type, value } of jsx ? jsTokens(rest, { jsx }) : jsTokens(rest)) {
        end += value.length;
        if (type === "JSXPunctuator" && value === "<") tag = end;
        if (type === "JSXInvalid" || (type === "JSXText" && end === code.length)) {
          start = tag ?? end;
          break;
        }
        if (!BLANK.has(type)) yield { type, value, end };
      }
    } catch (error) {
      // One token of many megabytes overflows the stack of a regular expression.
      if (!(error instanceof RangeError)) throw error;
    }
  }
}
