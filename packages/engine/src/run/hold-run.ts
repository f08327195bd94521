import type { Repository } from "@muster/git";
import type { ExecuteOptions } from "../api/execute.ts";
import { involveModels } from "../api/preflight.ts";
import { RunContext } from "../api/session.ts";
import { joinVerifiers } from "../remote/join-cluster.ts";
import { withRunLock } from "../store/run-lock.ts";
import { type RunRecord, tasksOf } from "../store/runs.ts";
import { clearWreckage } from "../upkeep/recovery.ts";

/** Gives `work` the services of a run that no scheduler has, and starts no task. */
export function holdRun<T>(
  options: ExecuteOptions,
  repo: Repository,
  record: RunRecord,
  work: (context: RunContext) => Promise<T>,
): Promise<T> {
  const { board, signal } = options;
  return withRunLock(board, undefined, async () => {
    const usesModels =
      record.source === "goal" || involveModels(tasksOf(board.read().tasks.values(), record.runId));
    const context = new RunContext({ place: options, repo, record, usesModels, signal });
    options.onStart?.(() => context.scope.kill());
    const feed = board.follow(board.eventsEnd(), (events) => {
      for (const event of events) options.onEvent?.(event);
    });
    try {
      await context.checkpoint?.check();
      await clearWreckage(context);
      context.cluster = await joinVerifiers(context, record.base, options.connectCluster);
      return await work(context);
    } finally {
      feed.flush();
      feed.stop();
      await context.close();
    }
  });
}
