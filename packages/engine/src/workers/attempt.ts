import { DamagedTranscript } from "@muster/agent";
import { type Snapshot, UnsavedEdits, type Worktree } from "@muster/git";
import { clip } from "@muster/host";
import { freshenForChecks, setUpAgain } from "../attempt/set-up-again.ts";
import { taskCommand } from "../attempt/task-command.ts";
import { editsByChecks, ignoredEdits, ignoredProducts, staleDependencies } from "../checks/blind-spots.ts";
import { review } from "../checks/objections.ts";
import { checksByPerson } from "../planning/guard-checks.ts";
import { worktreeKey } from "../store/layout.ts";
import type {
  AttemptPort,
  AttemptResult,
  AttemptSpec,
  Job,
  Setback,
  Site,
  Worker,
  WorkerReport,
} from "../workspace/job.ts";
import { SetupFailed } from "../workspace/shell.ts";
import { agentWorker } from "./agent.ts";
import { cliWorker } from "./cli.ts";
import { TimeLimit } from "./time-limit.ts";
import { commandWorker } from "./workers.ts";

const alreadyDone: Worker = async ({ spec }) => ({
  output: spec.output ?? { status: "failed", summary: "No report." },
});

const workers: Record<AttemptSpec["worker"], Worker> = {
  command: commandWorker,
  agent: (job) => {
    const { worker, settings } = job.site;
    return (worker ?? (settings.agent ? cliWorker(settings.agent) : agentWorker))(job);
  },
  gather: alreadyDone,
  outside: alreadyDone,
};

interface Saved {
  snapshot: Snapshot | undefined;
  /** Why some edits are not in it. */
  unsaved?: string;
}

const setBack = (setback: Setback): AttemptResult => ({ kind: "setback", setback });

async function withinTime(job: Job, worker: Worker): Promise<WorkerReport> {
  const seconds = job.spec.task.timeout ?? job.site.settings.taskTimeout;
  const limit = new TimeLimit(seconds);
  try {
    return await worker({
      ...job,
      excused: (wait) => limit.excusing(wait),
      port: { ...job.port, gate: limit.watching(job.port.gate) },
      signal: AbortSignal.any([job.signal, limit.signal]),
    });
  } catch (error) {
    // The next attempt has a new conversation, so the run need not stop for this one.
    if (error instanceof DamagedTranscript) return { output: { status: "failed", summary: error.damage } };
    if (!limit.signal.aborted || job.signal.aborted) throw error;
    return { output: { status: "failed", summary: `it timed out after ${seconds} s` } };
  } finally {
    limit.stop();
  }
}

