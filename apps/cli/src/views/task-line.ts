import { listIds, statusMarks, type Task } from "@muster/board";
import { oneLine } from "@muster/host";

/** `[ ] #2: subject (blocked by: 1) @owner` */
export function formatTaskLine(task: Task): string {
  const waits = task.blockedBy.length > 0 ? ` (blocked by: ${listIds(task.blockedBy)})` : "";
  const owner = task.owner ? ` @${oneLine(task.owner)}` : "";
  return `${statusMarks[task.status]} #${task.id}: ${oneLine(task.subject)}${waits}${owner}`;
}
