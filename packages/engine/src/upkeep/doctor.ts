import { explainSystemError, MusterError, messageOf } from "@muster/host";
import { openRepository, type Place } from "../workspace/project.ts";
import { type Check, checks, type Observation, type Patient } from "./checks.ts";
import { type GateTrial, tryGate } from "./try-verify.ts";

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

async function examine(check: Check, patient: Patient, fix: boolean): Promise<Diagnosis["findings"]> {
  const before = await observe(() => check.look(patient));
  if (!fix || !before.some(({ fixable }) => fixable))
    return before.map((seen) => ({ check: check.name, ...seen }));
  const failures = await observe(async () => {
    await check.fix?.(patient);
    return [];
  });
  const after = await observe(() => check.look(patient));
  const fixed = before
    .filter(({ fixable, message }) => fixable && !after.some((seen) => seen.message === message))
    .map(({ message }) => ({ level: "fixed" as const, message }));
  return [...fixed, ...failures, ...after].map((seen) => ({ check: check.name, ...seen }));
}

/** Checks the environment and the board. With `fix`, it repairs what can be repaired without losing work. */
export async function doctor(
  place: Place,
  { fix = false, gate }: { fix?: boolean; gate?: GateTrial } = {},
): Promise<Diagnosis> {
  const patient: Patient = await openRepository(place).then(
    (repo) => ({ ...place, repo }),
    (error) => ({ ...place, gitFault: messageOf(error) }),
  );
  const findings: Diagnosis["findings"] = [];
  for (const check of checks) findings.push(...(await examine(check, patient, fix)));
  if (gate) {
    for (const seen of await observe(() => tryGate(place, gate))) findings.push({ check: "gate", ...seen });
  }
  return { ok: findings.every(({ level }) => level !== "problem"), findings };
}
