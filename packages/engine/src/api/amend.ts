import { invalid, Paused, type PauseReason, refused } from "@muster/host";
import { leadCliOf, refuseFalseLimits } from "../agent-cli/requirements.ts";
import { dropDraft } from "../planning/apply-draft.ts";
import { advanceHeldDraft, withLead } from "../planning/lead/advance-draft.ts";
import { requestAmendment } from "../planning/lead/request-amendment.ts";
import { deliver } from "../reports/deliver.ts";
import { readDraft } from "../store/drafts.ts";
import { readRun, requireRun, settingsOf, statusOf } from "../store/runs.ts";
import { requireKey, requirePrices } from "../workers/model-access.ts";
import { openRepository } from "../workspace/project.ts";
import type { ExecuteOptions } from "./execute.ts";
import { RunContext } from "./session.ts";

export interface AmendResult {
  runId: string;
  status: "applied" | "paused" | "discarded";
  pauseReason?: PauseReason;
  /** The plan's diff. */
  changes: string[];
  summary: string;
  /** Whether a scheduler is following the change. If not, `resume` carries it out. */
  live: boolean;
}

/** Has the lead work a change of requirements into the run, whether that is live, stopped or finished. */
export async function amendRun(
  options: ExecuteOptions & { change: string; yes: boolean },
): Promise<AmendResult> {
  const { board, change } = options;
  if (!change.trim()) throw invalid('The change is empty. Say what is different: muster amend "<change>".');
  const record = requireRun(board);
  const { runId } = record;
  if (record.status === "cancelled")
    throw refused(`Run ${runId} was cancelled. Start a new one with \`muster run\`.`);
  const cli = leadCliOf(options.env, settingsOf(record));
  if (cli) refuseFalseLimits(cli, settingsOf(record));
  else requireKey(options.env, "The lead");
  requirePrices(settingsOf(record));
  const repo = await openRepository(options);
  const context = new RunContext({ place: options, repo, record, usesModels: true, signal: options.signal });
  const feed = board.follow(board.eventsEnd(), (events) => {
    for (const event of events) if (event.event.startsWith("lead.")) options.onEvent?.(event);
  });
  let changes: string[] = [];
  const result = (status: AmendResult["status"], summary: string, pauseReason?: PauseReason): AmendResult => {
    const now = readRun(board, runId);
    const live = statusOf(board, now) === "running";
    if (!live) deliver(board, now);
    return { runId, status, pauseReason, changes, summary, live };
  };
  let requested: Promise<void> | undefined;
  const request = () => {
    requested ??= board.transact((tx) => {
      if (readRun(tx, runId).status === "cancelled" || requireRun(tx).runId !== runId) {
        throw refused(`Run ${runId} ended meanwhile. See \`muster status\`.`);
      }
      requestAmendment(tx, runId, change, options.yes);
    });
    return requested;
  };
  const workIn = async () => {
    await request();
    const ending = await advanceHeldDraft(context, {
      approve: options.approve,
      onPlan(preview) {
        changes = preview.changes;
        options.onPlan?.(preview);
      },
    });
    const now = readRun(board, runId);
    const amendment = now.amendments
      .slice(record.amendments.length)
      .find(({ request }) => request.includes(change));
    if (amendment) {
      changes = amendment.changes;
      return result("applied", amendment.summary);
    }
    if (!ending || ending.status === "failed" || now.draft === undefined) {
      const why = now.warnings.slice(record.warnings.length).find((text) => text.includes(change));
      return result("discarded", ending?.reason ?? why ?? "The plan is unchanged.");
    }
    const draft = readDraft(board, runId, now.draft);
    if (draft.kind === "plan") return result("paused", ending.reason ?? "", "approval");
    if (options.approve) {
      await board.transact((tx) => dropDraft(tx, runId, draft));
      return result("discarded", "You declined it, so the plan is unchanged.");
    }
    const how =
      "It needs your approval, and no task starts meanwhile: `muster approve`, or `muster amend --discard`.";
    return result("paused", how, "approval");
  };
  try {
    // The lead is taken before the request is made, or a live run could take it first and ask on its own terminal.
    return await withLead(context, workIn, request);
  } catch (error) {
    if (error instanceof Paused) return result("paused", error.message, error.reason);
    throw error;
  } finally {
    feed.stop();
    await context.close();
  }
}
