import { posix } from "node:path";
import type { TaskOutput } from "@muster/board";
import { clip, readRawBytes } from "@muster/host";

type Quote = NonNullable<TaskOutput["evidence"]>[number];

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** What is wrong with a quote, given its file's text. Spacing may differ; the words and the line may not. */
export function faultOfQuote(quote: Quote, content: string | undefined): string | undefined {
  const place = `${quote.file}:${quote.line}`;
  if (content === undefined) return `The evidence names ${quote.file}, which is not a file of this project.`;
  const wanted = squeeze(quote.text);
  if (wanted === "") return `The evidence at ${place} quotes nothing.`;
  const lines = content.split("\n");
  const span = quote.text.trim().split("\n").length;
  const holds = (i: number) => i >= 0 && squeeze(lines.slice(i, i + span).join(" ")).includes(wanted);
  if (holds(quote.line - 1)) return undefined;
  const actual = lines.findIndex((_, i) => holds(i));
  if (actual >= 0) return `The evidence at ${place} has the wrong line: that text is at line ${actual + 1}.`;
  const there = lines[quote.line - 1];
  const truth =
    there === undefined ? "the file has no such line" : `that line reads ${JSON.stringify(clip(there, 200))}`;
  return `The evidence at ${place} quotes ${JSON.stringify(clip(quote.text, 200))}, which is not in the file; ${truth}.`;
}

export async function faultsOfEvidence(
  output: TaskOutput,
  read: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const faults: string[] = [];
  for (const quote of output.evidence ?? []) {
    const path = posix.normalize(quote.file);
    // A name may have been shown with `\xE9`, or be typed with its accents in the other form.
    const spellings = new Set([path, readRawBytes(path), path.normalize("NFD"), path.normalize("NFC")]);
    let content: string | undefined;
    if (!/^(\/|\.\.(\/|$))|\0/.test(path)) for (const name of spellings) content ??= await read(name);
    const fault = faultOfQuote(quote, content);
    if (fault) faults.push(fault);
  }
  return faults;
}
