import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isRecord } from "./lenient.ts";
import { limits } from "./limits.ts";
import { lookalikeIn, ODD_SPACES } from "./pasted-text.ts";
import {
  faultAt,
  type ParsedDocument,
  positionAt,
  refuseMergeMarkers,
  type ValuePath,
} from "./source-text.ts";

const QUOTE = 34;
const SPACE = 32;
const tooDeep = `values are nested more than ${limits.valueNesting} deep. Flatten them.`;

/** The number of keys at all levels, or NaN when there are too many levels. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= limits.valueNesting) return Number.NaN;
  let count = 0;
  if (isRecord(value)) for (const key in value) count += 1 + countKeys(value[key], depth + 1);
  else if (Array.isArray(value)) for (const item of value) count += countKeys(item, depth + 1);
  return count;
}

/** At least the number of keys: the colons that follow a quote or white space. */
function countKeyColons(text: string): number {
  let count = 0;
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1)) {
    const before = text.charCodeAt(at - 1);
    if (before === QUOTE || before <= SPACE) count++;
  }
  return count;
}

/** JSON.parse hides a repeated key, so its result stands only if it kept all that look like keys. */
function parseClean(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return countKeys(value, 0) === countKeyColons(text) ? value : undefined;
  } catch {
    return undefined;
  }
}

const stringOrOddSpace = new RegExp(`"[^"\\\\\\n]*(?:\\\\.[^"\\\\\\n]*)*"|[${ODD_SPACES}]`, "g");

function treeOf(source: string, file: string): Node {
  const text = source.replace(stringOrOddSpace, (found) => (found.length === 1 ? " " : found));
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? faultAt(file, undefined, tooDeep) : error;
  }
  const [error] = errors;
  if (tree && !error) return tree;
  refuseMergeMarkers(text, file);
  if (!error || !text.trim()) throw faultAt(file, { line: 1, column: 1 }, "the file is empty.");
  const cause = printParseErrorCode(error.error).replace(/(?<=[a-z])[A-Z]/g, " $&");
  const token = text.slice(error.offset, error.offset + error.length);
  const remedy = token.startsWith("```")
    ? "Remove the Markdown fence."
    : (lookalikeIn(token) ?? "Correct it.");
  throw faultAt(file, positionAt(text, error.offset), `not valid JSON (${cause.toLowerCase()}). ${remedy}`);
}

function parseLeniently(text: string, file: string): unknown {
  const convert = (node: Node, depth: number): unknown => {
    if (!node.children) return node.value;
    if (depth >= limits.valueNesting) throw faultAt(file, positionAt(text, node.offset), tooDeep);
    if (node.type === "array") return node.children.map((item) => convert(item, depth + 1));
    const entries = new Map<string, unknown>();
    for (const property of node.children) {
      const [key, value] = property.children ?? [];
      const name = String(key?.value);
      if (entries.has(name)) {
        const cause = `duplicate key ${JSON.stringify(name)}. Keep one of the two.`;
        throw faultAt(file, positionAt(text, property.offset), cause);
      }
      entries.set(name, value && convert(value, depth + 1));
    }
    return Object.fromEntries(entries);
  };
  return convert(treeOf(text, file), 0);
}

/** JSON, with comments and trailing commas allowed and duplicate keys refused. */
export function parseJson(text: string, file: string): ParsedDocument {
  let tree: Node | undefined;
  const locate = (path: ValuePath) => {
    tree ??= treeOf(text, file);
    let node = tree;
    for (const step of path) {
      const inner = findNodeAtLocation(node, [step]);
      if (!inner) break;
      node = inner;
    }
    return positionAt(text, node.parent?.type === "property" ? node.parent.offset : node.offset);
  };
  return { value: parseClean(text) ?? parseLeniently(text, file), locate };
}
