import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { agentProject } from "./agent-project.ts";
import { startCli } from "./cli.ts";
import { startRedis, startWorker } from "./redis.ts";
import { until } from "./scratch.ts";

/** An `agentProject` with a Redis. Workers get the scripted server's key, and the coordinator gets none. */
export async function clusterProject(script, tasks, { redis: redisOptions = {}, ...options } = {}) {
  const project = await agentProject(script, tasks, options);
  const redis = await startRedis(project, redisOptions);
  const started = [];
  onTestFinished(async () => {
    for (const { child } of started) child.kill("SIGKILL");
    await Promise.all(started.map(({ done }) => done));
    await redis.stop();
  });
  const keep = (process) => started.push(process) && process;
  const keyless = (args, env = {}) => keep(startCli(project, [...args, "--json"], { env }));
  const tree = (branch) => project.git("rev-parse", `${branch}^{tree}`);
  return {
    ...project,
    redis,
    keyless,
    coordinate: (args = [], env = {}) => keyless([...project.runArgs, "--redis", redis.url, ...args], env),
    worker(name, { jobs = 1, env = project.server.env, home = undefined } = {}) {
      const args = ["--redis", redis.url, "--jobs", jobs, ...(name ? ["--name", name] : [])];
      return keep(startWorker(project, args, { env, home }));
    },
    read: (...path) => readFileSync(join(project.dir, ".tasks", ...path), "utf8"),
    /** The trees of the cluster's branch and of the same plan run on this machine, on a board of its own. */
    async trees() {
      const args = ["run", "--plan", "../plan.json", "--yes", "--branch", "local", "--dir", "../board"];
      const local = await project.start(args).done;
      if (local.code !== 0) throw new Error(local.text);
      return { cluster: tree("result"), local: tree("local") };
    },
  };
}

export const says = ({ seen }, pattern) =>
  until(() => pattern.test(seen.stdout + seen.stderr), String(pattern)).catch((error) => {
    throw new Error(`${error.message} in:\n${seen.stdout}${seen.stderr}`);
  });
