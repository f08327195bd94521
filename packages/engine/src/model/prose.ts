// Builds the texts that models and people read.
import { clip } from "@muster/host";

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

export const section = (title: string, body: string | undefined | false): string =>
  body ? `## ${title}\n${body}` : "";

export const paragraphs = (...parts: (string | undefined | false)[]): string =>
  parts.filter(Boolean).join("\n\n");

export function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

/** A block that no line of `text` can end, so that none can pass for what surrounds it. */
export function fenced(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const formatCost = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;

export const conflictReason = (files: readonly string[]): string =>
  `it conflicts with work that landed meanwhile, in ${clip(files.join(", "), 500)}`;
