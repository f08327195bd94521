import { refused } from "@muster/host";
import { z } from "zod";
import { applyEdit } from "../planning/apply-edit.ts";
import type { TaskEditor } from "../planning/lead/task-tools.ts";
import { unfinishedRun } from "../store/runs.ts";
import { readStored, writeStored } from "../store/stored.ts";
import type { Project } from "../workspace/project.ts";
import { transact } from "./change-board.ts";
import { completeByHand } from "./complete-by-hand.ts";

const LAST_CALL = "state/last-edit.json";
const lastCallSchema = z.object({ callId: z.string(), id: z.number() });

/** Puts edits straight on the board. `confirm` is asked before one that an unfinished run would act on. */
export function boardEditor(project: Project, confirm: (question: string) => Promise<boolean>): TaskEditor {
  const { board } = project;
  return {
    view: (look) => board.preview(look),
    async edit(callId, make) {
      const last = readStored(board, LAST_CALL, lastCallSchema);
      if (last?.callId === callId) return last.id;
      const runId = unfinishedRun(board)?.runId;
      if (runId) {
        const edit = board.preview((tx) => make(() => tx.reserveId()));
        if (
          !(await confirm(
            `Run ${runId} is unfinished and will act on this: ${JSON.stringify(edit)}\nApply it?`,
          ))
        ) {
          throw refused(
            "The user did not approve this change to the unfinished run. They can use `muster amend`.",
          );
        }
      }
      return transact(project, (tx) => {
        const edit = make(() => tx.reserveId());
        applyEdit(tx, edit, { kind: "board" });
        const id = "id" in edit ? edit.id : 0;
        writeStored(tx, LAST_CALL, { callId, id });
        return id;
      });
    },
    async complete(id, signal) {
      const task = board.get(id);
      if (task.runId !== undefined && task.runId === unfinishedRun(board)?.runId) {
        throw refused(
          `Task #${id} belongs to a run, where it completes when its work lands. The user can run: muster update ${id} --status completed`,
        );
      }
      await completeByHand(project, id, { signal, confirm });
    },
  };
}
