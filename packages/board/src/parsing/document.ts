import fs from "node:fs";
import { extname } from "node:path";
import { errorCode, invalid, messageOf } from "@muster/host";
import { parseJson } from "./json-document.ts";
import { limits, megabytes } from "./limits.ts";
import { fencedDocument } from "./pasted-text.ts";
import { decodeText, type ParsedDocument } from "./source-text.ts";

export type { ParsedDocument } from "./source-text.ts";

/** The text of a file that a person saved. `what` names it in errors: "plan", "config". */
export async function readText(path: string, what: string): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    // Streamed, so that a pipe works and an endless one ends.
    for await (const chunk of fs.createReadStream(path, { end: limits.documentBytes })) chunks.push(chunk);
  } catch (error) {
    const cause = errorCode(error) === "ENOENT" ? "it does not exist" : messageOf(error);
    throw invalid(`Cannot read the ${what} ${path}: ${cause}. Check the path.`);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > limits.documentBytes) {
    throw invalid(`The ${what} ${path} is over the limit of ${megabytes(limits.documentBytes)}. Split it.`);
  }
  return decodeText(bytes, path);
}

/**
 * Reads JSON, JSON with comments, or YAML, bare or in a Markdown fence. The fence's language or the file's
 * ending decides which, or else the first character.
 */
export async function readDocument(path: string, what: string): Promise<ParsedDocument> {
  const whole = await readText(path, what);
  const { text, language } = fencedDocument(whole, path) ?? { text: whole, language: extname(path).slice(1) };
  const isJson = /^jsonc?$/i.test(language) || (!/^ya?ml$/i.test(language) && /^\s*([{[]|\/[/*])/.test(text));
  if (isJson) return parseJson(text, path);
  const { parseYaml } = await import("./yaml-document.ts");
  return parseYaml(text, path);
}
