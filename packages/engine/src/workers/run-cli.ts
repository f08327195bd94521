import { clip, clipStart, describeExit, oneLine, Paused, pauseReasons } from "@muster/host";
import type { CheckRecord } from "../model/check-record.ts";
import type { Settings } from "../model/settings.ts";
import type { Shell, ShellCommand } from "../workspace/shell.ts";
import { presets } from "./cli-presets.ts";

/** With one of these set, a tool may bill the key although its user is logged in to a subscription. */
const OTHER_KEYS = ["OPENAI_API_KEY", "CODEX_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"];
const REPLY = "--- its reply ---";
/** The shell's exit codes for a program that is not executable, or not there. */
const CANNOT_START = [126, 127];

/** A preset reports progress on standard error and replies on standard output. This puts the reply last. */
const replyLast = (command: string) =>
  [
    'reply=$(mktemp) && exec 3>"$reply" 4<"$reply" && rm "$reply" || exit',
    `${command} >&3`,
    `status=$?; printf '\\n%s\\n' '${REPLY}'; cat <&4; exit $status`,
  ].join("\n");

/** The program that a command starts, past any variables that it sets. */
const programOf = (command: string): string =>
  /^\s*(?:(?:env|exec|\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*)\s+)*(?:"([^"]*)"|'([^']*)'|(\S+))/
    .exec(command)
    ?.slice(1)
    .join("") ?? "";

/** The pause that a failure calls for, if it is the tool's account that failed and not the task. */
export function pauseFor(agent: string, exitCode: number | null, output: string): Paused | undefined {
  const program = programOf(agent);
  // A preset's program with flags of one's own fails in the same words.
  const name = program.split("/").at(-1) ?? "";
  const unstarted = ["command not found", "not found", "No such file", "Permission denied"];
  if (
    CANNOT_START.includes(exitCode ?? 0) &&
    unstarted.some((words) => output.includes(`${name}: ${words}`))
  ) {
    return new Paused(
      "credentials",
      `\`${clip(program, 100)}\` cannot be started. Install it, or resume with another command. ` +
        "It starts in a worktree, so give an absolute path to a program that is not committed.",
    );
  }
  const preset = presets.get(name);
  if (!preset || exitCode === 0) return undefined;
  for (const line of clipStart(output, 4000).split("\n").reverse()) {
    const reason = pauseReasons.find((candidate) => preset.stops[candidate]?.test(line));
    if (!reason) continue;
    const remedy =
      reason === "credentials"
        ? `${preset.login}, or name its API key in \`passEnv\`; then resume.`
        : "Resume when it is available again.";
    return new Paused(reason, `${name} cannot work: "${clip(oneLine(line), 300)}" ${remedy}`);
  }
  return undefined;
}

export interface CliCall extends Omit<ShellCommand, "command" | "confined"> {
  /** A preset's name, or a command. */
  agent: string;
  role: "worker" | "lead";
}

export interface CliResult {
  record: CheckRecord;
  /** One line: how it ended. */
  ending: string;
  reply: string;
  output: string;
}

/** Runs an agent CLI to its end. Throws `Paused` when it is missing, logged out or out of quota. */
export async function runCli(
  { shell, settings }: { shell: Shell; settings: Settings },
  { agent, role, ...call }: CliCall,
): Promise<CliResult> {
  const preset = presets.get(agent)?.[role];
  const unset = OTHER_KEYS.filter((name) => !settings.passEnv?.includes(name)).map(
    (name) => `unset ${name}; `,
  );
  const result = await shell.run({
    ...call,
    command: unset.join("") + (preset ? replyLast(preset) : agent),
    name: `${call.name}.agent`,
    // It needs its login and its provider, and the sandbox keeps it from both.
    confined: false,
  });
  const { ok, exitCode, durationMs } = result;
  const parts = result.output.replaceAll(`${call.cwd}/`, "").split(`\n${REPLY}\n`);
  const output = parts.join("\n").trim();
  const pause = pauseFor(agent, exitCode, output);
  if (pause) throw pause;
  return {
    record: {
      kind: "run",
      command: preset ?? agent,
      ok,
      exitCode,
      durationMs,
      log: `logs/${result.logName}`,
    },
    ending: `\`${clip(agent, 100)}\` ${describeExit(result)}`,
    reply: parts.at(-1)?.trim() ?? "",
    output,
  };
}
