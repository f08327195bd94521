import { type CommandNote, clip, oneLine } from "@muster/host";

const LONGEST_SILENCE_MS = 300_000;

function elapsed(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** ``verify `npm test` has run for 12 s: 55 failing``, on one safe line. */
export const formatLongCheck = ({ label, elapsedMs, lastLine }: CommandNote): string =>
  oneLine(
    `${label} has run for ${elapsed(elapsedMs)}${lastLine ? `: ${clip(lastLine, 200)}` : ", with no output"}`,
  );

/** Makes a filter that passes a check when it is first seen, whenever its time has tripled, and every 5 minutes. */
export function sparingly(): (checks: readonly CommandNote[]) => CommandNote[] {
  let dueAt = new Map<string, number>();
  return (checks) => {
    const due = checks.filter(({ id, elapsedMs }) => elapsedMs >= (dueAt.get(id) ?? 0));
    dueAt = new Map(checks.map(({ id }) => [id, dueAt.get(id) ?? 0]));
    for (const { id, elapsedMs } of due)
      dueAt.set(id, elapsedMs + Math.min(2 * elapsedMs, LONGEST_SILENCE_MS));
    return due;
  };
}
