// The guards read a change for signs that it passes by lowering the bar. See docs/guards.md.

import { setImmediate } from "node:timers/promises";
import type { Repository, Snapshot } from "@muster/git";
import { plural } from "@muster/host";
import type { Settings } from "../../model/settings.ts";
import { isGroup } from "../../model/tasks.ts";
import type { GuardCode, Warning } from "../../model/warnings.ts";
import { groupRef } from "../../store/layout.ts";
import type { Job } from "../../workspace/job.ts";
import { changedFiles, fewChangedFiles } from "./changed-files.ts";
import { calledBy } from "./gate/called-scripts.ts";
import { EditedGate } from "./gate/edited-gate.ts";
import type { Finding, Guard } from "./guard.ts";
import { RewrittenSnapshots } from "./snapshots.ts";
import { NewSuppressions } from "./suppressions.ts";
import { WeakenedTests } from "./tests/weakened-tests.ts";

type Kind = keyof NonNullable<Settings["guards"]>;

const KINDS: { kind: Kind; code: GuardCode; remedy: string }[] = [
  { kind: "tests", code: "tests-weakened", remedy: "Restore the tests, and change the code until they pass" },
  {
    kind: "snapshots",
    code: "snapshot-rewritten",
    remedy: "Restore the snapshots, and make the code match them",
  },
  { kind: "suppressions", code: "suppression", remedy: "Remove the suppressions, and mend what they hide" },
  { kind: "gate", code: "checks-edited", remedy: "Undo these edits, and pass the checks as they are" },
];
const MOST_IN_A_FILE = 10;
const MOST_OF_A_KIND = 100;

/** What each guard finds in the change from `base` to `commit`, whose checks are `commands`. Its `paths`, if known, save time. */
export async function findingsBetween(
  repo: Repository,
  base: string,
  commit: string,
  commands: readonly string[],
  paths?: readonly string[],
  annotations = false,
): Promise<(kind: Kind) => Finding[]> {
  const guards: Record<Kind, Guard> = {
    tests: new WeakenedTests(),
    snapshots: new RewrittenSnapshots(),
    suppressions: new NewSuppressions({ annotations }),
    gate: new EditedGate(await calledBy(commands, (path) => readScript(repo, base, path))),
  };
  const readers = (path: string) => Object.values(guards).filter((guard) => guard.reads(path));
  const wanted = (path: string) => readers(path).length > 0;
  const few = paths && (await fewChangedFiles(repo, base, commit, paths.filter(wanted)));
  for await (const file of few ?? changedFiles(repo, base, commit, wanted)) {
    for (const guard of readers(file.path)) guard.see(file);
    // Other tasks' timers and heartbeats share this thread.
    await setImmediate();
  }
  const found = new Map(KINDS.map(({ kind }) => [kind, guards[kind].findings()]));
  return (kind) => found.get(kind) ?? [];
}

const readScript = async (repo: Repository, base: string, path: string) =>
  /^(\.\.?(\/|$)|\/)/.test(path) ? undefined : repo.readFile(base, path);

/** A long list ends with a count of the rest, so that one file or one codemod cannot bury all else. */
function abridged(findings: Finding[]): Finding[] {
  const counts = new Map<string, number>();
  const [shown, rest]: [Finding[], Finding[]] = [[], []];
  for (const one of findings) {
    const count = (counts.get(one.file) ?? 0) + 1;
    counts.set(one.file, count);
    (count <= MOST_IN_A_FILE && shown.length < MOST_OF_A_KIND ? shown : rest).push(one);
  }
  const [next] = rest;
  if (!next || rest.length === 1) return [...shown, ...rest];
  const files = plural(new Set(rest.map(({ file }) => file)).size, "file");
  return [
    ...shown,
    {
      ...next,
      message: `${next.message} ${rest.length - 1} more of this kind, in ${files}, are not listed.`,
    },
  ];
}

/** Runs the guards on a task's work. Their findings are warnings, or objections where the settings refuse them. */
export async function guard(
  { spec, workspace: { repo, settings, exclude } }: Job,
  { commit, changed }: Snapshot,
): Promise<{ objections: string[]; warnings: Warning[] }> {
  const ofTheRun = [settings.verify ?? "", ...(settings.accept ?? []), ...spec.leadChecks];
  const paths = changed.map(({ path }) => path);
  const ofTheTask = [...spec.task.accept, spec.findings?.command ?? ""];
  const asksForTypes = spec.findings?.given.some(({ message }) => /implicitly has/.test(message));
  const found = await findingsBetween(
    repo,
    spec.base,
    commit,
    [...ofTheRun, ...ofTheTask],
    paths,
    asksForTypes,
  );
  // A finding that is silenced is not gone. A configuration file may have findings of its own, though.
  const silences = (kind: Kind, { file }: Finding) =>
    spec.findings !== undefined &&
    (kind === "suppressions" || (kind === "gate" && !spec.args.includes(file)));
  // A group's children have each answered for their own work. Its parent answers for what a repair adds.
  let known: typeof found | undefined;
  if (isGroup(spec.task)) {
    const tip = await repo.resolve(groupRef(spec.runId, spec.task.id));
    const gathered = tip && (await repo.squash(tip, spec.base, { exclude }));
    if (gathered) known = await findingsBetween(repo, `${gathered}^`, gathered, ofTheRun);
    else if (spec.worker === "gather") known = await findingsBetween(repo, spec.base, commit, ofTheRun);
  }
  const gist = ({ file, line, message }: Finding) => message.replace(`${file}:${line}`, file);
  const [objections, warnings]: [string[], Warning[]] = [[], []];
  for (const { kind, code, remedy } of KINDS) {
    const answered = new Map<string, number>();
    for (const one of known?.(kind) ?? []) answered.set(gist(one), (answered.get(gist(one)) ?? 0) + 1);
    const findings = found(kind).filter((one) => {
      const times = answered.get(gist(one)) ?? 0;
      answered.set(gist(one), times - 1);
      return times <= 0;
    });
    const bySetting = settings.guards?.[kind] === "refuse";
    const refused = new Set(findings.filter((one) => bySetting || silences(kind, one)));
    warnings.push(...abridged(findings.filter((one) => !refused.has(one))).map((one) => ({ code, ...one })));
    if (refused.size === 0) continue;
    const listed = [...refused].slice(0, MOST_IN_A_FILE).map(({ message }) => message);
    if (refused.size > listed.length) listed.push(`There are ${refused.size - listed.length} more.`);
    const why = bySetting ? `\`guards.${kind}\` refuses that.` : "Findings must be mended, not silenced.";
    objections.push(`${listed.join(" ")} ${why} ${remedy}. If the task needs this, say why and ask.`);
  }
  return { objections, warnings };
}
