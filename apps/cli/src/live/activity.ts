import { anyEvent, type BoardEvent, type EventCode, type Task } from "@muster/board";
import { isAgentStep, isLeadStep } from "@muster/engine";

export interface TaskActivity {
  id: number;
  subject: string;
  status: Task["status"];
  owner: string;
  attempt: number;
  /** Its current step, its question, or why it failed. */
  step: string;
  claimedAt?: number;
  queue?: "waiting" | "verifying";
}

/** Who is doing what, as the events tell it. */
export interface Activity {
  tasks: Map<number, TaskActivity>;
  /** Work that belongs to no task, such as planning or the final checks. */
  phase?: string;
  /** The tasks that were seen from claim to completion, and the time that they took together. */
  timed: { count: number; ms: number };
}

export const noActivity = (): Activity => ({ tasks: new Map(), timed: { count: 0, ms: 0 } });

const statusAfter: Record<string, Task["status"]> = {
  "task.claimed": "in_progress",
  "task.released": "pending",
  "task.reopened": "pending",
  "task.completed": "completed",
  "task.failed": "failed",
  "task.waiting": "waiting_confirmation",
  "task.cancelled": "cancelled",
} satisfies Partial<Record<EventCode, Task["status"]>>;

function taskAfter(task: TaskActivity, entry: BoardEvent): TaskActivity {
  const { event, owner = "", attempt = 1 } = entry;
  const message = String(entry.message ?? "");
  const status = statusAfter[event];
  if (status === "in_progress") {
    const claimedAt = Date.parse(entry.time);
    return { ...task, status, owner, attempt, claimedAt, step: "", queue: undefined };
  }
  if (status) return { ...task, status, step: message, claimedAt: undefined, queue: undefined };
  if (event === "task.submitted" || (event === "task.output" && entry.status === "completed"))
    return { ...task, queue: "waiting" };
  if (event === "review.started") return { ...task, queue: undefined, step: "with the reviewer" };
  if (event === "review.approved") return { ...task, queue: "waiting" };
  if (event === "task.rejected") return { ...task, queue: undefined, step: `rejected: ${message}` };
  if (event === "task.checking") return { ...task, step: `checking: ${message}` };
  if (event === "task.sent_back") return { ...task, step: `sent back: ${message}` };
  return isAgentStep(entry) ? { ...task, step: message } : task;
}

const endsPhase = anyEvent(
  "run.started",
  "run.resumed",
  "run.approved",
  "run.amended",
  "run.discarded",
  "task.claimed",
);

function phaseAfter(phase: string | undefined, entry: BoardEvent): string | undefined {
  const { event, message = "" } = entry;
  if (event === "base.checking") return `Checking the base: ${message}`;
  if (event === "gate.checking") return `Final checks: ${message}`;
  if (event === "run.drafting") return "Planning";
  if (isLeadStep(entry)) return `Planning: ${message}`;
  return endsPhase(entry) ? undefined : phase;
}

const unseen = (id: number): TaskActivity => ({
  id,
  subject: "",
  status: "pending",
  owner: "",
  attempt: 1,
  step: "",
});

/** Folds a batch of one run's events into what was known before. */
export function fold(before: Activity, events: readonly BoardEvent[]): Activity {
  const tasks = new Map(before.tasks);
  let { phase, timed } = before;
  for (const entry of events) {
    const { event, taskId, subject } = entry;
    phase = phaseAfter(phase, entry);
    if (event === "queue.verifying" && Array.isArray(entry.tasks)) {
      const ahead = Array.isArray(entry.behind) ? entry.behind : [];
      for (const task of tasks.values()) {
        if (entry.tasks.includes(task.id)) tasks.set(task.id, { ...task, queue: "verifying" });
        else if (task.queue === "verifying" && !ahead.includes(task.id))
          tasks.set(task.id, { ...task, queue: "waiting" });
      }
    }
    if (taskId === undefined) continue;
    const task = tasks.get(taskId) ?? unseen(taskId);
    if (event === "task.completed" && task.claimedAt !== undefined)
      timed = { count: timed.count + 1, ms: timed.ms + Date.parse(entry.time) - task.claimedAt };
    if (event === "task.deleted") tasks.delete(taskId);
    else tasks.set(taskId, taskAfter(typeof subject === "string" ? { ...task, subject } : task, entry));
  }
  return { tasks, phase, timed };
}

/** Takes in what no event has told this view: the state before a resume, and task files edited by hand. */
export function withTasks(activity: Activity, onDisk: readonly Task[]): Activity {
  const merged = onDisk.map(({ id, subject, status, owner, failure, output }): [number, TaskActivity] => {
    const known = activity.tasks.get(id);
    if (known?.status === status) return [id, { ...known, subject }];
    const step = status === "in_progress" ? "" : (failure ?? output?.summary ?? "");
    // The event that completes it may be on its way, and will need the time of the claim.
    return [id, { ...unseen(id), subject, status, owner, step, claimedAt: known?.claimedAt }];
  });
  return { ...activity, tasks: new Map(merged) };
}

/** The mean task so far, times what is left: shared among the slots, or along the longest chain if that is longer. */
export function timeLeft(
  { tasks, timed }: Activity,
  { jobs, chain }: { jobs: number; chain: number },
  now: number,
): number | undefined {
  const open = [...tasks.values()].filter(({ status }) => status === "pending" || status === "in_progress");
  if (timed.count === 0 || open.length === 0) return undefined;
  // The quickest tasks finish first, so those that have already taken longer count too.
  const overdue = open
    .map(({ claimedAt = now }) => now - claimedAt)
    .filter((ms) => ms > timed.ms / timed.count);
  const mean = overdue.reduce((sum, ms) => sum + ms, timed.ms) / (timed.count + overdue.length);
  // A task that is overdue is still not done.
  const rests = open.map(({ claimedAt = now }) => Math.max(mean / 10, mean - (now - claimedAt)));
  const shared = rests.reduce((sum, rest) => sum + rest) / Math.min(jobs, open.length);
  return Math.max(shared, (chain - 1) * mean + rests.reduce((a, b) => Math.min(a, b)));
}
