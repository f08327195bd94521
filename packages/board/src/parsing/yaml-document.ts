import { messageOf } from "@muster/host";
import { type Document, isMap, isNode, isPair, isScalar, isSeq, parseDocument, visit } from "yaml";
import { limits } from "./limits.ts";
import { lookalikeIn, ODD_SPACES, plainSpaces } from "./pasted-text.ts";
import {
  faultAt,
  type ParsedDocument,
  positionAt,
  refuseMergeMarkers,
  type ValuePath,
} from "./source-text.ts";

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

function offsetOf(document: Document, path: ValuePath): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return offset;
}

const SPACE = `[ ${ODD_SPACES}]`;
const oddSpace = new RegExp(`[${ODD_SPACES}]`);
/** A line up to its value, or the spaces that end it. */
const layout = new RegExp(
  `^(?:${SPACE}|-(?=${SPACE}))*(?:[\\w$]+${SPACE}*:${SPACE}*)?|(?<!${SPACE})${SPACE}+$`,
  "gm",
);

/** Makes plain the odd spaces that lay the file out. Those within a text stay. */
function withPlainLayout(text: string): string {
  if (!oddSpace.test(text)) return text;
  const literal = new Uint8Array(text.length);
  visit(parseDocument(text), {
    Scalar(_key, { type, range }) {
      if (type !== "PLAIN" && range) literal.fill(1, text.indexOf("\n", range[0]) + 1 || range[1], range[1]);
    },
  });
  return text.replace(layout, (found, offset: number) => (literal[offset] ? found : plainSpaces(found)));
}

/** Keys whose text is read by people and models, where curly quotes do no harm. */
const PROSE = new Set(["subject", "title", "description", "goal", "constraints"]);

/** Plain text that was meant as syntax: a quoted value, or a key with its colon. */
function seemsSyntax(value: string, isKey: boolean, under: unknown): boolean {
  if (isKey || under === undefined) return lookalikeIn(value) !== undefined;
  if (PROSE.has(String(under))) return false;
  return /^[“„‘].*[”“’]$|^[–—•−]\s|^\w+：/s.test(value);
}

export function parseYaml(source: string, file: string): ParsedDocument {
  const text = withPlainLayout(source.replace(/\r\n?/g, "\n"));
  const fault = (offset: number | undefined, cause: string) =>
    faultAt(file, positionAt(text, offset ?? 0), cause);
  const document = parseDocument(text, { merge: true, prettyErrors: false });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    refuseMergeMarkers(text, file);
    const [key] = text.slice(error.pos[0]).split(/[:\n]/, 1);
    const line = text.split("\n")[positionAt(text, error.pos[0]).line - 1] ?? "";
    const remedy = `${lookalikeIn(line) ?? "Correct it."} Text with : # * or ! in it needs quotes.`;
    throw fault(
      error.pos[0],
      error.code === "DUPLICATE_KEY"
        ? `duplicate key "${key}". Keep one of the two.`
        : `not valid YAML (${error.message}). ${remedy}`,
    );
  }
  // Valid YAML that silently means something other than it seems to.
  visit(document, {
    Scalar(key, node, above) {
      if (node.type === "PLAIN" && typeof node.value === "string") {
        const value = node.value.trim();
        if (seemsSyntax(value, key === "key", above.findLast(isPair)?.key))
          throw fault(startOf(node), `YAML takes this for plain text. ${lookalikeIn(value)}`);
        node.value = value;
      }
      if (node.tag === "!") throw fault(startOf(node), 'YAML drops a leading "!". Put the text in quotes.');
      if (node.value === null && /^\d/.test(node.comment ?? "")) {
        throw fault(startOf(node), `YAML takes "#${node.comment}" for a comment. Put it in quotes.`);
      }
    },
    Collection(_key, node, above) {
      if (above.filter(isNode).length < limits.valueNesting) return;
      throw fault(startOf(node), `values are nested more than ${limits.valueNesting} deep. Flatten them.`);
    },
  });
  try {
    const value: unknown = document.toJS({ maxAliasCount: limits.tasks });
    return { value, locate: (path) => positionAt(text, offsetOf(document, path)) };
  } catch (cause) {
    throw faultAt(
      file,
      undefined,
      `not valid YAML (${messageOf(cause)}). Text that starts with * needs quotes.`,
    );
  }
}
