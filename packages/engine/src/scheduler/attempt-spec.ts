import type { Task } from "@muster/board";
import { showRawBytes } from "@muster/host";
import { beyondReach, refuseFalseLimits } from "../agent-cli/requirements.ts";
import type { RunContext } from "../api/session.ts";
import { exemptionsOf } from "../checks/junit/known-results.ts";
import type { Progress } from "../model/task-state.ts";
import { readPilots } from "../state/pilots.ts";
import { groupRef, workRef } from "../store/layout.ts";
import { readRun } from "../store/runs.ts";
import type { TaskIndex } from "../store/task-index.ts";
import { runBrief, taskBrief } from "../workers/brief.ts";
import { readGuidance } from "../workspace/guidance.ts";
import type { AttemptSpec } from "../workspace/job.ts";
import { excludedPaths } from "../workspace/project.ts";
import { gatheredOutput } from "./policies/parents.ts";

const PILOT_DIFF_BYTES = 12_000;

export function workerKind(index: TaskIndex, task: Task, progress: Progress): AttemptSpec["worker"] {
  if (progress.handedOver) return "agent";
  // A fan-out's `run` is its children's, not its own.
  if (task.run && !task.forEach) return "command";
  return index.isParent(task) ? "gather" : "agent";
}

/** The example for an agent of a fan-out: the pilot or, if that changed nothing, the first child that did. */
async function pilotOf(context: RunContext, index: TaskIndex, task: Task) {
  const parent = index.parentOf(task);
  if (!parent?.forEach || task.run) return undefined;
  const pilot = index.childrenOf(parent.id).find((child) => child.commit !== undefined);
  if (!pilot?.commit) return undefined;
  const { leaders = [] } = readPilots(context.board, context.runId).find((p) => p.parent === parent.id) ?? {};
  const commits = new Set([pilot.commit, ...leaders.flatMap((id) => index.tasks.get(id)?.commit ?? [])]);
  const diffs = await Promise.all(
    [...commits].map((commit) => context.repo.diff(`${commit}^`, commit, { maxBytes: PILOT_DIFF_BYTES })),
  );
  return { id: pilot.id, diff: diffs.join("\n\nIt was then corrected:\n") };
}

interface Start {
  task: Task;
  progress: Progress;
  worker: AttemptSpec["worker"];
  tip: string;
}

async function startingWork(context: RunContext, { task, progress, worker, tip }: Start) {
  const { board, repo, runId } = context;
  const exclude = excludedPaths(board, repo);
  if (worker === "outside" && progress.submission)
    return repo.squash(progress.submission.commit, tip, { exclude });
  if (worker === "agent") return progress.work;
  const gathered = task.atomic ? await repo.resolve(groupRef(runId, task.id)) : undefined;
  return gathered && repo.squash(gathered, tip, { exclude });
}

/** Gathers from disk all that an attempt needs. */
export async function attemptSpec(context: RunContext, index: TaskIndex, start: Start): Promise<AttemptSpec> {
  const { board, repo, runId, settings } = context;
  const { task, progress, worker } = start;
  const parent = index.parentOf(task);
  if (worker === "agent" || task.modelCommands) context.noteModelWork();
  const spec: AttemptSpec = {
    runId,
    // A fan-out's commands and files describe its children.
    task: task.forEach ? { ...task, run: undefined, accept: [], files: [] } : task,
    worker,
    attempt: progress.attempt,
    round: progress.round,
    conversation: progress.conversation,
    base: (worker === "agent" && progress.base) || start.tip,
    work: await startingWork(context, start),
    args: parent?.forEach ? task.files : [],
    output: worker === "gather" ? gatheredOutput(index, task) : progress.submission?.output,
    lastFailure: progress.failures.at(-1)?.reason,
    mayHoldMarkers: progress.conflicts > 0 || progress.work !== undefined,
    confineChecks: context.confinesChecks(),
  };
  if (worker !== "agent") return spec;
  if (settings.agent && !context.worker) {
    // An agent's task may join a run that began without any.
    refuseFalseLimits(settings.agent, settings);
    await context.warn(beyondReach(settings.agent));
  }

  const record = readRun(board, runId);
  const lastAttempt = progress.attempt > 1 && progress.attempt >= settings.attempts;
  // A fan-out's children build on what the fan-out itself waited for.
  const inherited = parent?.forEach
    ? parent.unblockedBy.filter((id) => index.tasks.get(id)?.parent !== parent.id)
    : [];
  const dependencies = [...new Set([...task.unblockedBy, ...inherited])].flatMap(
    (id) => index.tasks.get(id) ?? [],
  );
  const guidance = await readGuidance(repo, spec.base, settings);
  return {
    ...spec,
    checkpoint: await repo.resolve(workRef(runId, task.id, progress.round)),
    agent: {
      model: (lastAttempt && settings.lastAttemptModel) || settings.model,
      context: runBrief(record, settings, guidance.forRun, exemptionsOf(board, record)?.exempt),
      brief: showRawBytes(
        taskBrief({
          task: spec.task,
          progress,
          dependencies,
          args: spec.args,
          repairsGroup: index.isParent(task),
          inGroup: parent?.atomic === true,
          guidance: await guidance.forFiles(index.globsOf(task)),
          pilot: await pilotOf(context, index, task),
        }),
      ),
      feedback: progress.feedback && showRawBytes(progress.feedback),
    },
  };
}
