import { expect, test } from "vitest";
import { call, startMessagesServer } from "../support/messages-server.ts";
import { repository } from "../support/project.ts";

function run(project, plan, env = {}) {
  project.write({ "../plan.json": JSON.stringify({ verify: "", sandbox: "off", ...plan }) });
  return project.start(["run", "--plan", "../plan.json", "--branch", "out", "--yes", "--json"], { env }).done;
}

test("a fan-out passes odd names as arguments, and one without a match warns", async () => {
  const names = ["[id].js", "!x.js", "*.js", "-n.js", "a b.js", "$(touch y).js"];
  const project = repository(Object.fromEntries(names.map((name) => [name, "old\n"])));
  const each = { subject: "Each", forEach: { files: "*.js", batch: 2 }, run: 'echo new | tee "$@"' };
  const none = { subject: "None", forEach: { files: "*.py" }, run: "false" };
  const result = await run(project, { tasks: [each, none] });
  expect(result.code, result.text).toBe(0);
  for (const name of names) expect(project.git("cat-file", "blob", `out:${name}`)).toBe("new");
  expect(project.git("rev-list", "--count", "main..out")).toBe("3");
  expect(result.json.warnings.join()).toContain("matched no file");
});

test("an atomic group lands as one commit, and one that fails lands nothing", async () => {
  const project = repository({ a: "old\n", b: "old\n" });
  const tasks = [
    { key: "good", subject: "Both", atomic: true, forEach: { files: ["a", "b"] }, run: 'echo new > "$1"' },
    { key: "bad", subject: "Half", atomic: true, blockedBy: ["good"] },
    { subject: "Only a", parent: "bad", run: "echo newer > a" },
  ];
  const result = await run(project, { verify: "cmp a b", attempts: 1, tasks });
  expect(result.code, result.text).toBe(1);
  expect(project.git("rev-list", "--count", "main..out")).toBe("1");
  expect(project.git("show", "out:a")).toBe("new");
  expect((await project.muster("get", 2, "--json")).json.status).toBe("failed");
});

test("a fan-out whose fallback keeps failing stops its agents, and its commands go on", async () => {
  const names = ["a1", "a2", "a3", "b1", "b2", "b3", "b4", "b5", "b6", "c1"];
  const project = repository(Object.fromEntries(names.map((name) => [`src/${name}`, "old\n"])));
  const server = await startMessagesServer(() => call("TaskOutput", { status: "failed", summary: "No." }));
  const command = 'case "$1" in src/b*) exit 1;; esac; echo new > "$1"';
  const tasks = [{ subject: "Each", forEach: { files: "src" }, run: command, fallback: "agent" }];
  const result = await run(project, { jobs: 1, attempts: 2, tasks }, server.env).finally(server.close);
  expect(result.code, result.text).toBe(1);
  expect([...new Set(server.requests.map((request) => request.taskId))]).toEqual([5, 6, 7]);
  expect(project.git("diff", "--name-only", "main", "out")).toBe("src/a1\nsrc/a2\nsrc/a3\nsrc/c1");
  expect(result.json.warnings.join()).toContain("the fan-out was stopped");
});
