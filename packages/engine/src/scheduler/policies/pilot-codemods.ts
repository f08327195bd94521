// A pilot may return a command that makes its change in any file. If that proves true, the other children run it.

import { isOpen, type Task } from "@muster/board";
import { clip, plural } from "@muster/host";
import { idsOf } from "../../model/tasks.ts";
import { warning } from "../../model/warnings.ts";
import { adoptCodemod } from "../../planning/fan-out/adopt-codemod.ts";
import { tryCodemod } from "../../planning/fan-out/try-codemod.ts";
import invitation from "../../prompts/pilot.md";
import { openDraft } from "../../store/drafts.ts";
import { pilotOf, savePilot } from "../../store/pilots.ts";
import type { RunStore } from "../../store/run-store.ts";
import { readRun, warnRun } from "../../store/runs.ts";
import type { TaskIndex } from "../../store/task-index.ts";
import { blame } from "../../workspace/blame.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Background, type Scheduling } from "./background.ts";
import type { Policy } from "./policy.ts";

const SAMPLE_FILES = 8;

export function pilotCodemods(
  run: RunStore,
  index: TaskIndex,
  workspace: Workspace,
  scheduling: Scheduling,
): Policy & { isUndecided(fanOut: number): boolean } {
  const { board, runId } = run;
  const background = new Background(scheduling);
  /** The fan-outs in which a child has offered a codemod. */
  const offers = new Set<number>();
  const leadersOf = (id: number) =>
    index.pick(pilotOf(board, runId, id)?.leaders ?? idsOf(index.childrenOf(id).slice(0, 1)));
  const othersOf = (id: number, leader: Task) =>
    index.childrenOf(id).filter((child) => child.id !== leader.id && isOpen(child));
  const codemodOf = (task: Task | undefined) => task?.status === "completed" && task.output?.codemod?.trim();

  async function decide(id: number, leaders: Task[], last: Task, codemod: string, signal: AbortSignal) {
    await run.emit({
      event: "task.codemod",
      taskId: id,
      message: `trying the pilot's: ${clip(codemod, 300)}`,
    });
    const fault = await tryCodemod(workspace, leaders, codemod, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      return blame(error).reason;
    });
    const { yes } = workspace.settings;
    await board.transact((tx) => {
      // A run has one draft at a time, so it is tried again when that one is settled.
      if (!fault && !yes && readRun(tx, runId).draft !== undefined) return;
      const known = pilotOf(tx, runId, id) ?? {
        parent: id,
        leaders: idsOf(leaders),
        costUsd: 0,
        cleared: false,
      };
      savePilot(tx, runId, { ...known, tried: last.id });
      const fanOut = tx.find(id);
      if (fanOut?.status !== "pending" || fanOut.run) return;
      const refusal = `#${id}: agents do the rest, since the codemod of the pilot #${last.id} was not adopted: ${fault}`;
      if (fault) warnRun(tx, runId, warning("fan-out", refusal, id));
      else if (yes) adoptCodemod(tx, id, codemod);
      else
        openDraft(tx, runId, {
          kind: "codemod",
          approved: false,
          edits: [{ kind: "codemod", id, codemod, pilot: last.id }],
        });
    });
  }

  return {
    isUndecided: (id) => background.has(id),
    notice(id) {
      const task = index.tasks.get(id);
      background.follow(id, task);
      const parent = task && codemodOf(task) ? index.parentOf(task) : undefined;
      if (parent?.runId === runId && parent.forEach && !parent.run) offers.add(parent.id);
    },
    async reconcile() {
      for (const id of [...offers].filter((one) => !background.has(one))) {
        const leaders = leadersOf(id);
        const last = leaders.at(-1);
        const codemod = codemodOf(last);
        const isNew =
          last &&
          index.tasks.get(id)?.status === "pending" &&
          pilotOf(board, runId, id)?.tried !== last.id &&
          othersOf(id, last).length > 0;
        if (isNew && codemod) background.start(id, (signal) => decide(id, leaders, last, codemod, signal));
        else offers.delete(id);
      }
      return background.verdict;
    },
    holds: (task) => background.has(task.parent ?? 0),
    stop: () => background.stop(),
    async brief(task) {
      const parent = index.parentOf(task);
      if (!parent?.forEach || parent.run || leadersOf(parent.id).at(-1)?.id !== task.id) return undefined;
      const others = othersOf(parent.id, task).flatMap(({ files }) => files);
      // Other children's findings are unlike this one's, and are not its business.
      const step = Math.ceil(others.length / SAMPLE_FILES);
      const sample = parent.forEach.from
        ? ""
        : `, such as ${others.filter((_, i) => i % step === 0).join(", ")}`;
      if (others.length === 0) return undefined;
      return `## You are the pilot\nThe same task waits for ${plural(others.length, "more file")}${sample}.\n${invitation.trim()}`;
    },
  };
}
