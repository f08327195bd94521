// Reads a glob. Real folders have names such as `[id]` and `(a|b)`, so each group may also stand for its own text.

export type Part =
  | { kind: "text"; text: string }
  /** One character of a name. */
  | { kind: "one"; of?: RegExp }
  /** Any run of characters: within a name, of whole folders, or across folders. */
  | { kind: "star" | "folders" | "anything" }
  | { kind: "either"; options: Part[][] }
  | { kind: "repeat"; parts: Part[] }
  /** A piece of a name that is not `parts` or, with `atStart`, does not even begin with them. */
  | { kind: "not"; parts: Part[]; atStart: boolean };

const TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\/]){0,200}\]|[?*+@!]\(|\*+(?!\()|./gsu;
const DEEPEST = 16;
const LONGEST_RANGE = 1000;

export const namedClasses: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  ascii: "\\x00-\\x7f",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "\\x21-\\x7e",
  lower: "a-z",
  print: "\\x20-\\x7e",
  punct: "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e",
  space: " \\t\\r\\n\\v\\f",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};

const text = (value: string): Part => ({ kind: "text", text: value });
const either = (...options: Part[][]): Part => ({ kind: "either", options });

function characterClass(token: string): Part[] {
  const [, negated, members = ""] = /^\[([!^]?)(.*)\]$/s.exec(token) ?? [];
  const source = members.replace(
    /\[:(\w+):\]|\\[dsw]|\\?(.)/gsu,
    (all, name?: string, character?: string) => {
      if (name) return namedClasses[name] ?? "";
      return character && all !== "-" ? `\\u{${character.codePointAt(0)?.toString(16)}}` : all;
    },
  );
  try {
    const of = new RegExp(`[${negated ? "^" : ""}${source}]`, "u");
    return [members ? either([{ kind: "one", of }], [text(token)]) : text(token)];
  } catch {
    // `[user-id]` is a name, and no class: its range runs backwards.
    return [text(token)];
  }
}

/** `1..3` or `a..c`, spelled out. */
function range(source: string): Part[][] | undefined {
  const [, from, to] = /^(\d+)\.\.(\d+)$/.exec(source) ?? /^([a-z])\.\.([a-z])$/i.exec(source) ?? [];
  if (!from || !to) return undefined;
  const numeric = /\d/.test(from);
  const ends = [from, to].map((end) => (numeric ? Number(end) : end.charCodeAt(0)));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  if (!(high - low < LONGEST_RANGE)) return undefined;
  const width = from.startsWith("0") ? from.length : 0;
  return Array.from({ length: high - low + 1 }, (_, i) => [
    text(numeric ? String(low + i).padStart(width, "0") : String.fromCharCode(low + i)),
  ]);
}

function single(token: string): Part[] {
  if (token.startsWith("*")) return [{ kind: "star" }, ...(token === "*(" ? [text("(")] : [])];
  if (token.startsWith("?")) return [{ kind: "one" }, ...(token === "?(" ? [text("(")] : [])];
  if (token.length > 1 && token.startsWith("[")) return characterClass(token);
  if (/^\\[\\*?[\]{}()!]/.test(token)) return [text(token.slice(1))];
  return [/^\\\W/.test(token) ? either([text(token.slice(1))], [text(token)]) : text(token)];
}

/** For each token that opens a group, the token that closes it. */
function closings(tokens: readonly string[]): Map<number, number> {
  const found = new Map<number, number>();
  const [braces, parentheses]: [number[], number[]] = [[], []];
  tokens.forEach((token, at) => {
    if (token === "{") braces.push(at);
    else if (/^[?*+@!]?\($/.test(token)) parentheses.push(at);
    const opening = token === "}" ? braces.pop() : token === ")" ? parentheses.pop() : undefined;
    if (opening !== undefined) found.set(opening, at);
  });
  return found;
}

export function parseGlob(glob: string): Part[] {
  const tokens = glob.match(TOKEN) ?? [];
  const closing = closings(tokens);

  function group(open: number, close: number, depth: number): Part[] {
    const opener = tokens[open] ?? "";
    const options: Part[][] = [];
    for (let [start, at] = [open + 1, open + 1]; at <= close; at++) {
      if (at === close || tokens[at] === (opener === "{" ? "," : "|")) {
        options.push(sequence(start, at, depth + 1));
        start = at + 1;
      } else if ((closing.get(at) ?? close) < close) at = closing.get(at) ?? at;
    }
    const source = tokens.slice(open, close + 1).join("");
    const spelled = [text(source)];
    const parts = [either(...options)];
    if (opener === "!(")
      return [either([{ kind: "not", parts, atStart: tokens[close + 1] === "*" }], spelled)];
    if (opener === "+(") return [either([{ kind: "repeat", parts }], spelled)];
    if (opener === "*(")
      return [either([], [{ kind: "repeat", parts }], [{ kind: "star" }, text(source.slice(1))])];
    if (opener === "?(") return [either([], parts, spelled)];
    if (opener === "@(" || options.length > 1) return [either(...options, spelled)];
    if (opener === "(" && tokens[close + 1] === "?") return [either(parts, spelled)];
    const steps = opener === "{" ? range(source.slice(1, -1)) : undefined;
    // A group that offers no choice is part of a name: `(auth)`, `{{project}}`.
    return steps ? [either(...steps, spelled)] : [text(opener), ...options.flat(), text(source.slice(-1))];
  }

  function sequence(start: number, end: number, depth: number): Part[] {
    const parts: Part[] = [];
    const add = (...more: Part[]) => {
      for (const part of more) {
        const last = parts.at(-1);
        if (part.kind === "text" && last?.kind === "text")
          parts[parts.length - 1] = text(last.text + part.text);
        else parts.push(part);
      }
    };
    for (let at = start; at < end; at++) {
      const token = tokens[at] ?? "";
      const close = closing.get(at) ?? end;
      const [before, after] = [at > start ? tokens[at - 1] : "/", at + 1 < end ? tokens[at + 1] : undefined];
      const last = parts.at(-1);
      if (close < end && depth < DEEPEST) {
        for (const part of group(at, close, depth)) add(part);
        at = close;
      } else if (token === "/" && after === "**" && at + 2 === end && !before?.startsWith("*")) {
        add(either([], [text("/"), { kind: "anything" }]));
        at++;
      } else if (token === "**" && before === "/" && after === "/") {
        add({ kind: "folders" });
        at++;
      } else if (token === "**" && before === "/" && (after === undefined || (at === 0 && after === "."))) {
        add({ kind: "anything" });
      } else if (last?.kind === "either" && token === "+" && /[\])}]$/.test(before ?? "")) {
        parts[parts.length - 1] = { kind: "repeat", parts: [last] };
        add(either([], [text("+")]));
      } else if (last?.kind === "either" && token === "?" && before === ")") {
        parts[parts.length - 1] = either([], [last]);
      } else add(...single(token));
    }
    return parts;
  }

  return sequence(0, tokens.length, 0);
}
