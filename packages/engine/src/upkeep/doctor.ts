import { explainSystemError, MusterError, messageOf } from "@muster/host";
import { openRepository, type Project } from "../workspace/project.ts";
import type { Check, Observation, Subject } from "./check.ts";
import { checks } from "./checks.ts";

export interface Diagnosis {
  /** No problem is left. */
  ok: boolean;
  findings: (Omit<Observation, "level"> & { check: string; level: Observation["level"] | "fixed" })[];
}

/** One check's failure must not hide what the others find. */
async function observe(look: () => ReturnType<Check["look"]>): Promise<Observation[]> {
  try {
    return await look();
  } catch (thrown) {
    const error = explainSystemError(thrown);
    if (!(error instanceof MusterError)) throw error;
    return [{ level: "problem", message: error.message }];
  }
}

async function examine(check: Check, subject: Subject, fix: boolean): Promise<Diagnosis["findings"]> {
  const before = await observe(() => check.look(subject));
  if (!fix || !before.some(({ fixable }) => fixable))
    return before.map((seen) => ({ check: check.name, ...seen }));
  const failures = await observe(async () => {
    await check.fix?.(subject);
    return [];
  });
  const after = await observe(() => check.look(subject));
  const fixed = before
    .filter(({ fixable, message }) => fixable && !after.some((seen) => seen.message === message))
    .map(({ message }) => ({ level: "fixed" as const, message }));
  return [...fixed, ...failures, ...after].map((seen) => ({ check: check.name, ...seen }));
}

/** Checks the environment and the board. With `fix`, it repairs what can be repaired without losing work. */
export async function doctor(
  project: Project,
  { fix = false, trial }: { fix?: boolean; trial?: () => Promise<Observation[]> } = {},
): Promise<Diagnosis> {
  const subject: Subject = await openRepository(project).then(
    (repo) => ({ ...project, repo }),
    (error) => ({ ...project, gitFault: messageOf(error) }),
  );
  const findings: Diagnosis["findings"] = [];
  for (const check of checks) findings.push(...(await examine(check, subject, fix)));
  if (trial) for (const seen of await observe(trial)) findings.push({ check: "gate", ...seen });
  return { ok: findings.every(({ level }) => level !== "problem"), findings };
}
