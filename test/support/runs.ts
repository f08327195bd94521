import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { call, startMessagesServer } from "./messages-server.ts";

/** Writes a plan beside the repository, so that the checkout stays clean, and returns its path. */
export function planFile(project, plan) {
  project.write({ "../plan.json": JSON.stringify(plan) });
  return join(project.root, "plan.json");
}

export async function eventsOf(project) {
  const { stdout } = await project.muster("logs", "--json");
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export const taskFile = (project, id) =>
  JSON.parse(readFileSync(join(project.dir, ".tasks", `task_${id}.json`), "utf8"));

/** A command that waits until `path` exists. The limit only keeps a broken test from hanging. */
export const awaitFile = (path) =>
  `i=0; until [ -e '${path}' ]; do i=$((i+1)); [ $i -lt 900 ] || exit 1; sleep 0.1; done`;

export const done = (summary) => call("TaskOutput", { status: "completed", summary });

/** A scripted server for one test, which fails if Muster breaks the protocol. */
export async function scripted(script) {
  const server = await startMessagesServer(script);
  onTestFinished(async () => {
    await server.close();
    expect(server.violations).toEqual([]);
  });
  return server;
}
