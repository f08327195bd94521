import { EventEmitter, on } from "node:events";
import {
  type Board,
  claimOne,
  DEFAULT_LEASE_SECONDS,
  isReady,
  locateBoard,
  looseId,
  looseIds,
  looseStatus,
  rankTasks,
  taskFieldsSchema,
  taskOutputSchema,
} from "@muster/board";
import {
  answerTask,
  cancelOne,
  cancelRun,
  cancelStartingRun,
  checkpointed,
  reportOutput,
  retryTask,
  setAsideLatest,
  settleDeadRun,
} from "@muster/engine";
import { z } from "zod";
import type * as Api from "./api.ts";
import { checked, defined, explained, locationSchema, placeOf } from "./boundary.ts";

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
  const place = placeOf(checked("the board's location", locationSchema, location));
  const { board } = place;
  const { notice } = locateBoard({ cwd: place.cwd, dir: location.dir ?? place.env.MUSTER_DIR });
  if (notice) process.emitWarning(notice, "MusterWarning");
  const withId = <T>(id: number, work: (id: number) => T | Promise<T>) =>
    explained(() => work(checked("the task's id", looseId, id)));
  return {
    dir: board.dir,
    get: (id) => withId(id, (id) => board.get(id)),
    list: (filter = {}) =>
      explained(() => {
        const { status } = checked("the filter", filterSchema, filter);
        return [...board.read().tasks.values()].filter((task) => !status || task.status === status);
      }),
    ready: () =>
      explained(() => {
        const { tasks } = board.read();
        return [...tasks.values()].filter(isReady).sort(rankTasks(tasks).compare);
      }),
    problems: () => explained(() => board.read().problems.map(({ message }) => message)),
    add: (task) =>
      explained(() => {
        const fields = checked("the task", newTaskSchema, task);
        return board.transact((tx) => tx.create(fields));
      }),
    update: (id, change) =>
      withId(id, (id) => {
        const patch = defined(checked("the change", changeSchema, change));
        return board.transact((tx) => tx.update(id, patch));
      }),
    delete: (id) => withId(id, (id) => board.transact((tx) => tx.delete(id))),
    claim: (request) =>
      explained(async () => {
        await settleDeadRun(place);
        const won = await claimOne(board, checked("the claim", claimSchema, request));
        return won && { task: won.task, token: won.token };
      }),
    heartbeat: (id, token) => withId(id, (id) => board.transact((tx) => tx.heartbeat(id, token))),
    release: (id, token) => withId(id, (id) => board.transact((tx) => tx.release(id, token))),
    report: (id, token, report, options = {}) =>
      withId(id, (id) => {
        const output = checked("the output", taskOutputSchema.strict(), report);
        const { commit, signal } = checked("the report's options", reportingSchema, options);
        return reportOutput({ ...place, signal }, { id, token, output, commit });
      }),
    answer: (id, text) =>
      withId(id, (id) => checkpointed(place, answerTask(board, id, checked("the answer", z.string(), text)))),
    retry: (id) =>
      withId(id, (id) => settleDeadRun(place).then(() => checkpointed(place, retryTask(board, id)))),
    cancel: (id) =>
      withId(id, (id) => settleDeadRun(place).then(() => checkpointed(place, cancelOne(board, id)))),
    cancelRun: () =>
      explained(async () => {
        if (await setAsideLatest(place)) return;
        await settleDeadRun(place);
        if (!(await cancelStartingRun(board))) await checkpointed(place, cancelRun(board));
      }),
    events: ({ signal } = {}) => eventsFrom(board, board.eventsEnd(), signal),
  };
};
