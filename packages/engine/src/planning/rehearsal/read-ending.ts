import { clipStart, describeExit } from "@muster/host";
import type { Trial } from "../../store/rehearsals.ts";
import type { ShellResult } from "../../workspace/shell.ts";

// The shell that runs a command goes by the name "muster".
const NOT_FOUND = /^(?:muster|\S*sh): (?:line \d+: |\d+: )?(.+?): (?:command )?not found$/m;
const NO_FILE = /^(?:muster|\S*sh): (?:line \d+: |\d+: )?(.+): No such file or directory$/m;
const BAD_SYNTAX = /^(?:muster|\S*sh): (?:-c: )?(?:line \d+: |\d+: )?(?:syntax error|unexpected EOF)/im;
const BAD_USE =
  /^(?:grep|rg|sed|find): (?:invalid option|unrecognized (?:option|flag)|unknown (?:option|predicate)|Unmatched|Invalid|Trailing backslash|regex parse error|-e expression)|Missing script: |could not determine executable to run/m;

type Ended = Pick<
  ShellResult,
  "ok" | "exitCode" | "signal" | "timedOut" | "durationMs" | "output" | "refusal"
>;

/** Tells a command that said no from one that never got to say. `! missing-program` exits 0, so the output counts too. */
export function readEnding(ended: Ended, cwd: string): Trial {
  const { ok, exitCode, timedOut, refusal } = ended;
  const output = clipStart(ended.output.replaceAll(`${cwd}/`, "").trim(), 1500);
  const ending = describeExit(ended);
  if (timedOut) return { result: "untried", ending, output: "" };
  // The shell says the same of a script as of a file to redirect, but only for the script does it exit 127.
  const missing = (NOT_FOUND.exec(ended.output) ??
    (exitCode === 1 ? undefined : NO_FILE.exec(ended.output)))?.[1];
  if (missing) return { result: "cannot-run", ending: `${missing} was not found`, output, missing };
  if (refusal) return { result: "cannot-run", ending: `it ${ending}. ${refusal}`, output };
  const complaint = [BAD_SYNTAX, BAD_USE].some((sign) => sign.test(ended.output));
  if (complaint || exitCode === 126 || exitCode === 127)
    return {
      result: "cannot-run",
      ending: ok ? "a program in it was called wrongly" : `it ${ending}`,
      output,
    };
  return { result: ok ? "passed" : "failed", ending, output: ok ? "" : output };
}