async function workAndAccept(job: Job, endWork: () => Promise<Saved>): Promise<AttemptResult> {
  const { spec, site } = job;
  if (job.conflicts.length > 0 && spec.worker !== "agent") {
    await job.port.checkpoint(spec.work ?? spec.base);
    const reason = `it conflicts with work that landed meanwhile, in ${clip(job.conflicts.join(", "), 500)}`;
    return setBack({ cause: "check", reason, detail: "", checks: [], commit: spec.work });
  }
  const { output, detail = "", checks = [], notesHeard = 0 } = await withinTime(job, workers[spec.worker]);
  const brokenSetup = output.status === "completed" ? await setUpAgain(job) : undefined;
  // Taken before the checks run, so that what they leave behind does not land.
  const { snapshot, unsaved } = await endWork();
  const commit = snapshot?.commit;
  if (output.status === "needs_input") return { kind: "question", output, commit };
  const facts = { checks, commit, output };
  if (output.status === "failed")
    return setBack({ ...facts, cause: "worker", reason: clip(output.summary, 1000), detail });

  if (unsaved) return setBack({ ...facts, cause: "check", reason: unsaved, detail: "" });

  const { objections, warnings } = await review(job, output, snapshot);
  if (objections.length > 0)
    return setBack({ ...facts, cause: "check", reason: objections.join(" "), detail: "" });
  if (brokenSetup) {
    checks.push(brokenSetup.record);
    return setBack({ ...facts, cause: "check", reason: brokenSetup.reason, detail: brokenSetup.output });
  }
  const [stale, ignored] = [await staleDependencies(job, snapshot), await ignoredProducts(job, snapshot)];
  warnings.push(
    ...stale,
    ...(snapshot || ignored.length === 0 ? await ignoredEdits(job, snapshot) : ignored),
  );
  const hints = stale.length + ignored.length > 0 ? [...stale, ...ignored] : undefined;
  // The user's come first, so that no check of a model's can prepare the files for them.
  const commands = new Set([...checksByPerson(spec.task), ...spec.task.accept]);
  const fresh = commands.size > 0 ? await freshenForChecks(job) : { note: "" };
  if (fresh.failed) {
    checks.push(fresh.failed.record);
    return setBack({ ...facts, cause: "check", reason: fresh.failed.reason, detail: fresh.failed.output });
  }
  for (const text of commands) {
    await job.port.emit({ event: "task.checking", message: clip(text, 200) });
    const command = taskCommand(job, text);
    const check = await site.shell.check("accept", {
      ...command,
      confined: command.confined || spec.confineChecks,
    });
    checks.push(check.record);
    if (!check.record.ok)
      return setBack({ ...facts, cause: "check", reason: check.reason + fresh.note, detail: check.output });
  }
  warnings.push(...(await editsByChecks(job, snapshot)));
  const changed = snapshot?.changed.map(({ path }) => path) ?? [];
  return { kind: "accepted", notesHeard, accepted: { commit, output, changed, checks, warnings, hints } };
}

/** One round of work on one task: a worktree, a worker, then the acceptance checks. It never touches the board. */
export async function runAttempt(
  site: Site,
  spec: AttemptSpec,
  port: AttemptPort,
  signal: AbortSignal,
): Promise<AttemptResult> {
  const { base, task } = spec;
  const replayed = spec.work === undefined ? undefined : await site.repo.replay(spec.work, base);
  // Only a conversation can continue after a crash, so only an agent's worktree is kept for it.
  const key = spec.worker === "agent" ? worktreeKey(spec.runId, task.id, spec.round) : undefined;
  let worktree: Worktree;
  try {
    const wanted = { base, content: spec.checkpoint ?? replayed?.commit, key, signal };
    worktree = await site.pool.acquire(wanted).catch((error) => {
      // The edits themselves may break setup, as conflict markers in a manifest do. An agent can mend that.
      if (!(error instanceof SetupFailed && key && wanted.content)) throw error;
      return site.pool.acquire({ ...wanted, prepare: false });
    });
  } catch (error) {
    if (!(error instanceof SetupFailed)) throw error;
    const { reason, output, record } = error.check;
    if (spec.work) await port.checkpoint(spec.work);
    return setBack({ cause: "worker", reason, detail: output, checks: [record], commit: spec.work });
  }
  const saveAll = async (): Promise<Saved> => {
    const saved = await worktree.snapshot().then(
      (snapshot): Saved => ({ snapshot }),
      (error: unknown) => {
        if (error instanceof UnsavedEdits) return { snapshot: error.saved, unsaved: error.message };
        throw error;
      },
    );
    if (saved.snapshot || key) await port.checkpoint(saved.snapshot?.commit ?? base);
    return saved;
  };
  // Until it reports, a worker may yet correct what git cannot store.
  const save = async () => (await saveAll()).snapshot;
  let working = true;
  const job = { spec, site, port, worktree, conflicts: replayed?.conflicts ?? [], signal, save };
  try {
    return await workAndAccept(job, async () => {
      const saved = await saveAll();
      // A command can write its files again, but an agent's were paid for.
      if (saved.unsaved && key) await worktree.setAside();
      // From here the checkpoint is the work, and a resume must not take the checks' litter for edits.
      if (key) site.pool.forget(key);
      working = false;
      return saved;
    });
  } catch (error) {
    // Keeps what an interrupted tool call or command wrote. If that fails, the first error still says more.
    if (working) await save().catch(() => {});
    throw error;
  } finally {
    worktree.release({ keep: working && key !== undefined });
  }
}
