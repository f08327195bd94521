import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { call, startMessagesServer } from "./messages-server.ts";
import { repository } from "./project.ts";

export const report = (summary = "Done.", rest = {}) =>
  call("TaskOutput", { status: "completed", summary, ...rest });

/** A script in which each task writes `<id>.txt` and reports. */
export const writeAndReport = ({ turn, taskId }) =>
  turn === 0 ? call("write_file", { path: `${taskId}.txt`, content: `${taskId}\n` }) : report();

export const numbered = (count) => Array.from({ length: count }, (_, i) => ({ subject: `Task ${i + 1}` }));

/** A repository, a plan of `tasks` and a scripted server. Any request that breaks the API's rules fails the test. */
export async function agentProject(
  script,
  tasks,
  { config = {}, plan = {}, files = {}, server: options = {} } = {},
) {
  const project = repository({
    "muster.config.json": JSON.stringify({ sandbox: "off", ...config }),
    ...files,
  });
  const server = await startMessagesServer(script, options);
  onTestFinished(async () => {
    await server.close();
    expect(server.violations).toEqual([]);
  });
  const keyed = tasks.map((task, i) => ({ key: `t${i + 1}`, ...task }));
  project.write({ "../plan.json": JSON.stringify({ goal: "Number the files", ...plan, tasks: keyed }) });
  const start = (args, env = {}, node = []) =>
    project.start([...args, "--json"], { env: { ...server.env, ...env }, node });
  const runArgs = ["run", "--plan", "../plan.json", "--yes", "--branch", "result"];
  return {
    ...project,
    server,
    start,
    runArgs,
    run: (args = [], env = {}) => start([...runArgs, ...args], env).done,
    resume: (...args) => start(["resume", ...args]).done,
    task: (id) => JSON.parse(readFileSync(join(project.dir, ".tasks", `task_${id}.json`), "utf8")),
    async events(name) {
      const { stdout } = await project.muster("logs", "--json");
      const all = stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      return all.filter(({ event }) => name.test(event));
    },
  };
}
