import { messageOf } from "@muster/host";
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";
import { limits } from "./limits.ts";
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

export function parseYaml(source: string, file: string): ParsedDocument {
  const text = source.replace(/\r\n?/g, "\n");
  const fault = (offset: number | undefined, cause: string) =>
    faultAt(file, positionAt(text, offset ?? 0), cause);
  const document = parseDocument(text, { merge: true, prettyErrors: false });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    refuseMergeMarkers(text, file);
    const [key] = text.slice(error.pos[0]).split(/[:\n]/, 1);
    throw fault(
      error.pos[0],
      error.code === "DUPLICATE_KEY"
        ? `duplicate key "${key}". Keep one of the two.`
        : `not valid YAML (${error.message}). Correct it; text with : # * or ! in it needs quotes.`,
    );
  }
  // Valid YAML that silently means something other than it seems to.
  visit(document, {
    Scalar(_key, node) {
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
