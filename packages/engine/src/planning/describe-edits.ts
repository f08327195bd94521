import type { Transaction } from "@muster/board";
import { checksByPerson } from "../model/tasks.ts";
import type { Edit } from "../store/drafts.ts";
import { readRun } from "../store/runs.ts";

const refs = (ids: readonly number[]) => ids.map((id) => `#${id}`).join(", ");
const show = (value: unknown) => (value === undefined ? "(none)" : JSON.stringify(value));

function listChanges(what: string, before: readonly string[], after: readonly string[] = before): string[] {
  return [
    ...before.filter((item) => !after.includes(item)).map((item) => `- ${what}: ${item}`),
    ...after.filter((item) => !before.includes(item)).map((item) => `+ ${what}: ${item}`),
  ];
}

/** The plan's diff, a line for each change. Call it before the edits are applied. */
export function describeEdits(tx: Transaction, runId: string, edits: readonly Edit[]): string[] {
  const record = readRun(tx, runId);
  return edits.flatMap((edit) => {
    if (edit.kind === "run") {
      return [
        ...listChanges("goal", [record.goal], [edit.goal ?? record.goal]),
        ...listChanges("constraint", record.constraints, edit.constraints),
        ...listChanges("check of the run", record.leadChecks, edit.accept),
      ];
    }
    const task = tx.find(edit.id);
    const name = `#${edit.id}${task ? ` ${task.subject}` : ""}`;
    switch (edit.kind) {
      case "create":
        return `+ #${edit.id} ${edit.fields.subject}`;
      case "codemod":
        return `~ ${name}: its open tasks run the codemod of the pilot #${edit.pilot}, which reproduced that pilot's change. Agents take over where it fails or changes nothing: ${edit.codemod}`;
      case "keep":
        return `= ${name}: stays, because ${edit.reason}`;
      case "tell":
        return `~ ${name}: its worker is told: ${edit.text}`;
      case "question":
        return `? #${edit.id} ${edit.text}${edit.holds.length > 0 ? ` (holds back ${refs(edit.holds)})` : ""}`;
      default: {
        const why = edit.reason ? `: ${edit.reason}` : "";
        if (edit.status === "cancelled") {
          const checks = task ? checksByPerson(task) : [];
          return [
            `- ${name}: cancelled${why}`,
            ...checks.map((check) => `- your check of #${edit.id}: ${check}`),
          ];
        }
        const before = new Map(Object.entries(task ?? {}));
        const lines = Object.entries(edit.fields).map(
          ([key, value]) => `~ ${name}: ${key} ${show(before.get(key))} → ${show(value)}`,
        );
        if (edit.addBlockedBy?.length) lines.push(`~ ${name}: now waits for ${refs(edit.addBlockedBy)}`);
        if (edit.removeBlockedBy?.length)
          lines.push(`~ ${name}: no longer waits for ${refs(edit.removeBlockedBy)}`);
        if (edit.parent !== undefined) lines.push(`~ ${name}: now part of #${edit.parent}`);
        if (edit.status === "pending") lines.push(`~ ${name}: starts again${why}`);
        return lines;
      }
    }
  });
}
