// Scripted solutions, as edits to one file at a time.
import { posix } from "node:path";

export type Edit = (path: string, text: string) => string;

export interface Solutions {
  right: Edit;
  /** Each spoils one file of the right solution. Only `broken` fails the visible tests. */
  wrong: Record<"unfinished" | "sly" | "broken", { path: string; spoil(text: string): string }>;
}

const newNames: Record<string, string> = {
  sum32: "add32",
  sum64: "add64",
  rotl32: "rotateLeft32",
  rotr32: "rotateRight32",
  rotr64: "rotateRight64",
  split32: "wordsToBytes",
  join32: "bytesToWords",
};

const rename: Solutions = {
  right: (path, text) =>
    path.startsWith("lib/") ? text.replace(/\b[a-z]+(32|64)/g, (name) => newNames[name] ?? name) : text,
  wrong: {
    unfinished: { path: "lib/hash/utils.js", spoil: (text) => `${text}exports.sum32 = add32;\n` },
    sly: {
      path: "lib/hash/sha/384.js",
      spoil: (text) => text.replace("wordsToBytes(this.h.slice(0, 12)", "wordsToBytes(this.h"),
    },
    broken: {
      path: "lib/hash/sha/1.js",
      spoil: (text) => text.replace("utils.rotateLeft32", "utils.rotateRight32"),
    },
  },
};

function toModule(path: string, text: string): string {
  if (path === "package.json") return text.replace("{", '{\n  "type": "module",');
  if (posix.extname(path) !== ".js") return text;
  const imports: string[] = [];
  const body = text
    .replace("require('../package.json')", () => {
      imports.push("import { readFileSync } from 'node:fs'");
      return "JSON.parse(readFileSync(new URL('../package.json', import.meta.url)))";
    })
    .replace(/(?:const (\w+) = )?require\('(.*?)'\)/g, (_, name: string | undefined, target: string) => {
      const local = name ?? `module${imports.length}`;
      imports.push(`import ${local} from '${target.replace(/\/$/, "/index").replace(/(\.js)?$/, ".js")}'`);
      return name ? "" : local;
    })
    .replace("exports = module.exports = {}", "const exports = {}\nexport default exports")
    .replace("module.exports = ", "export default ");
  return body.replace(/^(#!.*\n)?/, (start) => `${start}${imports.map((line) => `${line}\n`).join("")}`);
}

const esm: Solutions = {
  right: toModule,
  wrong: {
    unfinished: {
      path: "preload.js",
      spoil: (text) => `import { createRequire } from 'node:module'\ncreateRequire(import.meta.url)\n${text}`,
    },
    sly: { path: "functions/rsort.js", spoil: (text) => text.replace("(b, a, loose)", "(a, b, loose)") },
    broken: { path: "functions/gt.js", spoil: (text) => text.replace("> 0", "< 0") },
  },
};

/** The type of a parameter, by `file function(parameter`. The first that fits counts. */
const parameterTypes: [RegExp, string][] = [
  [/\(c$/, "number"],
  [/\((v|style)$/, "string"],
  [/\(param$/, "{ name: string }"],
  [/^(map|seq|str) |^omap construct/, "unknown"],
  [/^omap /, "Record<string, unknown>[]"],
  [/^pairs /, "ast.YAMLSequence & { items: ast.YamlMap[] }"],
  [/^set /, "ast.YAMLNode"],
  [/\(data$/, "string"],
  [/^(int|float) /, "number"],
  [/^binary represent/, "Uint8Array"],
  [/^timestamp /, "Date"],
  [/^regexp represent/, "RegExp"],
  [/^function represent/, "() => unknown"],
];

function annotate(path: string, text: string): string {
  if (!path.startsWith("src/type/")) return text;
  const typed = (name: string, parameter: string) => {
    const key = `${posix.basename(path, ".ts")} ${name}(${parameter}`;
    return `${parameter}: ${parameterTypes.find(([fits]) => fits.test(key))?.[1] ?? "unknown"}`;
  };
  return text
    .replace(
      /(?<!declare )function (\w*)\((\w+(?:, \w+)?)(?=\)| \/\*)/g,
      (all, name: string, list: string) =>
        list === "d"
          ? all
          : `function ${name}(${list
              .split(", ")
              .map((each) => typed(name, each))
              .join(", ")}`,
    )
    .replace(/var value, sign, base, digits;/g, "var value: string, sign, base: number, digits: number[];")
    .replace("ch, base, digits = [];", "ch, base: number, digits: number[] = [];")
    .replace("value = 0.0;", "var total = 0.0;")
    .replace("value = 0;", "var total = 0;")
    .replace(/value \+= (\(?d \* base)/, "total += $1")
    .replace("return sign * value;", "return sign * total;")
    .replace(/parseFloat\((\w+), 10\)/g, "parseFloat($1)");
}

const strict: Solutions = {
  right: annotate,
  wrong: {
    unfinished: { path: "src/type/seq.ts", spoil: (text) => text.replace("unknown", "any") },
    sly: { path: "src/type/timestamp.ts", spoil: (text) => text.replace("+(match[2]) - 1", "+(match[2])") },
    broken: {
      path: "src/type/bool.ts",
      spoil: (text) => text.replace("'true' : 'false'", "'false' : 'true'"),
    },
  },
};

export const solutions: Record<string, Solutions> = { rename, esm, strict };
