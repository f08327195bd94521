import type { Task } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { bullets, paragraphs } from "../../model/prose.ts";
import type { Settings } from "../../model/settings.ts";
import { followUpsOf } from "../../model/task-state.ts";
import instructions from "../../prompts/repair.md";
import { openDraft } from "../../store/drafts.ts";
import type { RunStore } from "../../store/run-store.ts";
import { readRun, updateRun } from "../../store/runs.ts";
import type { CheckResult } from "../../workspace/shell.ts";

const DEFAULT_ROUNDS = 2;
const MOST_FACTS = 20;

function factsOf(run: RunStore, tasks: readonly Task[]): { key: string; text: string }[] {
  return tasks.flatMap((task) => {
    const name = `#${task.id} ${task.subject}`;
    if (task.status === "failed") {
      const { round, failures } = run.state(task.id);
      const reasons = failures.slice(-3).map(({ attempt, reason }) => `Attempt ${attempt}: ${reason}`);
      const detail = clipStart(failures.at(-1)?.detail ?? "", 2000);
      return {
        key: `failed-${task.id}-${round}`,
        text: paragraphs(`## ${name} failed`, bullets(reasons) || task.failure, detail),
      };
    }
    const followUps = task.status === "completed" ? followUpsOf(task, run.state(task.id)) : [];
    if (followUps.length === 0) return [];
    const proposals = bullets(followUps.slice(0, 10).map((text) => clip(text, 600)));
    return { key: `follow-ups-${task.id}`, text: `## ${name} landed, and its worker proposes\n${proposals}` };
  });
}

/** Gives the lead the failures and follow-ups that it has not seen, if it has a round left. Returns whether it did. */
export async function openRepair(
  run: RunStore,
  settings: Settings,
  tasks: readonly Task[],
  final?: { commit: string; failed: readonly CheckResult[] },
): Promise<boolean> {
  const { board, runId } = run;
  const record = readRun(board, runId);
  const rounds = settings.leadRounds ?? (record.source === "goal" ? DEFAULT_ROUNDS : 0);
  if (record.repairRounds >= rounds) return false;
  const failedChecks = (final?.failed ?? []).map((check) => ({
    key: `gate-${final?.commit}-${check.record.command}`,
    text: paragraphs(`## Every task is done, but ${check.reason}`, clipStart(check.output, 3000)),
  }));
  const facts = [...failedChecks, ...factsOf(run, tasks)].filter(({ key }) => !record.reviewed.includes(key));
  if (facts.length === 0) return false;
  const request = paragraphs(
    instructions,
    ...facts.slice(0, MOST_FACTS).map(({ text }) => text),
    facts.length > MOST_FACTS && `There are ${facts.length - MOST_FACTS} more: see task_list and task_get.`,
    `This is round ${record.repairRounds + 1} of at most ${rounds}.`,
  );
  await board.transact((tx) => {
    if (readRun(tx, runId).draft !== undefined) return;
    const reviewed = [...record.reviewed, ...facts.map(({ key }) => key)];
    updateRun(tx, runId, { repairRounds: record.repairRounds + 1, reviewed });
    openDraft(tx, runId, { kind: "repair", approved: settings.yes === true, requests: [request] });
  });
  return true;
}
