import { asId, isId } from "@muster/board";
import { invalid } from "@muster/host";

/** `3` or `#3`. */
export function parseId(text: string): number {
  const id = asId(text);
  if (isId(id)) return id;
  throw invalid(`${JSON.stringify(text)} is not a task id. Give a whole number from 1, such as 3 or '#3'.`);
}

/** `1,2`, `1, 2` or `#1 #2`. As an option's parser, it gathers repeated uses. */
export function parseIds(text: string, earlier: number[] = []): number[] {
  const ids = text.split(/[\s,，、]+/).filter(Boolean);
  return [...new Set([...earlier, ...ids.map(parseId)])];
}
