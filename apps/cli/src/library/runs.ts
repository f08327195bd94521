import { resolve } from "node:path";
import {
  activeRunId,
  configSchema,
  type ExecuteOptions,
  functionWorker,
  type GivenSettings,
  loadPlan,
  planSchema,
  type RunResult,
  resumeRun,
  startRun,
  withRedisPassword,
} from "@muster/engine";
import { z } from "zod";
import { connectCluster } from "../invocation/cluster.ts";
import type * as Api from "./api.ts";
import { checked, defined, explained, locationSchema, projectOf, shown } from "./boundary.ts";

const callback = <T>() =>
  z.custom<T>((value) => typeof value === "function", "expected a function").optional();

const optionsSchema = z.strictObject({
  ...configSchema.omit({ $schema: true }).shape,
  ...locationSchema.shape,
  approve: callback<Api.ResumeOptions["approve"]>(),
  worker: callback<Api.Worker>(),
  onEvent: callback<Api.ResumeOptions["onEvent"]>(),
  signal: z.instanceof(AbortSignal).optional(),
});

/** An approval from elsewhere, or an abort, must not wait for the caller's answer. */
function unlessAborted(answer: boolean | Promise<boolean>, signal: AbortSignal): Promise<boolean> {
  return new Promise((settle, fail) => {
    if (signal.aborted) fail(signal.reason);
    signal.addEventListener("abort", () => fail(signal.reason), { once: true });
    Promise.resolve(answer).then((approved) => settle(approved === true), fail);
  });
}

function carryOut(
  options: Api.ResumeOptions,
  begin: (options: ExecuteOptions & { flags: GivenSettings }) => Promise<RunResult>,
): Promise<RunResult> {
  return explained(async () => {
    const given = checked("the options", optionsSchema, options);
    const { cwd, dir, env, approve, worker, onEvent, signal, ...settings } = given;
    signal?.throwIfAborted();
    // Listeners are called from a file watcher, where their error would end the caller's process.
    const listener = new AbortController();
    const fail = (error: unknown) => listener.abort(error);
    const project = projectOf({ cwd, dir, env });
    const result = await begin({
      ...project,
      env: withRedisPassword(project.env, options.redis),
      connectCluster,
      flags: defined(settings),
      signal: signal ? AbortSignal.any([signal, listener.signal]) : listener.signal,
      worker: worker && functionWorker((job) => worker({ ...job, task: shown(job.task) })),
      approve:
        approve &&
        ((preview, settled) =>
          unlessAborted(approve({ ...preview, tasks: preview.tasks.map(shown) }), settled)),
      onEvent(event) {
        if (onEvent && !listener.signal.aborted) (async () => onEvent(structuredClone(event)))().catch(fail);
      },
    });
    listener.signal.throwIfAborted();
    return defined(result);
  });
}

export const run: typeof Api.run = async (options = {}) => {
  // `run("a goal")` would otherwise run the board.
  checked("the options", z.looseObject({}), options);
  const { goal, plan: given, ...rest } = options;
  return carryOut(rest, async (execution) => {
    const plan =
      typeof given === "string"
        ? await loadPlan(resolve(execution.cwd, given))
        : checked("the plan", planSchema.optional(), given);
    return startRun({ ...execution, goal: checked("the goal", z.string().optional(), goal), plan });
  });
};

export const resume: typeof Api.resume = (options = {}) =>
  carryOut(options, (execution) => resumeRun(execution, activeRunId(execution.board)));
