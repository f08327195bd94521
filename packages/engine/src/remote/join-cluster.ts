import { invalid, MusterError } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { redisAddress } from "../model/redis-address.ts";
import type { Cluster, ConnectCluster } from "../workspace/cluster.ts";
import { excludedPaths } from "../workspace/project.ts";

/** Connects a run that has the `redis` setting to its workers. */
export async function joinCluster(
  context: RunContext,
  base: string,
  connect: ConnectCluster | undefined,
): Promise<Cluster | undefined> {
  const { board, repo, settings, folder } = context;
  if (!settings.redis) return undefined;
  if (!connect || context.worker)
    throw invalid('A `worker` function cannot run on other machines. Leave it out, or set `redis` to "".');
  return connect({
    address: redisAddress(settings.redis, context.env),
    repo,
    base,
    settings,
    folder,
    boardDir: board.dir,
    exclude: excludedPaths(board, repo),
    emit: (event) => context.emit(event),
    warn: (message) => context.warn(message),
    abort: (reason) => context.abort(reason),
  });
}

/** For work on a stopped run, which needs workers only to verify. The cluster may be long gone by then. */
export async function joinVerifiers(
  context: RunContext,
  base: string,
  connect: ConnectCluster | undefined,
): Promise<Cluster | undefined> {
  if (!context.settings.remoteVerify || !context.settings.verify) return undefined;
  try {
    return await joinCluster(context, base, connect);
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    await context.emit({ event: "run.warning", message: `verify runs on this machine. ${error.message}` });
    return undefined;
  }
}
