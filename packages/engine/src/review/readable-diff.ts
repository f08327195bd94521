import type { Repository } from "@muster/git";

const UNREADABLE = /[\0\ufffd]/g;

/** A diff from which neither a stray NUL nor a `-diff` attribute hides a line. `whole` is false if a file is truly binary. */
export async function readableDiff(
  repo: Repository,
  { from, to }: { from: string; to: string },
  options: { maxBytes: number; paths?: string[] },
): Promise<{ text: string; whole: boolean; cut: boolean }> {
  const raw = await repo.diff(from, to, { ...options, asText: true });
  let whole = true;
  const files = raw.split(/(?<=\n)(?=diff --git )/).map((file) => {
    const unreadable = file.match(UNREADABLE)?.length ?? 0;
    if (unreadable < 20 || unreadable < file.length / 20) return file.replaceAll("\0", "\\0");
    whole = false;
    return `${file.slice(0, file.indexOf("\n"))}\n[It is binary, and is not shown.]\n`;
  });
  return { text: files.join(""), whole, cut: /\[diff cut at \d+ bytes\]\n$/.test(raw.slice(-60)) };
}
