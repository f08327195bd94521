import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { awaitFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const sources = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`src/${i}.txt`, "old\n"]));
const fanOut = { subject: "Renew", forEach: { files: "src/*.txt" } };
const worked = ({ server }) =>
  [...new Set(server.requests.map(({ taskId }) => taskId))].sort((a, b) => a - b);
const script = ({ turn, taskId }) =>
  turn === 0 ? call("write_file", { path: `by-${taskId}.txt`, content: `work of ${taskId}\n` }) : report();

test("a fan-out that would pass the budget pauses after its pilot, until the budget is raised", async () => {
  // Dear cache reads and writes make the pilot's cost large beside what one request reserves.
  const models = { "claude-sonnet-5-6": { input: 1000, output: 0.01, cacheRead: 1000, cacheWrite: 1000 } };
  const project = await agentProject(script, [fanOut], { files: sources(12), config: { models } });
  const { code, json } = await project.run(["--budget", 40]);
  expect([code, json.pauseReason, worked(project)]).toEqual([3, "budget", [2]]);
  const [{ pilotUsd, projectedUsd, totalUsd }] = await project.events(/projected/);
  const { total } = project.server.requests.reduce(
    ({ total }, { usage }) => ({
      total: total + usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    }),
    { total: 0 },
  );
  expect(pilotUsd).toBeCloseTo(total / 1000, 2);
  expect([projectedUsd, totalUsd]).toEqual([expect.closeTo(pilotUsd * 11), expect.closeTo(pilotUsd * 12)]);

  expect([(await project.resume()).json.pauseReason, worked(project)]).toEqual(["budget", [2]]);
  expect((await project.resume("--budget", 1000)).json.status).toBe("completed");
});

test("--review-pilot waits for a person, whose correction is reviewed too and reaches the other children", async () => {
  const project = await agentProject(script, [fanOut, { subject: "Unrelated" }], { files: sources(3) });
  const first = await project.run(["--review-pilot"]);
  expect([first.code, first.json.pauseReason, worked(project)]).toEqual([3, "approval", [2, 3]]);
  expect(first.stderr).toContain(`git show ${project.task(3).commit.slice(0, 10)}`);

  await project.muster("answer", 3, "Keep the old name");
  expect([(await project.resume()).json.pauseReason, worked(project)]).toEqual(["approval", [2, 3, 6]]);
  expect((await project.muster("approve")).code).toBe(0);
  expect((await project.muster("status")).text).toContain("The pilot was approved.");
  expect((await project.resume()).json.status).toBe("completed");
  const brief = JSON.stringify(project.server.requests.find(({ taskId }) => taskId === 4).body);
  expect(brief).toMatch(/Keep the old name.*\+work of 3.*then corrected.*\+work of 6/);
});

test("a live run follows the approval of its pilot", async () => {
  const tasks = [fanOut, { subject: "Keep the run alive", run: awaitFile("GO").replace("'GO'", '"$GO"') }];
  const project = await agentProject(script, tasks, { files: sources(2) });
  const live = project.start([...project.runArgs, "--review-pilot"], { GO: `${project.root}/go` });
  await until(() => live.seen.stderr.includes("muster approve"));
  await project.muster("approve");
  await until(() => worked(project).includes(4));
  project.write({ "../go": "" });
  expect((await live.done).json.status).toBe("completed");
});
