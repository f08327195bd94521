import type { Meter } from "@muster/agent";
import type { Task } from "@muster/board";
import { bullets, paragraphs, section } from "../../model/prose.ts";
import type { RunRecord } from "../../model/run.ts";
import type { Settings } from "../../model/settings.ts";
import type { RunStore } from "../../store/run-store.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MOST_LISTED = 200;

export interface LeadParts {
  run: RunStore;
  workspace: Workspace;
  meter: Meter;
  tip(): Promise<string>;
  signal: AbortSignal;
}

/** What any lead is told of the run's checks and tasks. */
export function situation(
  record: RunRecord,
  settings: Settings,
  title: string,
  tasks: readonly Task[],
  line: (task: Task) => string,
) {
  const listed = tasks.length > MOST_LISTED ? tasks.filter((task) => task.parent === undefined) : tasks;
  return paragraphs(
    section("The user's checks of the run", bullets(settings.accept ?? [])),
    section("Your checks of the run", bullets(record.leadChecks)),
    section(title, bullets(listed.slice(0, MOST_LISTED).map(line))),
    `Up to ${settings.jobs} tasks run at once.`,
  );
}
