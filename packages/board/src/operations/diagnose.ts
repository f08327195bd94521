import fs from "node:fs";
import { join } from "node:path";
import { listFolder, MusterError, plural } from "@muster/host";
import { mendEdges, type Transaction } from "../changes/transaction.ts";
import { describeHolder, isLive } from "../model/claim.ts";
import { describeCycle, findCycle } from "../model/graph.ts";
import { describeDoubt, staleEdges } from "../model/stale-edges.ts";
import { dependenciesOf, type Task } from "../model/task.ts";
import { BoardFiles } from "../storage/board-files.ts";
import { CLAIMS, claimFile } from "../storage/layout.ts";
import type { Board } from "./board.ts";

export interface Finding {
  kind:
    | "corrupt-file"
    | "foreign-file"
    | "dangling-edge"
    | "one-way-edge"
    | "stale-blocker"
    | "cycle"
    | "dead-claim"
    | "missing-claim"
    | "temporary-file";
  message: string;
  remedy: string;
  fixable: boolean;
  taskId?: number;
}

/** A fix runs under the lock, some time after the look, so it checks again what it relies on. */
interface Case extends Omit<Finding, "fixable"> {
  fix?: (tx: Transaction) => void;
}

const remedy = "Run `muster doctor --fix`.";
/** A younger temporary file may belong to a write that is under way. */
const TEMPORARY_FILE_AGE_MS = 60_000;

function* danglingEdges(tasks: Map<number, Task>, exists: (id: number) => boolean): Generator<Case> {
  for (const task of tasks.values()) {
    const about = { kind: "dangling-edge", taskId: task.id } as const;
    // Dropping one of these would start a task whose groundwork may never have been done.
    for (const id of task.blockedBy.filter((blocker) => !exists(blocker))) {
      yield {
        ...about,
        message: `Task #${task.id} waits for #${id}, which does not exist.`,
        remedy: `Restore task_${id}.json, or run \`muster update ${task.id} --remove-blocked-by ${id}\`.`,
      };
    }
    for (const id of [...task.unblockedBy, ...task.blocks].filter((other) => !exists(other))) {
      const message = `Task #${task.id} has an edge to #${id}, which does not exist.`;
      yield { ...about, message, remedy, fix: (tx) => tx.forgetMissing(task.id, id) };
    }
    if (task.parent !== undefined && !exists(task.parent)) {
      const message = `The parent of task #${task.id}, #${task.parent}, does not exist.`;
      yield {
        ...about,
        message,
        remedy: `Restore task_${task.parent}.json, or remove "parent" from the task.`,
      };
    }
  }
}

function* oneWayEdges(tasks: Map<number, Task>): Generator<Case> {
  const { fixes, doubtful } = staleEdges(tasks);
  for (const [taskId, fields] of fixes) {
    const about = { taskId, remedy, fix: mendEdges };
    if (fields.blocks) {
      yield {
        ...about,
        kind: "one-way-edge",
        message: `"blocks" of task #${taskId} lacks tasks that wait for it.`,
      };
    }
    if (fields.blockedBy) {
      const message = `"blockedBy" of task #${taskId} is out of step with the status of its dependencies.`;
      yield { ...about, kind: "stale-blocker", message };
    }
  }
  for (const edge of doubtful) yield { kind: "one-way-edge", taskId: edge.waiter, ...describeDoubt(edge) };
  for (const { id, parent, blocks } of tasks.values()) {
    const group = parent === undefined ? undefined : tasks.get(parent);
    if (!group || group.status === "completed" || blocks.includes(group.id)) continue;
    if (dependenciesOf(group).includes(id)) continue;
    const fix = (tx: Transaction) => {
      tx.update(id, { parent: undefined });
      tx.update(id, { parent });
    };
    yield {
      kind: "one-way-edge",
      taskId: id,
      message: `Task #${parent} does not wait for its child #${id}.`,
      remedy,
      fix,
    };
  }
}

