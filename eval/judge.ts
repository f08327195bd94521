import fs from "node:fs";
import { join } from "node:path";
import { clipStart, ifPresent, type Sandbox } from "../packages/host/src/index.ts";
import type { Files, Refactor } from "./refactor.ts";

export interface Verdict {
  /** How many files needed work. */
  files: number;
  /** Those that got it and behave as before. */
  done: number;
  /** By path, also of files outside the job. */
  faults: Files;
}

/** The probe runs the agents' code, so it is confined as they were. */
async function observe(probe: string, folder: string, sandbox: Sandbox, env: NodeJS.ProcessEnv) {
  const record = join(folder, "observed.json");
  fs.rmSync(record, { force: true, recursive: true });
  const { ok, output } = await sandbox.run({ command: probe, cwd: folder, env, timeoutMs: 300_000 });
  const text = ok ? ifPresent(() => fs.readFileSync(record, "utf8")) : undefined;
  if (text === undefined) return { crash: clipStart(output.trim(), 500) || "it recorded nothing" };
  const seen: Files = JSON.parse(text);
  return { seen };
}

/** Learns from the `original` what must change and what must not, and returns what judges a result. */
export async function makeJudge(
  refactor: Refactor,
  original: string,
  sandbox: Sandbox,
  env: NodeJS.ProcessEnv,
): Promise<(folder: string) => Promise<Verdict>> {
  const job = Object.keys(await refactor.inspect(original, original));
  if (job.length === 0) throw new Error(`The checks of ${refactor.name} find nothing to do.`);
  const copy = `${original}.probed`;
  fs.cpSync(original, copy, { recursive: true });
  const { seen: before, crash } = await observe(refactor.probe, copy, sandbox, env);
  if (!before) throw new Error(`The probe of ${refactor.name} fails on the original: ${crash}`);

  return async (folder) => {
    const gone = job.filter((path) => !fs.lstatSync(join(folder, path), { throwIfNoEntry: false })?.isFile());
    const left = await refactor.inspect(folder, original);
    const { seen, crash } = await observe(refactor.probe, folder, sandbox, env);
    const changed = seen ? Object.keys(before).filter((path) => seen[path] !== before[path]) : job;
    const faults: Files = {
      ...Object.fromEntries(
        changed.map((path) => [path, seen ? "behaves differently" : `cannot run: ${crash}`]),
      ),
      ...left,
      ...Object.fromEntries(gone.map((path) => [path, "is gone"])),
    };
    return { files: job.length, done: job.filter((path) => !faults[path]).length, faults };
  };
}
