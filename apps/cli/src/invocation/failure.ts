import { explainSystemError, MusterError, Paused, printable } from "@muster/host";
import { CommanderError } from "commander";
import { Interrupted } from "../terminal/signals.ts";

/** The one place where an error becomes a message and an exit code. */
export function reportFailure(thrown: unknown): void {
  if (thrown instanceof CommanderError) {
    // Commander has already printed the message or the help.
    process.exitCode = thrown.exitCode === 0 ? 0 : 2;
    return;
  }
  if (thrown instanceof Interrupted || (thrown instanceof Error && thrown.cause instanceof Interrupted)) {
    process.exitCode = 130;
    return;
  }
  if (thrown instanceof Paused) {
    process.stderr.write(`paused (${thrown.reason}): ${printable(thrown.message)}\n`);
    process.exitCode = 3;
    return;
  }
  const error = explainSystemError(thrown);
  const expected = error instanceof MusterError;
  const message = expected
    ? error.message
    : `Muster met a fault that it did not expect. Please report this:\n${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`error: ${printable(message)}\n`);
  process.exitCode = expected && error.kind === "invalid" ? 2 : 1;
}
