import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call, DUMMY_KEY } from "../support/messages-server.ts";
import { projectRoot } from "../support/scratch.ts";

test("the live test starts only with its own key, and passes when its goal is met", async () => {
  const rename = call("bash", { command: "perl -pi -e 's/\\badd\\b/sum/g' src/*" });
  const lead = [call("task_create", { subject: "Rename", files: ["src/**"] })];
  const script = ({ role, turn }) =>
    role === "lead" ? (lead[turn] ?? "Planned.") : [rename, report()][turn];
  const { env, server } = await agentProject(script, []);
  const live = (more) =>
    promisify(execFile)(process.execPath, ["--import", "tsx", "test/live/run.ts"], {
      cwd: projectRoot,
      env: { ...env, ...server.env, MUSTER_LIVE_BASE_URL: server.url, ...more },
    });
  expect((await live({})).stdout).toContain("Not run");
  expect(server.requests).toEqual([]);
  expect((await live({ MUSTER_LIVE_API_KEY: DUMMY_KEY })).stdout).toContain("Passed");
});
