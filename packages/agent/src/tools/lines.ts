import { decodeName } from "@muster/host";

const NEWLINE = 10;
const EMPTY = Buffer.alloc(0);
/** The most text that one result holds. A result stays in the context, and is paid for, on every later turn. */
export const RESULT_CHARACTERS = 40_000;

/** The lines of a stream without their endings. Memory stays bounded: a line is cut after `maxBytes`. */
export async function* boundedLines(stream: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string> {
  let line: Buffer = EMPTY;
  let skipping = false;
  for await (const chunk of stream) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      if (!skipping) {
        const piece = chunk.subarray(start, end);
        line = line.length === 0 ? piece : Buffer.concat([line, piece]);
        skipping = line.length > maxBytes;
        if (skipping)
          yield `${new TextDecoder().decode(line.subarray(0, maxBytes), { stream: true })}… [line cut]`;
        else if (newline >= 0) yield decodeName(line).replace(/\r$/, "");
      }
      if (newline >= 0) [line, skipping] = [EMPTY, false];
      start = end + 1;
    }
  }
  if (!skipping && line.length > 0) yield decodeName(line);
}

/** As many lines as fit in a result, up to `limit`, and whether there were more. */
export async function takeLines(
  source: AsyncIterable<string> | Iterable<string>,
  limit: number,
): Promise<{ lines: string[]; more: boolean }> {
  const lines: string[] = [];
  let size = 0;
  for await (const line of source) {
    size += line.length + 1;
    if (lines.length === limit || size > RESULT_CHARACTERS) return { lines, more: true };
    lines.push(line);
  }
  return { lines, more: false };
}
