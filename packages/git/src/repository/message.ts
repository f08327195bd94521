import { oneLine, printable } from "@muster/host";

const trailerLine = /^([A-Za-z][\w-]*): (.*)$/;

/** A commit message in which only `trailers` can be read as trailers, whatever the other text holds. */
export function commitMessage(parts: {
  subject: string;
  body?: string;
  trailers: readonly (readonly [key: string, value: string])[];
}): string {
  const keys = new Set(parts.trailers.map(([key]) => key.toLowerCase()));
  const defuse = (line: string) => {
    const key = /^([\w-]+)\s*:/.exec(line)?.[1]?.toLowerCase();
    const mimics = key !== undefined && (keys.size === 0 || keys.has(key));
    // Git reads no trailers below a scissors line or a patch divider.
    return mimics || /^(---(\s|$)|\S+ -+ >8)/.test(line) ? `> ${line}` : line;
  };
  const paragraphs = [
    oneLine(parts.subject) || "Untitled change",
    printable(parts.body ?? "")
      .trim()
      .split("\n")
      .map(defuse)
      .join("\n"),
    parts.trailers.map(([key, value]) => `${key}: ${oneLine(value)}`).join("\n"),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** Stricter than git, whose reading depends on settings: the last paragraph must hold nothing but trailers. */
export function trailerValues(message: string, key: string): string[] {
  const lines = message.trim().split(/\n\n+/).slice(1).at(-1)?.split("\n") ?? [];
  const trailers = lines.map((line) => trailerLine.exec(line));
  if (trailers.includes(null)) return [];
  return trailers.flatMap((match) => (match?.[1] === key && match[2] ? [match[2]] : []));
}
