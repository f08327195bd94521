import { expect } from "vitest";
import { report } from "./agent-project.ts";
import { call } from "./messages-server.ts";
import { until } from "./scratch.ts";

export const write = (path, content = `${path}\n`) => call("write_file", { path, content });

/** Each task writes a file, copies it and reports. The first request for each copy is held until `release`. */
export function heldHalfway() {
  const held = new Map();
  const copy = (id) => call("bash", { command: `cp ${id}.txt ${id}.copy` });
  return {
    script({ turn, taskId }) {
      if (turn !== 1) return turn === 0 ? write(`${taskId}.txt`) : report();
      return held.has(taskId) ? copy(taskId) : new Promise((resolve) => held.set(taskId, resolve));
    },
    reached: (id) => until(() => held.has(id)),
    release: (id, reply = copy(id)) => held.get(id)(reply),
  };
}

export const turnsOf = ({ server }, id) =>
  server.requests.filter(({ taskId }) => taskId === id).map(({ turn }) => turn);

export async function expectLocalTree(project, files) {
  expect(project.git("diff", "--name-only", "main", "result").split("\n")).toEqual(files);
  const { cluster, local } = await project.trees();
  expect(cluster).toBe(local);
}
