import { resolve } from "node:path";
import { importTasks } from "@muster/board";
import { oneLine, plural } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";

const names = {
  "task-folder": "a folder of task files",
  "task-master": "Task Master",
  beads: "Beads",
  "spec-kit": "Spec Kit",
  kiro: "Kiro",
  backlog: "Backlog.md",
  markdown: "a Markdown checklist",
};

export async function bringIn(command: Command, path: string): Promise<void> {
  const { board, cwd, print } = contextOf(command);
  const result = await importTasks(board, resolve(cwd, path), command.opts<{ tag?: string }>());
  const created = result.tasks.filter((task) => task.created);
  const known = result.tasks.length - created.length;
  const lines = [
    ...created.map(
      ({ id, originalId, subject }) =>
        `#${id}: ${subject}${result.format === "markdown" ? "" : ` (was ${originalId})`}`,
    ),
    `Imported ${plural(created.length, "task")} from ${names[result.format]}${known > 0 ? `; ${known} already on the board` : ""}.`,
    ...result.warnings.map((warning) => `warning: ${warning}`),
  ];
  print(result, lines.map(oneLine).join("\n"));
}
