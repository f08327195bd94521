// Some files hold the gate among much else. They are cut into named parts, which are compared one by one.

import { posix } from "node:path";
import { isRecord } from "@muster/board";
import { codeOf, flatten, parse, restOfStatement, splitAt, type Token } from "../syntax.ts";

export type Parts = Map<string, { text: string; line: number }>;

function manifestParts(source: string): Parts {
  const parts: Parts = new Map();
  let manifest: unknown;
  try {
    manifest = JSON.parse(source);
  } catch {
    return parts;
  }
  if (!isRecord(manifest)) return parts;
  const lines = source.split("\n");
  const lineOf = (key: string, from = 1) => {
    const pattern = `${JSON.stringify(key)}:`;
    return lines.findIndex((line, at) => at >= from - 1 && line.includes(pattern)) + 1 || from;
  };
  // A line is looked for only when it is asked for, since there may be thousands of keys.
  const add = (name: string, text: string, line: () => number) =>
    parts.set(name, {
      text,
      get line() {
        return line();
      },
    });
  for (const [key, value] of Object.entries(manifest)) {
    const indent = /^[ \t]*(?=")/m.exec(source.slice(0, 200))?.[0] ?? "";
    const top = () => lines.findIndex((line) => line.startsWith(`${indent}${JSON.stringify(key)}`)) + 1;
    add(key, JSON.stringify(value), () => top() || lineOf(key));
  }
  for (const [name, script] of Object.entries(isRecord(manifest.scripts) ? manifest.scripts : {}))
    add(`scripts.${name}`, String(script), () => lineOf(name, lineOf("scripts")));
  return parts;
}

/** `opens` gives the names of the parts that start at a line, or undefined if the current ones go on. */
function sections(source: string, opens: (line: string) => string[] | undefined): Parts {
  const parts: Parts = new Map();
  let names: string[] = [];
  let continued = false;
  for (const [index, line] of source.split("\n").entries()) {
    const isComment = line.trimStart().startsWith("#");
    if (!continued && !isComment) names = opens(line.slice(0, 1000)) ?? names;
    continued = line.endsWith("\\");
    for (const name of names) {
      const part = parts.get(name) ?? { text: "", line: index + 1 };
      part.text += isComment ? "\n" : `${line}\n`;
      parts.set(name, part);
    }
  }
  return parts;
}

/** A variable is named `$NAME`. */
function makeParts(line: string): string[] | undefined {
  if (/^\s|^$/.test(line)) return undefined;
  const variable = /^(?:export |override )?([\w.-]+)\s*[:?+!]{0,2}=/.exec(line);
  if (variable) return [`$${variable[1]}`];
  if (/^-?include /.test(line)) return ["include"];
  return /^([^:=]+):/.exec(line)?.[1]?.trim().split(/\s+/);
}

export const isMakefile = (path: string): boolean =>
  /(^|\/)(GNUm|M|m)akefile$|\.mk$|(^|\/)[jJ]ustfile$/.test(path);

export const isViteConfiguration = (path: string): boolean => /(^|\/)vite\.config\.[\w.]+$/.test(path);
export const COMPILER_KEYS = /^(compilerOptions|extends|include|exclude|files)$/;

const spanning = (source: string, first: Token, last = first) => ({
  text: source.slice(first.start, last.end),
  line: first.line,
});

/** The `test` blocks, as one part. A plugin's `test: /\.svg$/` is none. */
function viteParts(source: string): Parts {
  const { tokens } = parse(source, "js");
  const blocks = [tokens, ...flatten(tokens).map(({ inner }) => inner)].flatMap((siblings) =>
    siblings.flatMap((key, at) => {
      if (key.text !== "test" || !/^[:=]$/.test(codeOf(siblings[at + 1]))) return [];
      const value = siblings[at + 2];
      if (value?.kind !== "word" && codeOf(value) !== "{") return [];
      return spanning(
        source,
        key,
        splitAt([value ?? key, ...restOfStatement(siblings, at + 3)], ",")[0]?.at(-1),
      );
    }),
  );
  const [first] = blocks;
  return new Map(first && [["test", { line: first.line, text: blocks.map(({ text }) => text).join("\n") }]]);
}

/** The top-level keys of a JSON file, if it holds options for TypeScript. It may have comments. */
function compilerParts(source: string): Parts {
  const parts: Parts = new Map();
  if (!source.includes('"compilerOptions"')) return parts;
  for (const [key, ...rest] of splitAt(parse(source, "js").tokens.at(-1)?.inner ?? [], ","))
    if (key) parts.set(key.text, spanning(source, key, rest.at(-1)));
  return parts.has("compilerOptions") ? parts : new Map();
}

export function partsOf(path: string, source = ""): Parts {
  const name = posix.basename(path);
  if (name === "package.json") return manifestParts(source);
  if (isMakefile(path)) return sections(source, makeParts);
  if (isViteConfiguration(path)) return viteParts(source);
  if (/\.jsonc?$/.test(name)) return compilerParts(source);
  if (name === ".npmrc")
    return sections(source.replace(/[ \t]?=[ \t]?/g, "="), (line) => [line.replace(/=.*/, "").trim()]);
  if (name === "pom.xml") {
    return sections(source, (line) =>
      /<\/plugin>|<\/(skipTests|maven\.test\.\w+)>/.test(line)
        ? line.includes("</plugin>")
          ? []
          : ["skipTests"]
        : (/<artifactId>([\w-]+-plugin)</.exec(line)?.slice(1) ??
          (/<\/properties>/.test(line) ? [] : undefined)),
    );
  }
  // Gradle's blocks and Python's definitions start at the margin.
  if (/\.(gradle|kts|py)$/.test(name))
    return sections(source, (line) =>
      /^[\w@]/.test(line) ? [line.replace(/[{=].*|:$/, "").trim()] : undefined,
    );
  return sections(source, (line) => /^\[+([^\]]+)\]+\s*(?:#|$)/.exec(line)?.slice(1));
}
