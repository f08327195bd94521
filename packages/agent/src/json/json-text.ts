import { invalid } from "@muster/host";

type Shape = Record<string, unknown>;

const isObject = (value: unknown): value is Shape =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const choicesOf = (shape: unknown): Shape[] => {
  if (!isObject(shape)) return [];
  const choices = shape.anyOf ?? shape.oneOf;
  return Array.isArray(choices) ? choices.flatMap(choicesOf) : [shape];
};

const ofType = (shape: unknown, type: string) => choicesOf(shape).find((choice) => choice.type === type);

/** No glob or shell test starts like this: `[ "$a" ]` has a space after its bracket. */
const MEANT_AS_LIST = /^\s*\[(\n\s*)?["'{]/;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function decoded(text: string, shape: unknown, name: string): unknown {
  const list = ofType(shape, "array");
  const takesObject = ofType(shape, "object") ?? ofType(list?.items, "object");
  if (!list && !takesObject) return text;
  const value = parsed(text);
  if (isObject(value) && takesObject) return value;
  // As one of several texts, `[12]` is a glob and `[ 1 ]` a command.
  const fits = (item: unknown) => typeof item === "string" || !ofType(list?.items, "string");
  if (list && Array.isArray(value) && value.every(fits)) return value;
  if (list && MEANT_AS_LIST.test(text))
    throw invalid(`${name} is text that looks like a list, but cannot be read as one. Send a real list.`);
  return text;
}

/** Models often send a list or an object as JSON text. Reads such text wherever `shape`, a JSON Schema, wants one. */
export function readJsonText(given: unknown, shape: unknown, name = "The input"): unknown {
  const value = typeof given === "string" ? decoded(given, shape, name) : given;
  const items = ofType(shape, "array")?.items;
  if (Array.isArray(value)) return value.map((item) => readJsonText(item, items, name));
  const { properties } = ofType(shape, "object") ?? ofType(items, "object") ?? {};
  if (!isObject(value) || !isObject(properties)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, readJsonText(item, properties[key], `\`${key}\``)]),
  );
}
