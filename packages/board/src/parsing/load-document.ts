import { invalid } from "@muster/host";
import { z } from "zod";
import { readDocument } from "./document.ts";
import { isRecord } from "./lenient.ts";
import { lookalikeIn, ODD_SPACES } from "./pasted-text.ts";
import { describeLocation, describePath, type ValuePath } from "./source-text.ts";
import { didYouMean } from "./spelling.ts";

const MOST_FAULTS = 10;

interface Fault {
  path: ValuePath;
  cause: string;
}

/** Keys that the schema would refuse or drop. Its JSON Schema form tells which keys belong at each place. */
function* unknownKeys(value: unknown, shape: unknown, path: ValuePath): Generator<Fault> {
  if (!isRecord(shape)) return;
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* unknownKeys(item, shape.items, [...path, index]);
    return;
  }
  const { properties, additionalProperties: others } = isRecord(shape.items) ? shape.items : shape;
  if (!isRecord(value) || !isRecord(properties)) return;
  for (const [key, item] of Object.entries(value)) {
    if (Object.hasOwn(properties, key)) yield* unknownKeys(item, properties[key], [...path, key]);
    else if (!others) {
      const known = Object.keys(properties);
      const meant = didYouMean(key, known);
      const hint = meant ? `Did you mean "${meant}"?` : `The keys here are ${known.join(", ")}.`;
      yield { path: [...path, key], cause: `unknown key ${JSON.stringify(key)}. ${hint}` };
    }
  }
}

const COMMAND_KEYS = new Set(["run", "accept", "verify", "setup"]);
/** Before any quote, where it can hardly be meant. */
const gluedWords = new RegExp(`^[^"'\\n]*?([${ODD_SPACES}])`);

/** A shell does not split words at a no-break space, and its "not found" would not show why. */
function* gluedCommands(value: unknown, path: ValuePath): Generator<Fault> {
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) yield* gluedCommands(item, [...path, index]);
  else if (isRecord(value))
    for (const [key, item] of Object.entries(value)) yield* gluedCommands(item, [...path, key]);
  else if (
    typeof value === "string" &&
    COMMAND_KEYS.has(String(path.findLast((step) => typeof step === "string")))
  ) {
    const space = gluedWords.exec(value)?.[1];
    if (space)
      yield { path, cause: `${describePath(path)}: ${lookalikeIn(space)} If it is meant, quote it.` };
  }
}

function faultOf(issue: z.core.$ZodIssue): Fault {
  const path = issue.path.filter((step) => typeof step !== "symbol");
  const name = describePath(path) || "the file";
  if (path.length === 0 && issue.input === null) return { path, cause: "the file is empty." };
  const missing = issue.code === "invalid_type" && issue.input === undefined;
  const cause = issue.message.replace(/^Invalid input: /, "").replace(/\.$/, "");
  return { path, cause: missing ? `${name} is missing.` : `${name}: ${cause}.` };
}

/** Reads a file and checks it against a schema. A key that the schema does not know is an error. */
export async function loadDocument<T>(path: string, what: string, schema: z.ZodType<T>): Promise<T> {
  const { value, locate } = await readDocument(path, what);
  // Editors add this key to find a schema.
  if (isRecord(value)) delete value.$schema;
  const faults = [...unknownKeys(value, z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), [])];
  const result = schema.safeParse(value, { reportInput: true });
  const namedKeys = faults.length > 0;
  for (const fault of gluedCommands(value, [])) faults.push(fault);
  if (result.success && faults.length === 0) return result.data;

  for (const issue of result.error?.issues ?? []) {
    if (!namedKeys || issue.code !== "unrecognized_keys") faults.push(faultOf(issue));
  }
  const lines = faults
    .slice(0, MOST_FAULTS)
    .map((f) => `${describeLocation(path, locate(f.path))}: ${f.cause}`);
  if (faults.length > MOST_FAULTS) lines.push(`and ${faults.length - MOST_FAULTS} more.`);
  throw invalid(`The ${what} is not valid. Correct this and try again:\n  ${lines.join("\n  ")}`);
}
