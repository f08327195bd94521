import type { TaskFields } from "../model/schemas.ts";
import { asWord } from "../parsing/lenient.ts";

export type ImportFormat =
  "task-folder" | "task-master" | "beads" | "spec-kit" | "kiro" | "backlog" | "markdown";

/** Another tool's task, with its references still in that tool's ids. */
export interface ForeignTask {
  key: string;
  /** Its key if the file was once imported as a plain checklist. */
  formerKey?: string;
  fields: TaskFields;
  /** As the source spells it. */
  status: string;
  owner?: string;
  waitsFor: string[];
  parent?: string;
  /** The source's own record, kept on the task so that nothing is lost. */
  original?: Record<string, unknown>;
}

export interface ForeignBoard {
  format: ImportFormat;
  tag?: string;
  /** The tasks refer to documents in the source's folder. */
  besideSpecification?: boolean;
  tasks: ForeignTask[];
  /** What was dropped or guessed. */
  notes: string[];
}

/** `held` tasks are not ready in their own tool, for a reason that Muster cannot know. */
export type ForeignState = "open" | "started" | "blocked" | "held" | "completed" | "cancelled" | "failed";

const spellings: Record<ForeignState, string> = {
  open: "pending open todo to_do new ready backlog not_started",
  started: "in_progress started doing active hooked",
  blocked: "blocked",
  held: "deferred review in_review on_hold pinned waiting_confirmation",
  completed: "completed complete done closed finished resolved",
  cancelled: "cancelled canceled deleted tombstone wontfix won't_do optional",
  failed: "failed",
};
const order: ForeignState[] = ["open", "started", "blocked", "held", "completed", "cancelled", "failed"];

export function stateOf(status: string): ForeignState | undefined {
  const word = String(asWord(status)) || "open";
  return order.find((state) => spellings[state].split(" ").includes(word));
}

export const isFinished = ({ status }: ForeignTask): boolean =>
  stateOf(status) === "completed" || stateOf(status) === "cancelled";

/** Gives a repeated id a key of its own, and says so. */
export function uniqueKeys(notes: string[]): (id: string) => string {
  const uses = new Map<string, number>();
  return (id) => {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    if (count === 1) return id;
    notes.push(`The id ${id} is used again. That task is imported as ${id}~${count}.`);
    return `${id}~${count}`;
  };
}

/** A description from titled parts, leaving out the empty ones. */
export const joinSections = (main: string | undefined, parts: Record<string, string | undefined>): string =>
  [main, ...Object.entries(parts).map(([title, text]) => text?.trim() && `${title}:\n${text}`)]
    .filter(Boolean)
    .join("\n\n");
