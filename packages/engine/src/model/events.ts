// The events of a run, added to the board's own. Each is checked where it is emitted.

import type { AgentEvent, MeterEvent } from "@muster/agent";
import { anyEvent, type BoardEvent, type NewEvent, type TaskOutput } from "@muster/board";
import { clip, type PauseReason } from "@muster/host";
import type { RunStatus } from "./run.ts";
import type { Warning } from "./warnings.ts";

type Speaker = "agent" | "lead" | "review";
type PlainEvent =
  | `run.${"approved" | "amended" | "discarded" | "waiting" | "recovered" | "restored" | "cancelled"}`
  | `task.${"checking" | "sent_back" | "resumed" | "conflict" | "attempt_failed" | "rejected"}`
  | `task.${"surveying" | "split" | "codemod" | "expanded" | "held" | "told" | "answered" | "warning"}`
  | `sync.${"requested" | "started" | "verifying" | "refused"}`
  | `${Speaker}.${Exclude<AgentEvent["kind"], "text">}`
  | `review.${"started" | "approved" | "rejected" | "failed" | "waived"}`
  | `model.${MeterEvent["kind"]}`
  | `${"base" | "gate"}.checking`
  | ("base.recorded" | "gate.untried" | "lead.sent_back" | "split.verifying" | "chat.opened")
  | ("lead.limited" | "run.rehearsing");

declare module "@muster/board" {
  interface EventFields extends Record<PlainEvent, unknown> {
    "run.started": { branch: string };
    "run.resumed": { branch: string };
    "run.drafting": { draft: string };
    "run.synced": { base: string };
    "run.warning": { code: Warning["code"] };
    "run.finished": { status: RunStatus; pauseReason?: PauseReason };
    /** A speculative check has `behind`: the tasks ahead, whose outcomes it assumes. */
    "queue.verifying": { tasks: number[]; behind?: number[] };
    "task.output": { status: TaskOutput["status"] };
    "task.submitted": { commit: string };
    "task.landed": { commit: string };
    "task.projected": { pilotUsd?: number; projectedUsd?: number; totalUsd?: number };
  }
}

export const changesDraft = anyEvent("run.drafting", "run.approved", "run.amended", "run.discarded");

const changesWork = anyEvent(
  ...(["task.created", "task.reopened", "task.released", "task.unblocked", "task.answered"] as const),
  ...(["task.submitted", "task.completed", "task.cancelled", "task.deleted", "sync.requested"] as const),
);

/** After such an event it is too early for a run to end. */
export const bringsWork = (event: BoardEvent): boolean => changesWork(event) || changesDraft(event);

/** Logs an agent's or the lead's steps. What a model merely says stays in its transcript. */
export const agentEvents = (who: Speaker, emit: (event: NewEvent) => Promise<void>) => (step: AgentEvent) => {
  if (step.kind === "text") return;
  const message = step.kind === "tool" ? `${step.name} ${step.summary}` : step.message;
  emit({ event: `${who}.${step.kind}`, message: clip(message, 200) }).catch(() => {});
};

export const isAgentStep = anyEvent(
  "agent.tool",
  "agent.retry",
  "agent.compacted",
  "review.tool",
  "review.retry",
  "review.compacted",
);
export const isLeadStep = anyEvent(
  ...(["lead.tool", "lead.retry", "lead.compacted", "lead.sent_back"] as const),
  ...(["lead.limited", "run.rehearsing"] as const),
);

/** Too frequent for a feed that a person watches. */
export const isRoutine = anyEvent(
  ...(["task.created", "task.updated", "task.checking", "task.output", "task.unblocked"] as const),
  ...(["agent.tool", "review.tool", "queue.verifying"] as const),
);
