// A failure belongs to its task, unless it is plainly the machine's or the run's.
import { GitError } from "@muster/git";
import { clip, isMachineFault, messageOf, oneLine, Paused } from "@muster/host";
import { runAttempt as runUnguarded } from "../workers/attempt.ts";
import type { AttemptPort, AttemptResult, AttemptSpec, Setback, Site } from "./job.ts";

/** Another git was in the way, so the same step may well work next time. */
export const isTransient = (error: unknown): boolean => error instanceof GitError && error.transient;

/** The task's setback for an error. One that is not the task's is thrown on. */
export function blame(error: unknown, commit?: string): Setback {
  if (error instanceof Paused || isMachineFault(error) || isTransient(error)) throw error;
  const detail = messageOf(error);
  return { cause: "worker", reason: clip(oneLine(detail), 1000), detail, checks: [], commit };
}

/** One round of work on one task. What goes wrong in it is its result, but what comes through the port is the run's. */
export async function runAttempt(
  site: Site,
  spec: AttemptSpec,
  port: AttemptPort,
  signal: AbortSignal,
): Promise<AttemptResult> {
  const fromPort = new Set<unknown>();
  const watched =
    <A extends unknown[], R>(call: (...args: A) => Promise<R>) =>
    (...args: A) =>
      call(...args).catch((error: unknown) => {
        fromPort.add(error);
        throw error;
      });
  const { transcript, gate, selfReport } = port;
  let saved = spec.checkpoint;
  const watchedPort: AttemptPort = {
    transcript: {
      load: watched(() => transcript.load()),
      append: watched((entry) => transcript.append(entry)),
    },
    gate: {
      admit: watched((request, stop) => gate.admit(request, stop)),
      started: watched(async (ticket) => gate.started(ticket)),
      settle: watched((ticket, result) => gate.settle(ticket, result)),
    },
    checkpoint: watched(async (commit: string) => {
      await port.checkpoint(commit);
      saved = commit;
    }),
    saveChecklist: watched(port.saveChecklist),
    notes: watched(port.notes),
    emit: watched(port.emit),
    selfReport: selfReport && { open: watched(selfReport.open), read: watched(selfReport.read) },
  };
  try {
    return await runUnguarded(site, spec, watchedPort, signal);
  } catch (error) {
    if (signal.aborted || fromPort.has(error)) throw error;
    const setback = blame(error, saved === spec.base ? undefined : (saved ?? spec.work));
    if (setback.commit) await port.checkpoint(setback.commit);
    return { kind: "setback", setback };
  }
}
