import type { Finding } from "@muster/analysis";
import { isOrdered, type NewTask, type Task, type Transaction } from "@muster/board";
import { clip, literalGlob, plural, showRawBytes } from "@muster/host";

/** One child to be. */
export interface Part {
  files: string[];
  findings?: Finding[];
  /** The earlier parts that it waits for, by index. */
  after?: number[];
  /** Its files import each other, and are too many for one worker. */
  largeCycle?: boolean;
}

const MOST_FINDINGS = 500;

/** A task's file is rewritten at each step, and an agent reads these, so their number is bounded. */
export function findingFields(
  findings: readonly Finding[] | undefined,
): Pick<Task, "findings" | "moreFindings"> {
  return {
    findings: findings
      ?.slice(0, MOST_FINDINGS)
      .map(({ path, line, message }) => ({ path, line, message: clip(message, 1000) })),
    moreFindings: (findings && findings.length > MOST_FINDINGS) || undefined,
  };
}

export function subjectFor(parent: Task, files: readonly string[]): string {
  const more = files.length > 1 ? ` and ${files.length - 1} more` : "";
  return `${clip(parent.subject, 200)}: ${clip(showRawBytes(files[0] ?? ""), 200)}${more}`;
}

/** What a child takes over from its fan-out, or from the sibling that it is split off. */
export function inherited(task: Task): Omit<NewTask, "subject"> {
  const { description, run, accept, priority, estimate, timeout, fallback, runId, modelCommands } = task;
  return { description, run, accept, priority, estimate, timeout, fallback, runId, modelCommands };
}

/** No file of a cycle can go first, so a large one is a fan-out of its own that lands as a whole. */
function cycleFields({ forEach }: Task, files: readonly string[]): Partial<NewTask> {
  return {
    atomic: true,
    forEach: { files: files.map(literalGlob), from: forEach?.from, batch: forEach?.batch },
  };
}

/** Creates a fan-out's children. Among agents the first is a pilot, and the others wait to learn from it. */
export function expand(tx: Transaction, parent: Task, parts: readonly Part[], lead = ""): Task[] {
  const { id: taskId, runId, subject, forEach } = parent;
  // Findings and imports make unlike tasks, so there a pilot that fails must not strand the others.
  const waitForPilot = !parent.run && !forEach?.from && !isOrdered(forEach);
  tx.requireRoom(parts.length);
  const children: Task[] = [];
  for (const { files, findings, after = [], largeCycle } of parts) {
    children.push(
      tx.create({
        ...inherited(parent),
        ...(largeCycle ? cycleFields(parent, files) : findingFields(findings)),
        subject: subjectFor(parent, files),
        files,
        parent: taskId,
        blockedBy: (waitForPilot ? [0] : after).flatMap((index) => children[index]?.id ?? []),
      }),
    );
  }
  tx.update(taskId, { expanded: true });
  const count = parts.reduce((sum, { files }) => sum + files.length, 0);
  const message = `${lead}${plural(count, "file")} in ${plural(parts.length, "task")}`;
  tx.emit({ event: "task.expanded", runId, taskId, subject, message });
  return children;
}
