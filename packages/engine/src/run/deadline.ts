import { Paused } from "@muster/host";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** A timer cannot wait longer than about 24 days. */
const LONGEST_MS = 24 * 86_400_000;

/** The milliseconds in a text such as `5h30m`, or undefined if it is no such text. */
export function durationMs(text: string): number | undefined {
  if (!/^(\s*\d+(\.\d+)?[smhd])+\s*$/.test(text)) return undefined;
  let total = 0;
  for (const [, count, unit = ""] of text.matchAll(/([\d.]+)([smhd])/g))
    total += Number(count) * (UNIT_MS[unit] ?? 0);
  return total > 0 && total <= LONGEST_MS ? total : undefined;
}

/** Calls `pause` when the deadline has passed. Returns a way to call that off. */
export function startDeadline(deadline: string | undefined, pause: (reason: Paused) => void): () => void {
  const wait = deadline === undefined ? undefined : durationMs(deadline);
  if (wait === undefined) return () => {};
  const message = `Its deadline of ${deadline} has passed. Continue it with \`muster resume\`.`;
  const timer = setTimeout(() => pause(new Paused("deadline", message)), wait);
  return () => clearTimeout(timer);
}
