// What the results of a task's commands say about the task.
import { clip, oneLine, plural } from "@muster/host";
import type { RehearsalNote, Trial } from "../../store/rehearsals.ts";

/** One try of a codemod, and of the checks on what it made. */
export interface Sample {
  files: readonly string[];
  run: Trial;
  checks: Trial[];
}

export const quote = (command: string): string => `\`${clip(oneLine(command), 160)}\``;

export const note = (level: RehearsalNote["level"], text: string, output?: string): RehearsalNote => ({
  level,
  text,
  output: output || undefined,
});

const listFiles = (files: readonly string[]) =>
  clip(oneLine(files.slice(0, 3).join(", ")), 200) +
  (files.length > 3 ? ` and ${files.length - 3} more` : "");

function share(some: readonly Sample[], all: readonly Sample[]): string {
  const files = some.flatMap((sample) => sample.files);
  return files.length === 0
    ? ""
    : ` in ${some.length} of ${plural(all.length, "sample")} (${listFiles(files)})`;
}

/** `hasFallback`: an agent takes over where the codemod misses, so a miss here and there is only a cost. */
export function judgeCodemod(samples: readonly Sample[], accept: readonly string[], hasFallback: boolean) {
  const notes: RehearsalNote[] = [];
  const tried = samples.filter(({ run }) => run.result !== "untried");
  const passes = ({ result }: Trial) => result === "passed";
  const good = tried.filter(({ run, checks }) => run.change && checks.every(passes));
  const miss = (some: readonly Sample[], text: string, output?: string) => {
    if (some.length === 0) return;
    const cheap = hasFallback && good.length > 0;
    const cost = cheap ? " An agent would take over there." : "";
    notes.push(note(cheap ? "doubt" : "problem", `${text}${share(some, tried)}.${cost}`, output));
  };
  const failed = tried.filter(({ run }) => !passes(run));
  const [first] = failed;
  const how =
    first?.run.result === "cannot-run"
      ? `cannot run (${first.run.ending})`
      : `failed (it ${first?.run.ending})`;
  miss(failed, `The codemod ${how}`, first?.run.output);
  miss(
    tried.filter(({ run }) => passes(run) && !run.change),
    "The codemod changed nothing",
  );
  for (const [i, command] of accept.entries()) {
    const results = tried.flatMap((sample) => (sample.checks[i] ? { sample, ...sample.checks[i] } : []));
    const refused = results.filter(({ result }) => result === "failed" || result === "cannot-run");
    miss(
      refused.map(({ sample }) => sample),
      `After the codemod, the check ${quote(command)} fails`,
      refused[0]?.output,
    );
    const cut = results.find(({ result }) => result === "untried");
    if (cut)
      notes.push(note("not-rehearsed", `After the codemod, the check ${quote(command)} ${cut.ending}.`));
  }
  const strays = [...new Set(tried.flatMap(({ run }) => run.change?.strays ?? []))];
  if (strays.length > 0)
    notes.push(
      note("problem", `The codemod changed files that it was not given in "$@": ${listFiles(strays)}.`),
    );
  const cut = samples.find(({ run }) => run.result === "untried");
  if (cut) notes.push(note("not-rehearsed", `The codemod ${cut.run.ending}.`));
  const checked = accept.length > 0 ? " and passed its checks" : "";
  if (good.length > 0) notes.unshift(note("ok", `The codemod made a change${checked}${share(good, tried)}.`));
  return notes;
}

/** `willExist` tells a script that the work itself is to write, and without which a check rightly fails. */
export function judgeChecks(
  checks: readonly { command: string; trial: Trial }[],
  willExist: (path: string) => boolean,
): RehearsalNote[] {
  const failsForNow = ({ result, missing }: Trial) =>
    result === "failed" || (missing !== undefined && willExist(missing));
  const isProven = checks.some(({ trial }) => failsForNow(trial));
  const judge = (command: string, trial: Trial) => {
    const check = `The check ${quote(command)}`;
    if (failsForNow(trial)) return note("ok", `${check} fails before the work, as it should.`);
    if (trial.result === "untried") return note("not-rehearsed", `${check} ${trial.ending}.`);
    if (trial.result === "cannot-run")
      return note("problem", `${check} cannot run: ${trial.ending}.`, trial.output);
    // Beside a check that does prove the work, it may be meant as a guard.
    return note(
      isProven ? "doubt" : "problem",
      `${check} already passes before the work, so it proves nothing.`,
    );
  };
  return checks.map(({ command, trial }) => ({ ...judge(command, trial), command }));
}
