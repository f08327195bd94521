import { EventEmitter, on } from "node:events";
import {
  type Board,
  DEFAULT_LEASE_SECONDS,
  isReady,
  looseId,
  looseIds,
  looseStatus,
  rankTasks,
  type Task,
  taskFieldsSchema,
  taskOutputSchema,
} from "@muster/board";
import {
  activeRunId,
  addTask,
  answerTask,
  approveTask,
  cancelRun,
  cancelTask,
  claimTask,
  deleteTask,
  listRuns,
  redoTask,
  releaseTask,
  renewClaim,
  reportOutput,
  retryTask,
  updateTask,
} from "@muster/engine";
import { z } from "zod";
import type * as Api from "./api.ts";
import { checked, defined, explained, locationSchema, projectOf, shown } from "./boundary.ts";

const newTaskSchema = z.strictObject({
  ...taskFieldsSchema.shape,
  blockedBy: looseIds.optional(),
  parent: looseId.optional(),
});
const changeSchema = newTaskSchema
  .omit({ blockedBy: true })
  .extend({ addBlockedBy: looseIds, removeBlockedBy: looseIds })
  .partial();
const filterSchema = z.strictObject({ status: looseStatus.optional() });
const reportingSchema = z.strictObject({ commit: z.string(), signal: z.instanceof(AbortSignal) }).partial();
const claimSchema = z.strictObject({
  owner: z.string(),
  id: looseId.optional(),
  lease: z.number().default(DEFAULT_LEASE_SECONDS),
});

async function* eventsFrom(
  board: Board,
  offset: number,
  signal?: AbortSignal,
): AsyncIterable<Api.MusterEvent> {
  const emitter = new EventEmitter();
  const feed = board.follow(offset, (events) => emitter.emit("events", events));
  try {
    for await (const [events] of on(emitter, "events", { signal })) yield* events;
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    feed.stop();
  }
}

export const openBoard: typeof Api.openBoard = (location = {}) => {
  const project = projectOf(checked("the board's location", locationSchema, location));
  const { board } = project;
  const withId = (id: number, work: (id: number) => Task | Promise<Task>) =>
    explained(() => work(checked("the task's id", looseId, id))).then(shown);
  return {
    dir: board.dir,
    get: (id) => withId(id, (id) => board.get(id)),
    list: (filter = {}) =>
      explained(() => {
        const { status } = checked("the filter", filterSchema, filter);
        return [...board.read().tasks.values()]
          .filter((task) => !status || task.status === status)
          .map(shown);
      }),
    ready: () =>
      explained(() => {
        const { tasks } = board.read();
        return [...tasks.values()].filter(isReady).sort(rankTasks(tasks).compare).map(shown);
      }),
    problems: () => explained(() => board.read().problems.map(({ message }) => message)),
    add: (task) => explained(() => addTask(project, checked("the task", newTaskSchema, task))).then(shown),
    update: (id, change) =>
      withId(id, async (id) => {
        const patch = defined(checked("the change", changeSchema, change));
        return (await updateTask(project, id, { patch })).task;
      }),
    delete: (id) => withId(id, (id) => deleteTask(project, id)),
    claim: (request) =>
      explained(async () => {
        const won = await claimTask(project, checked("the claim", claimSchema, request));
        return won && { task: shown(won.task), token: won.token };
      }),
    heartbeat: (id, token) => withId(id, async (id) => (await renewClaim(project, id, token)).task),
    release: (id, token) => withId(id, (id) => releaseTask(project, id, token)),
    report: (id, token, report, options = {}) =>
      withId(id, (id) => {
        const output = checked("the output", taskOutputSchema.strict(), report);
        const { commit, signal } = checked("the report's options", reportingSchema, options);
        return reportOutput({ ...project, signal }, { id, token, output, commit });
      }),
    answer: (id, text) =>
      withId(id, (id) => answerTask(project, id, checked("the answer", z.string(), text))),
    approve: (id) => withId(id, (id) => approveTask(project, id)),
    retry: (id) => withId(id, (id) => retryTask(project, id)),
    redo: (id, text) => withId(id, (id) => redoTask(project, id, checked("the objection", z.string(), text))),
    runs: () => explained(() => listRuns(board)),
    cancel: (id) => withId(id, (id) => cancelTask(project, id)),
    cancelRun: () => explained(async () => void (await cancelRun(project, activeRunId(board)))),
    events: ({ signal } = {}) => eventsFrom(board, board.eventsEnd(), signal),
  };
};
