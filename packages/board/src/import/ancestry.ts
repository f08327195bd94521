import { limits } from "../parsing/limits.ts";
import type { ForeignTask } from "./foreign.ts";

/** A task, then its parent, and so on upwards. */
export type LineOf = (task: ForeignTask) => ForeignTask[];

export function ancestry(tasks: readonly ForeignTask[]): LineOf {
  const byKey = new Map<string | undefined, ForeignTask>(tasks.map((task) => [task.key, task]));
  return (task) => {
    const line = new Set([task]);
    // The board refuses deeper groups, so there is no need to follow them.
    for (const member of line)
      if (line.size <= limits.groupNesting) line.add(byKey.get(member.parent) ?? member);
    return [...line];
  };
}
