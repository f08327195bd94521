import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { call, say, startMessagesServer } from "./messages-server.ts";
import { folder, repository } from "./project.ts";

export const write = (path, content = `${path}\n`) => call("write_file", { path, content });
export const done = (summary = "Done", more = {}) =>
  call("TaskOutput", { status: "completed", summary, ...more });
/** The replies of a worker that writes one file and reports. */
export const makes = (path) => [[write(path), done(`Made ${path}`)]];
export const approve = (more = {}) => call("ReviewVerdict", { verdict: "approve", ...more });
export const reject = (file, text, more = {}) =>
  call("ReviewVerdict", { verdict: "reject", problems: [{ file, line: 1, text }], ...more });
export const update = (id, fields) => call("task_update", { task_id: id, ...fields });
export const keep = (ids, reason = "it is not touched by the change") =>
  call("task_keep", { task_ids: ids, reason });

/** A reply that is held back until `release()`. */
export function held(reply) {
  const hold = { reached: false, release: () => {}, reply: undefined };
  const released = new Promise((resolve) => {
    hold.release = resolve;
  });
  hold.reply = async () => {
    hold.reached = true;
    await released;
    return reply;
  };
  return hold;
}

export const create = (subject, fields = {}) => call("task_create", { subject, ...fields });

/**
 * A project whose models follow lists of replies: `lead`, one list for each task id, and `reviewer`, who approves
 * everything if it has no list.
 * A reply may be a function of the request. `heard[who]` is the text of the last request.
 */
export async function scripted(replies, { files = {}, config = {}, git = true } = {}) {
  const all = { "muster.config.json": JSON.stringify({ sandbox: "off", ...config }), ...files };
  const project = git ? repository(all) : folder();
  const asked = {};
  const heard = {};
  const server = await startMessagesServer(
    (request) => {
      const who = request.role === "worker" ? request.taskId : request.role;
      asked[who] = (asked[who] ?? 0) + 1;
      heard[who] = JSON.stringify([request.body.system, request.body.messages]);
      const reply = replies[who]?.[asked[who] - 1];
      return typeof reply === "function" ? reply(request) : typeof reply === "string" ? say(reply) : reply;
    },
    { reviews: "reviewer" in replies },
  );
  onTestFinished(async () => {
    await server.close();
    expect(server.violations).toEqual([]);
  });
  const start = (args, options = {}) => project.start(args, { env: server.env, ...options });
  const read = (path) => readFileSync(join(project.dir, path), "utf8");
  const task = (id) => JSON.parse(read(`.tasks/task_${id}.json`));
  const planFile = (plan) => {
    project.write({ "../plan.json": JSON.stringify({ goal: "Do the work", ...plan }) });
    return ["run", "--plan", "../plan.json", "--yes", "--json"];
  };
  const muster = (...args) => start(args).done;
  return { ...project, server, asked, heard, start, muster, read, task, planFile };
}

/** The files that a run's result points to. */
export function deliverables({ reportPath }) {
  const read = (name) => readFileSync(join(dirname(reportPath), name), "utf8");
  const log = read("run.log").trim().split("\n");
  return {
    read,
    report: read("report.md"),
    summary: JSON.parse(read("summary.json")),
    events: log.map((line) => JSON.parse(line)),
  };
}
