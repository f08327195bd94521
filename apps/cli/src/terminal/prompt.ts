import { createInterface } from "node:readline/promises";
import { printable } from "@muster/host";
import { dropTypedKeys } from "./keyboard.ts";

export const canAsk = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** Asks a yes-or-no question on the terminal. Anything but yes is no, and nothing typed earlier counts. */
export async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  dropTypedKeys();
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  try {
    const answer = await Promise.race([
      terminal.question(`${printable(question)} [y/N] `, { signal }),
      closed,
    ]);
    return isYes(answer);
  } finally {
    terminal.close();
  }
}

export const isYes = (answer: string | undefined): boolean => /^y(es)?$/i.test(answer?.trim() ?? "");
