import { setTimeout as sleep } from "node:timers/promises";
import { listIds, type Task } from "@muster/board";
import { clip, tryLock } from "@muster/host";
import type { Ending } from "../../model/ending.ts";
import { changesDraft } from "../../model/events.ts";
import { bullets, paragraphs } from "../../model/prose.ts";
import { idsOf } from "../../model/tasks.ts";
import { warning } from "../../model/warnings.ts";
import { type Draft, fingerprintOf, readDraft, updateDraft } from "../../store/drafts.ts";
import { leadLockPath } from "../../store/layout.ts";
import { readRehearsal, updateRehearsal } from "../../store/rehearsals.ts";
import type { RunStore } from "../../store/run-store.ts";
import { readRun, warnRun } from "../../store/runs.ts";
import { applyDraft, dropDraft } from "../apply-draft.ts";
import { lintDraft, type PlanPreview, previewDraft, requireDependencies } from "../preview.ts";
import { objectionsOf, tellObjections } from "../rehearsal/results.ts";
import { Scratch } from "../rehearsal/scratch.ts";
import { type StaleEdit, siftDraft, unaskedLosses } from "../replay-draft.ts";
import { converse } from "./converse.ts";
import { rehearseDraft } from "./rehearse-draft.ts";
import type { LeadParts } from "./situation.ts";

/** The person who sees a plan before it takes effect. */
export interface Approver {
  onPlan?(preview: PlanPreview): void;
  /** Absent when nobody can be asked. The signal fires if the plan is settled from elsewhere meanwhile. */
  approve?(preview: PlanPreview, signal: AbortSignal): Promise<boolean>;
}

const MOST_REQUESTS = 12;
const MOST_REHEARSAL_ROUNDS = 3;

function unsorted(run: RunStore, draft: Draft): string[] {
  if (draft.kind !== "amendment") return [];
  const sorted = new Set(
    draft.edits.flatMap((edit) => (edit.kind === "question" ? edit.holds : "id" in edit ? edit.id : [])),
  );
  const isOwn = (task: Task) => task.parent === undefined && !run.state(task.id).leadQuestion;
  const left = run
    .tasks()
    .filter((task) => task.status !== "cancelled" && !sorted.has(task.id) && isOwn(task));
  return left.length > 0 ? [`No reason is given for leaving ${listIds(idsOf(left))} unchanged.`] : [];
}

/** Ends a draft that has nothing to apply. Without a first plan, the run has failed. */
async function abandon({ board, runId }: RunStore, draft: Draft, why: string): Promise<Ending | undefined> {
  if (draft.kind === "plan") return { status: "failed", reason: why };
  const message = paragraphs(why, ...draft.asked.map((change) => `Not applied: ${change}`));
  await board.transact((tx) => {
    dropDraft(tx, runId, draft);
    warnRun(tx, runId, warning("draft-abandoned", message));
  });
  return undefined;
}

/**
 * Lets the lead write, then lints and rehearses its plan. It hears the lint once, and of each new thing that goes
 * wrong in rehearsal while it has rounds left. Returns why it failed, if it did.
 */
async function write(lead: LeadParts, scratch: Scratch, draft: Draft): Promise<string | undefined> {
  const { board, runId } = lead.run;
  const outcome = await converse(lead, scratch, draft);
  if (outcome.kind !== "said") {
    return `The lead could not finish its ${draft.kind}: ${outcome.kind === "failed" ? outcome.message : "it stopped"}`;
  }
  const written = readDraft(board, runId, draft.id);
  const results = await rehearseDraft(lead, scratch, written);
  const isFirst = draft.stage === "writing";
  const lint = isFirst
    ? [
        ...(await lintDraft(board, lead.workspace.repo, runId, written)).warnings,
        ...unsorted(lead.run, written),
      ]
    : [];
  const { told, rounds: before } = readRehearsal(board, runId, draft.id);
  const rounds = isFirst ? 0 : before;
  const objections =
    rounds < MOST_REHEARSAL_ROUNDS ? objectionsOf(results).filter(({ key }) => !told.includes(key)) : [];
  const findings = paragraphs(
    lint.length > 0 && paragraphs("A check of your plan found:", bullets(lint)),
    tellObjections(objections, results),
  );
  await board.transact((tx) =>
    updateDraft(tx, runId, draft.id, (next) => {
      if (next.requests.length > draft.requests.length) return;
      next.summary =
        isFirst || next.summary === outcome.text ? outcome.text : paragraphs(next.summary, outcome.text);
      next.stage = findings ? "revising" : "ready";
      if (!findings) return;
      const ask =
        "Improve what is worth improving, then end your turn. These are warnings: the plan goes to the user either way.";
      next.requests.push(paragraphs(findings, ask));
      const keys = objections.map(({ key }) => key);
      updateRehearsal(tx, runId, draft.id, { told: [...told, ...keys], rounds: rounds + 1 });
    }),
  );
  return undefined;
}

/** Running tasks can land while the lead thinks. Edits that this overtook go back to it. */
function returnStale({ board, runId }: RunStore, draft: Draft, stale: readonly StaleEdit[]) {
  const causes = stale.map(({ cause }) => cause);
  return board.transact((tx) =>
    updateDraft(tx, runId, draft.id, (next) => {
      next.edits = next.edits.filter((_, i) => !stale.some(({ index }) => index === i));
      if (next.requests.length === 0 || next.requests.length >= MOST_REQUESTS) {
        for (const cause of causes)
          warnRun(tx, runId, warning("plan-dropped", `A change of plan was dropped: ${cause}`));
        return;
      }
      next.stage = "revising";
      const ask = "The run moved on, so these edits of yours were dropped. Make up for them:";
      next.requests.push(paragraphs(ask, bullets(causes)));
    }),
  );
}

