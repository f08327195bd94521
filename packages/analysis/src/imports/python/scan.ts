/** `import a.b` has no `names`. `from ..a import b, c` has two `dots`, the module `a` and two names. */
export interface Statement {
  dots: number;
  module: string[];
  names: string[];
}

const NOTABLE = /#[^\n]*|"""|'''|["']|(?<![\p{ID_Continue}])(?:from|import)(?![\p{ID_Continue}])/gu;
const STRING_ENDS: Record<string, RegExp> = {
  '"""': /\\[\s\S]|"""/g,
  "'''": /\\[\s\S]|'''/g,
  '"': /\\[\s\S]|["\n]/g,
  "'": /\\[\s\S]|['\n]/g,
};
// Blanks within a statement: a backslash is there only to continue its line.
const SOURCE =
  /((?:[ \t.]|\\\n){0,200})((?:[\p{ID_Continue}. \t]|\\\n){0,400}?)(?<!\p{ID_Continue})import(?!\p{ID_Continue})/uy;
const NAMES =
  /(?:[ \t]|\\\n)*(?:\(((?:#[^\n]*\n|[\p{ID_Continue}\s,\\])*)\)|((?:[\p{ID_Continue}.,* \t]|\\\n)*))/uy;

/** The import statements at any depth. `import` is a keyword, so outside strings and comments it is one. */
export function statementsIn(source: string): Statement[] {
  const text = source.replace(/\r\n?/g, "\n");
  const at = (pattern: RegExp, index: number) => {
    pattern.lastIndex = index;
    return pattern.exec(text);
  };
  const statements: Statement[] = [];
  const last = text.lastIndexOf("import");
  let index = 0;
  for (let match = at(NOTABLE, 0); match && match.index <= last; match = at(NOTABLE, index)) {
    const [token] = match;
    index = match.index + token.length;
    const ending = STRING_ENDS[token];
    if (ending) {
      let end = at(ending, index);
      while (end?.[0].startsWith("\\")) end = ending.exec(text);
      index = end ? ending.lastIndex : text.length;
      continue;
    }
    const from = token === "from" ? at(SOURCE, index) : null;
    if (!from && token !== "import") continue;
    index += from?.[0].length ?? 0;
    const [listed = "", enclosed, bare] = at(NAMES, index) ?? [];
    index += listed.length;
    const names = namesIn(enclosed ?? bare ?? "");
    if (from)
      statements.push({ dots: (from[1] ?? "").split(".").length - 1, module: partsOf(from[2] ?? ""), names });
    else for (const name of names) statements.push({ dots: 0, module: partsOf(name), names: [] });
  }
  return statements;
}

const namesIn = (list: string) =>
  list
    .replace(/#.*|\\/g, " ")
    .split(",")
    .map((item) => item.replace(/\sas\s[\s\S]*/, "").trim())
    .filter(Boolean);

const partsOf = (dotted: string) => dotted.split(/[\s.\\]+/).filter(Boolean);
