import fs from "node:fs";
import { MusterError } from "@muster/host";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { lease, scratchBoard } from "../board.fixture.ts";
import { diagnose } from "../index.ts";

afterEach(() => vi.useRealTimers());

const moves = {
  pending: ["completed", "failed", "cancelled", "waiting_confirmation"],
  in_progress: ["pending", "completed", "failed", "cancelled", "waiting_confirmation"],
  waiting_confirmation: ["pending", "completed", "failed", "cancelled"],
  failed: ["pending", "completed", "cancelled"],
  cancelled: ["pending"],
  completed: [],
};

/** The board as one list of dependencies per task. Each method says whether the operation is allowed. */
class Model {
  tasks = new Map();
  lastId = 0;
  waits = (id) => [...this.tasks.get(id).deps].filter((dep) => this.tasks.get(dep).status !== "completed");
  reaches = (from, to) => from === to || [...this.tasks.get(from).deps].some((dep) => this.reaches(dep, to));
  dependents = (id) => [...this.tasks.keys()].filter((other) => this.tasks.get(other).deps.has(id));

  create({ deps }) {
    if (!deps.every((dep) => this.tasks.has(dep))) return false;
    return this.tasks.set(++this.lastId, { status: "pending", owner: "", deps: new Set(deps) });
  }
  link({ id, other }, task) {
    if (!this.tasks.has(other) || this.reaches(other, id)) return false;
    if (task.status === "completed" && this.tasks.get(other).status !== "completed") return false;
    return task.deps.add(other);
  }
  unlink({ other }, task) {
    task.deps.delete(other);
    return this.tasks.has(other);
  }
  delete({ id }, task) {
    if (task.live || (task.status !== "completed" && this.dependents(id).length > 0)) return false;
    for (const other of this.tasks.values()) other.deps.delete(id);
    return this.tasks.delete(id);
  }
  claim({ id, owner }, task) {
    if (task.live || !["pending", "in_progress"].includes(task.status) || this.waits(id).length > 0)
      return false;
    return Object.assign(task, { status: "in_progress", owner, live: true });
  }
  set({ id, status, key }, task) {
    if ({ newest: !task.live, wrong: true, none: task.live, force: false }[key]) return false;
    if (status === task.status) return true;
    if (!moves[task.status].includes(status) || (status === "completed" && this.waits(id).length > 0))
      return false;
    return Object.assign(task, { status, live: false, owner: status === "pending" ? "" : task.owner });
  }
  expire() {
    for (const task of this.tasks.values()) task.live = false;
    return true;
  }
  apply(op) {
    const task = this.tasks.get(op.id);
    return Boolean((op.id === undefined || task) && this[op.kind](op, task));
  }
}

const actions = {
  create: (tx, { deps }) => tx.create({ subject: "t", blockedBy: deps }),
  link: (tx, { id, other }) => tx.update(id, { addBlockedBy: [other] }),
  unlink: (tx, { id, other }) => tx.update(id, { removeBlockedBy: [other] }),
  delete: (tx, { id }) => tx.delete(id),
  claim: (tx, { id, owner }, tokens) => tokens.set(id, tx.claim(id, { owner, hold: lease }).token),
  set: (tx, { id, status, key }, tokens) => {
    const keys = { newest: { token: tokens.get(id) ?? "x" }, wrong: { token: "x" }, force: { force: true } };
    return tx.setStatus(id, status, keys[key]);
  },
  expire: () => vi.setSystemTime(Date.now() + 61_000),
};

const id = fc.integer({ min: 1, max: 6 });
const op = (kind, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const operations = fc.array(
  fc.oneof(
    op("create", 4, { deps: fc.array(id, { maxLength: 2 }) }),
    op("link", 3, { id, other: id }),
    op("unlink", 1, { id, other: id }),
    op("delete", 1, { id }),
    op("claim", 3, { id, owner: fc.constantFrom("a", "b") }),
    op("set", 6, {
      id,
      status: fc.constantFrom(...moves.in_progress, "completed"),
      key: fc.constantFrom("newest", "wrong", "none", "force"),
    }),
    op("expire", 1),
  ),
  { minLength: 20, maxLength: 60, size: "max" },
);

const sorted = (ids) => [...ids].sort((a, b) => a - b);

test("random operations leave the files as a simple model predicts", async () => {
  const property = fc.asyncProperty(operations, async (ops) => {
    const { board, onDisk } = scratchBoard();
    const [model, tokens] = [new Model(), new Map()];
    for (const step of [{ kind: "create", deps: [] }, { kind: "create", deps: [1] }, ...ops]) {
      const logged = board.eventsEnd();
      const done = await board
        .transact((tx) => actions[step.kind](tx, step, tokens))
        .then(
          () => true,
          (error) => (error instanceof MusterError ? false : Promise.reject(error)),
        );
      expect(done, JSON.stringify(step)).toBe(model.apply(step));
      if (!done) expect(board.eventsEnd()).toBe(logged);
      expect(fs.readdirSync(board.dir).filter((name) => name.includes("task_"))).toHaveLength(
        model.tasks.size,
      );
      for (const [id, { status, owner, deps }] of model.tasks) {
        const file = onDisk(id);
        expect([
          file.status,
          file.owner,
          ...[file.blockedBy, file.unblockedBy, file.blocks].map(sorted),
        ]).toEqual([
          status,
          owner,
          sorted(model.waits(id)),
          sorted([...deps].filter((dep) => !model.waits(id).includes(dep))),
          model.dependents(id),
        ]);
      }
    }
    expect(diagnose(board).filter(({ kind }) => kind !== "dead-claim")).toEqual([]);
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) });
});
