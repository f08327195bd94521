/** The parser's own. Many other TS1xxx, such as 1192 and 1484, come from the checker and hide nothing. */
const TYPESCRIPT =
  /^error TS(?:100[235]|101[012]|1068|1109|1110|112[4-9]|113[0-24-9]|114[04-6]|116[01]|1179|118[015]|119[89]|1351|138[129]|1390|143[4-9]|144[0-3]|1472|2657|1700[28]|1701[45]):/;
/** ESLint, Biome, ruff, mypy, go build, Prettier and bash. */
const SAID_OUTRIGHT =
  /^(?:\w+(?::| -) )?(?:Parsing error|SyntaxError|syntax error)|^(?:parse|invalid-syntax|E999)\b[: ]|\[syntax\]$/;

const BY_LANGUAGE: readonly [file: RegExp, message: RegExp][] = [
  [/\.go$/, /^(?:expected .*, found |missing ',' |illegal character|\w+(?: \w+){0,2} not terminated)/],
  // Type errors have a code, as in error[E0308].
  [
    /\.rs$/,
    /^error: (?:expected (?:one of|expression|item|identifier|pattern|type, found|`)|unexpected (?:closing|token)|mismatched closing|this file contains an unclosed|unknown start of token)|^error\[E07(?:58|6[2-6])\]/,
  ],
  [
    /\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|mm?)$/,
    /^error: (?:expected (?!['‘][\w ]+['’] but)|missing terminating|unterminated|stray )/,
  ],
  [
    /\.java$/,
    /^(?:error: )?(?:[^:]{1,60} expected$|illegal start of|reached end of file|unclosed |not a statement)/,
  ],
  [
    /\.pyi?$/,
    /^error: (?:"[([{]" was not closed|Expected (?:expression|indented block|":")$|Unexpected indentation)/,
  ],
];

/** Whether the message says that the file cannot be parsed. */
export function isSyntaxError(path: string, message: string): boolean {
  if (TYPESCRIPT.test(message) || SAID_OUTRIGHT.test(message)) return true;
  return BY_LANGUAGE.some(([file, said]) => file.test(path) && said.test(message));
}
