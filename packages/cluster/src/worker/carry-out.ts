import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type AttemptPort,
  type AttemptResult,
  type AttemptSpec,
  type CheckRecord,
  runAttempt,
  verifyCommit,
  worktreeKey,
} from "@muster/engine";
import { BundleTooLarge, makeBundle } from "../bundles.ts";
import type { Order, Outcome } from "../calls.ts";
import { unlessAborted } from "../waiting.ts";
import type { Line } from "./line.ts";
import type { Project } from "./projects.ts";

function remotePort(line: Line, site: Project, spec: AttemptSpec): AttemptPort {
  const given = [spec.base, spec.work, spec.checkpoint];
  let saved: string | undefined;
  return {
    transcript: {
      load: () => line.call("loadTranscript", null),
      append: async (entry) => void (await line.call("appendTranscript", entry)),
    },
    gate: {
      async admit(request, signal) {
        signal.throwIfAborted();
        return unlessAborted(line.call("admit", request), signal);
      },
      started: async (ticket) => void (await line.call("started", ticket)),
      settle: async (ticket, result) => void (await line.call("settle", { ticket, result })),
    },
    async checkpoint(commit) {
      if (commit === saved) return;
      // Git leaves out the files of a commit's ancestors only, so each bundle holds the task's whole change.
      const range = { wants: [commit], haves: [spec.base] };
      try {
        const bundle = given.includes(commit)
          ? undefined
          : await makeBundle(site.repo, range, site.settings.bundleLimit);
        await line.call("checkpoint", { commit, bundle });
      } catch (error) {
        if (error instanceof BundleTooLarge) await site.repo.setRef(unsentRef(spec), commit);
        throw error;
      }
      saved = commit;
    },
    saveChecklist: async (checklist) => void (await line.call("checklist", checklist)),
    notes: () => line.call("notes", null),
    emit: async ({ event, message }) => void (await line.call("emit", { event, message })),
  };
}

const unsentRef = ({ runId, task, round }: AttemptSpec) =>
  `refs/muster/unsent/${runId}/task-${task.id}/${round}`;

/** Reports point at the logs of checks, so those move to the coordinator. */
async function sendLogs(line: Line, { folder }: Project, checks: readonly CheckRecord[]): Promise<void> {
  for (const { log } of checks) {
    await line.call("log", { path: log, data: readFileSync(join(folder, log), "base64") });
    rmSync(join(folder, log));
  }
}

async function attempt(line: Line, site: Project, spec: AttemptSpec): Promise<AttemptResult> {
  await site.clone.obtain(line, [spec.base, spec.work, spec.checkpoint]);
  site.confined ||= spec.confineChecks;
  try {
    const result = await runAttempt(site, spec, remotePort(line, site, spec), line.signal);
    if (result.kind !== "question")
      await sendLogs(line, site, (result.kind === "setback" ? result.setback : result.accepted).checks);
    return result;
  } catch (error) {
    if (!(error instanceof BundleTooLarge)) throw error;
    const reason = `${error.message}. Make the change smaller, or raise --bundle-limit`;
    const detail = `The edits are on ${unsentRef(spec)} in the clone of ${spec.task.owner}.`;
    return { kind: "setback", setback: { cause: "worker", reason, detail, checks: [] } };
  } finally {
    site.pool.forget(worktreeKey(spec.runId, spec.task.id, spec.round));
  }
}

/** Does what a coordinator ordered, with the same code that does it on one machine. */
export async function carryOut(line: Line, project: Project, order: Order): Promise<Outcome> {
  if (order.kind === "attempt")
    return { kind: "attempted", result: await attempt(line, project, order.spec) };
  const { request } = order;
  await project.clone.obtain(line, [request.commit, request.base]);
  project.confined ||= request.confined;
  const verified = await verifyCommit(project, request, line.signal);
  await sendLogs(line, project, [verified.check.record]);
  return { kind: "verified", ...verified };
}
