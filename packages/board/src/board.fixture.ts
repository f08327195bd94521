import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Board } from "./index.ts";

export const lease = { kind: "lease", seconds: 60 };

/** A board in a temporary folder, with shorthands for single changes. */
export function scratchBoard() {
  const root = fs.mkdtempSync(join(tmpdir(), "muster-board-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const board = new Board(join(root, ".tasks"));
  const path = (name) => join(board.dir, name);
  const write = (name, content) => {
    fs.mkdirSync(board.dir, { recursive: true });
    const raw = typeof content === "string" || Buffer.isBuffer(content);
    fs.writeFileSync(path(name), raw ? content : JSON.stringify(content));
  };
  return {
    root,
    board,
    path,
    write,
    byHand: (...tasks) => {
      for (const task of tasks) write(`task_${task.id}.json`, { subject: "by hand", ...task });
    },
    onDisk: (id) => JSON.parse(fs.readFileSync(path(`task_${id}.json`), "utf8")),
    add: (fields = {}) => board.transact((tx) => tx.create({ subject: "a task", ...fields })),
    update: (id, patch) => board.transact((tx) => tx.update(id, patch)),
    set: (id, status, options = {}) => board.transact((tx) => tx.setStatus(id, status, options)),
    claim: (id, owner = "alice", hold = lease) => board.transact((tx) => tx.claim(id, { owner, hold })),
    log: () => board.events().events.map(({ event, taskId }) => `${event} ${taskId}`),
  };
}

/** The content of every file under a folder. */
export function contents(dir) {
  const names = fs.existsSync(dir) ? fs.readdirSync(dir, { recursive: true }) : [];
  const files = names.filter((name) => fs.statSync(join(dir, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(join(dir, name), "utf8")]));
}