function* claimCases(files: BoardFiles, tasks: Map<number, Task>, corrupt: Set<unknown>): Generator<Case> {
  const started = [...tasks.values()].filter((task) => task.status === "in_progress").map(({ id }) => id);
  for (const taskId of new Set([...files.claimIds(), ...started])) {
    const claim = files.claim(taskId);
    const isStarted = tasks.get(taskId)?.status === "in_progress";
    if (claim && isLive(claim) && (isStarted || corrupt.has(taskId))) continue;
    const fix = (tx: Transaction) => {
      const current = tx.claimOf(taskId);
      if (tx.find(taskId)?.status !== "in_progress") tx.removeFile(claimFile(taskId));
      else if (!current || !isLive(current)) tx.setStatus(taskId, "pending", { reason: "its claim ended" });
    };
    const holder = claim ? ` by ${describeHolder(claim)}` : "";
    yield claim || !isStarted
      ? {
          kind: "dead-claim",
          taskId,
          message: `The claim on task #${taskId}${holder} has ended.`,
          remedy,
          fix,
        }
      : {
          kind: "missing-claim",
          taskId,
          message: `Task #${taskId} is in progress with no claim.`,
          remedy,
          fix,
        };
  }
}

function* temporaryFiles(dir: string): Generator<Case> {
  const isOld = (path: string) =>
    Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) >
    TEMPORARY_FILE_AGE_MS;
  const paths = [".", "state", CLAIMS].flatMap((folder) =>
    listFolder(join(dir, folder))
      .filter((name) => /^\..+\.[0-9a-f]{12}\.tmp$/.test(name))
      .map((name) => join(dir, folder, name))
      .filter(isOld),
  );
  if (paths.length === 0) return;
  const fix = () => {
    for (const path of paths) fs.rmSync(path, { force: true });
  };
  const message = `An interrupted write left ${plural(paths.length, "temporary file")} in ${dir}.`;
  yield { kind: "temporary-file", message, remedy, fix };
}

function* cases(board: Board): Generator<Case> {
  const files = new BoardFiles(board.dir);
  const { tasks, problems } = files.tasks();
  const corrupt = new Set(problems.map(({ id }) => id));
  for (const { id, message } of problems) {
    yield id === undefined
      ? { kind: "foreign-file", message, remedy: "Import the file, or move it out of the board." }
      : { kind: "corrupt-file", taskId: id, message, remedy: "Correct the file, or restore it from git." };
  }
  yield* danglingEdges(tasks, (id) => tasks.has(id) || corrupt.has(id));
  yield* oneWayEdges(tasks);
  const cycle = findCycle(tasks);
  if (cycle) {
    yield {
      kind: "cycle",
      taskId: cycle[0],
      message: `Tasks wait for each other in a cycle: ${describeCycle(cycle)}.`,
      remedy: `Remove one edge, for example with \`muster update ${cycle[0]} --remove-blocked-by ${cycle[1]}\`.`,
    };
  }
  yield* claimCases(files, tasks, corrupt);
  yield* temporaryFiles(board.dir);
}

const findingOf = ({ fix, ...finding }: Case): Finding => ({ ...finding, fixable: fix !== undefined });

/** What is wrong with the board. Changes nothing. */
export const diagnose = (board: Board): Finding[] => [...cases(board)].map(findingOf);

/** Fixes what is safe to fix and returns those findings. `diagnose` then lists what is left. */
export async function repair(board: Board): Promise<Finding[]> {
  const found = [...cases(board)];
  const done = new Set<Case["fix"]>();
  for (const fix of new Set(found.flatMap((one) => one.fix ?? []))) {
    try {
      await board.transact(fix);
      done.add(fix);
    } catch (error) {
      // The fix would close a cycle or touch a corrupt file, so its finding stays.
      if (!(error instanceof MusterError && error.kind === "invalid")) throw error;
    }
  }
  return found.filter(({ fix }) => done.has(fix)).map(findingOf);
}