/** Returns "settled" if the draft was approved, dropped or changed from another terminal meanwhile. */
async function ask(
  { run, signal }: LeadParts,
  approver: Approver,
  preview: PlanPreview,
  since: number,
): Promise<boolean | "settled"> {
  const settled = new AbortController();
  const feed = run.board.follow(since, (events) => events.some(changesDraft) && settled.abort());
  try {
    return (await approver.approve?.(preview, AbortSignal.any([settled.signal, signal]))) ?? false;
  } catch (error) {
    if (settled.signal.aborted) return "settled";
    throw error;
  } finally {
    feed.stop();
  }
}

/** Applies the draft only if it is still the one that was shown, and still fits. */
function applyIfCurrent(
  { board, runId }: RunStore,
  draft: Draft,
  warnings: readonly string[],
): Promise<boolean> {
  return board.transact((tx) => {
    if (readRun(tx, runId).draft !== draft.id) return false;
    if (fingerprintOf(readDraft(tx, runId, draft.id)) !== fingerprintOf(draft)) return false;
    if (siftDraft(board, runId, draft).stale.length > 0) return false;
    applyDraft(tx, runId, draft, warnings);
    return true;
  });
}

/** Takes the run's draft from the lead to the board, or says how the run ends. The caller holds the lead. */
export function advanceDraft(
  lead: LeadParts,
  approver: Approver,
  stopAtApproval = false,
): Promise<Ending | undefined> {
  const scratch = new Scratch(lead.run.board, lead.workspace, lead.signal);
  return advance(lead, scratch, approver, stopAtApproval).finally(() => scratch.close());
}

async function advance(
  lead: LeadParts,
  scratch: Scratch,
  approver: Approver,
  stopAtApproval: boolean,
): Promise<Ending | undefined> {
  const { run } = lead;
  const { board, runId } = run;
  const { repo, settings } = lead.workspace;
  for (let [agreedTo, rehearsed] = ["", ""]; ; ) {
    const since = board.eventsEnd();
    const record = readRun(board, runId);
    if (record.draft === undefined) return undefined;
    const draft = readDraft(board, runId, record.draft);
    if (draft.stage !== "ready") {
      const failure = await write(lead, scratch, draft);
      if (failure) return abandon(run, draft, failure);
      rehearsed = draft.id;
      continue;
    }
    const { stale } = siftDraft(board, runId, draft);
    if (stale.length > 0) {
      await returnStale(run, draft, stale);
      continue;
    }
    // With the plan approved and no lead to hear of it, only a rehearsal that was asked for is worth its time.
    if (rehearsed !== draft.id && (!draft.approved || settings.rehearse))
      await rehearseDraft(lead, scratch, draft);
    rehearsed = draft.id;
    await scratch.close();
    const preview = await previewDraft(board, repo, runId, draft);
    if (draft.kind === "plan" && preview.tasks.length === 0) {
      return abandon(run, draft, `The lead made no tasks. ${draft.summary}`.trim());
    }
    if (draft.kind === "repair" && draft.edits.length === 0) {
      return abandon(run, draft, `The lead left the plan as it was. ${draft.summary}`.trim());
    }
    if (draft.kind === "plan")
      await requireDependencies(repo, record.base, preview.tasks, board.read().tasks);
    const agreed = agreedTo === fingerprintOf(draft);
    if (!agreed) approver.onPlan?.(preview);
    const losses = unaskedLosses(board, runId, draft);
    if (!stopAtApproval && ((draft.approved && losses.length === 0) || agreed)) {
      // A written plan is the user's own, so its lint is shown but is no blemish on the result.
      const warnings = draft.requests.length > 0 ? [...preview.warnings, ...unsorted(run, draft)] : [];
      if (await applyIfCurrent(run, draft, warnings)) return undefined;
      continue;
    }
    const answer = !stopAtApproval && (await ask(lead, approver, preview, since));
    if (answer === true) agreedTo = fingerprintOf(draft);
    // The board may have moved while the person read, so the draft is tried again.
    if (answer) continue;
    const drop = draft.kind === "plan" ? "muster cancel" : "muster amend --discard";
    const how =
      losses.length > 0
        ? `--yes does not cover it, since it drops\n${bullets(losses.map((text) => clip(text, 300)))}\nApply it with \`muster approve\``
        : "Run it with `muster resume --yes`";
    const reason = `The ${draft.kind} needs your approval. ${how}, or drop it with \`${drop}\`.`;
    return { status: "paused", pauseReason: "approval", reason };
  }
}

/** Runs `work` as the only process that talks to the run's lead. `onBusy` is called whenever another one does. */
export async function withLead<T>(
  { run, signal }: LeadParts,
  work: () => Promise<T>,
  onBusy?: () => Promise<void>,
): Promise<T> {
  for (;;) {
    const lock = await tryLock(leadLockPath(run.board));
    if (lock.held) return work().finally(lock.release);
    await onBusy?.();
    // The other process's death leaves no event, so the lock is asked.
    await sleep(100, undefined, { signal });
  }
}
