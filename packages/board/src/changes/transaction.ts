import { isDeepStrictEqual } from "node:util";
import { invalid, refused } from "@muster/host";
import { type Claim, type Hold, heldBy } from "../model/claim.ts";
import { commandsOf } from "../model/for-each.ts";
import type { TaskFields } from "../model/schemas.ts";
import type { Status } from "../model/status.ts";
import { dependenciesOf, listIds, type Task } from "../model/task.ts";
import type { NewEvent } from "../storage/events.ts";
import { sideFile } from "../storage/layout.ts";
import { checkedTask } from "../storage/task-file.ts";
import type { ChangeSet } from "./change-set.ts";
import { Edges } from "./edges.ts";
import { childChanges } from "./fan-out-change.ts";
import { Groups } from "./groups.ts";
import { type ClaimRequest, Lifecycle, type StatusOptions } from "./lifecycle.ts";

export type { ClaimRequest, StatusOptions } from "./lifecycle.ts";

export interface NewTask extends TaskFields, Pick<Task, "findings" | "moreFindings" | "codemod"> {
  /** An id from `reserveId`. */
  id?: number;
  blockedBy?: number[];
  parent?: number;
  runId?: string;
  modelCommands?: string[];
}

type GuardedField = "id" | "status" | "blockedBy" | "unblockedBy" | "blocks" | "groupBlockers";

/** A key set to undefined removes that field. */
export interface TaskPatch extends Partial<Omit<Task, GuardedField>> {
  addBlockedBy?: number[];
  removeBlockedBy?: number[];
}

function checkSubject({ subject }: Task): void {
  if (!subject.trim()) throw invalid("A task needs a subject. Give it a short title.");
}

/** A blank command exits 0, and so would pass for work or for proof. */
function checkCommands(task: Task): void {
  if ([task.run, ...commandsOf(task)].some((command) => command?.trim() === "")) {
    throw invalid("A task's command must not be blank. Give a shell command, or leave it out.");
  }
}

/** One change to the board. Let its errors end it: a step that throws may have done half its work. */
export class Transaction {
  readonly #changes: ChangeSet;
  readonly #edges: Edges;
  readonly #groups: Groups;
  readonly #lifecycle: Lifecycle;

  private constructor(changes: ChangeSet) {
    this.#changes = changes;
    this.#edges = new Edges(changes);
    this.#groups = new Groups(changes, this.#edges);
    this.#lifecycle = new Lifecycle(changes, this.#edges);
  }

  /** Collects what `change` does in `changes`. A cycle is refused here, once `change` has returned. */
  static run<T>(changes: ChangeSet, change: (tx: Transaction) => T): T {
    const tx = new Transaction(changes);
    const result = change(tx);
    if (result instanceof Promise) throw new TypeError("A change to the board must be synchronous.");
    tx.#edges.finish();
    return result;
  }

  find(id: number): Task | undefined {
    return this.#changes.find(id);
  }

  get(id: number): Task {
    return this.#changes.get(id);
  }

  /** Every readable task, in order of id. */
  all(): Task[] {
    return this.#changes.all();
  }

  highWaterMark(): number {
    return this.#changes.highWaterMark();
  }

  /** Refuses at once what would pass the board's limit only after many tasks were created. */
  requireRoom(count: number): void {
    this.#changes.requireRoom(count);
  }

  reserveId(): number {
    const id = this.highWaterMark() + 1;
    this.#changes.raiseMark(id);
    return id;
  }

  create({ id: reserved, blockedBy = [], parent, ...fields }: NewTask): Task {
    const changes = this.#changes;
    const id = reserved ?? this.highWaterMark() + 1;
    if (reserved !== undefined && changes.find(id))
      throw refused(`Task #${id} already exists. Use a new id.`);
    const fresh = { id, status: "pending", createdAt: changes.now, updatedAt: changes.now };
    const task = checkedTask({ ...fields, ...fresh });
    checkSubject(task);
    checkCommands(task);
    for (const other of blockedBy.concat(parent ?? [])) changes.get(other);
    changes.add(task);
    this.#edges.link(id, blockedBy);
    if (parent === undefined) this.#groups.refresh([id]);
    else this.#groups.setParent(id, parent);
    changes.announce("task.created", task);
    return changes.get(id);
  }

  update(id: number, { addBlockedBy = [], removeBlockedBy = [], ...fields }: TaskPatch): Task {
    const changes = this.#changes;
    const before = changes.get(id);
    const { status, blockedBy, unblockedBy, blocks, groupBlockers } = before;
    const after = checkedTask({
      ...before,
      ...fields,
      id,
      status,
      blockedBy,
      unblockedBy,
      blocks,
      groupBlockers,
    });
    if ("subject" in fields) checkSubject(after);
    if ("run" in fields || "accept" in fields) checkCommands(after);
    const changed = Object.keys(fields).filter(
      (key) => !isDeepStrictEqual(Reflect.get(before, key), Reflect.get(after, key)),
    );
    if (changed.length > 0) changes.patch(id, { ...after, parent: before.parent });
    if (changed.includes("parent")) this.#groups.setParent(id, after.parent);
    if (changed.includes("atomic")) this.#groups.atomicChanged(id);
    if (addBlockedBy.length + removeBlockedBy.length > 0) this.#rewire(id, addBlockedBy, removeBlockedBy);

    const task = changes.get(id);
    if (this.#edges.takeChange(id)) changed.push("blockedBy");
    if (changed.length > 0) changes.announce("task.updated", task, { fields: changed });
    if (status === "pending" && blockedBy.length > 0 && task.blockedBy.length === 0) {
      changes.announce("task.unblocked", task);
    }
    for (const { child, patch } of childChanges(before, task, () => this.childrenOf(id)))
      this.update(child.id, patch);
    return task;
  }

  childrenOf(id: number): Task[] {
    return this.#groups.childrenOf(id);
  }

  delete(id: number): Task {
    const changes = this.#changes;
    const task = changes.get(id);
    this.#lifecycle.refuseIfClaimed(id, "Release or cancel it first.");
    const dependents = this.#edges.findDependents(id);
    const waiting = dependents.filter((other) => other.status !== "completed" && other.id !== task.parent);
    if (task.status !== "completed" && waiting.some((other) => other.id !== id)) {
      const ids = listIds(waiting.map((other) => other.id));
      throw refused(
        `Task #${id} cannot be deleted while others wait on it (${ids}). Remove those dependencies first.`,
      );
    }
    const children = this.#groups.childrenOf(id);
    // They would silently lose the dependencies that they inherit.
    const unfinished = children.filter((child) => child.status !== "completed").map((child) => child.id);
    if (unfinished.length > 0) {
      throw refused(
        `Task #${id} has unfinished children (${listIds(unfinished)}). Delete them or change their parent first.`,
      );
    }
    for (const child of children) this.update(child.id, { parent: undefined });
    for (const other of dependents) this.#edges.unlink(other.id, id);
    for (const other of dependenciesOf(task)) this.#edges.unlink(id, other);
    changes.setClaim(id, undefined);
    changes.remove(id);
    changes.announce("task.deleted", task);
    return task;
  }

  claimOf(id: number): Claim | undefined {
    return this.#changes.claimOf(id);
  }

  claims(): Claim[] {
    return this.#changes.claims();
  }

  /** Takes over a claim that is dead or expired. */
  claim(id: number, request: ClaimRequest): { task: Task; token: string; claim: Claim } {
    return this.#lifecycle.claim(id, request);
  }

  /** Throws `LostClaim` unless `token` is that of the task's live claim. */
  checkClaim(id: number, token: string): Claim {
    return this.#lifecycle.checkClaim(id, token);
  }

  heartbeat(id: number, token: string): Task {
    const { hold } = this.checkClaim(id, token);
    if (hold.kind === "lease") this.rebind(id, token, hold);
    return this.get(id);
  }

  rebind(id: number, token: string, hold: Hold): Claim {
    const claim = heldBy(this.checkClaim(id, token), hold);
    this.#changes.setClaim(id, claim);
    return claim;
  }

  /** Also works for a claim that has ended, as long as nobody has taken the task since. */
  release(id: number, token: string, reason?: string, event?: { withRun: boolean }): Task {
    this.#lifecycle.claimWith(id, token);
    return this.setStatus(id, "pending", { force: true, reason, event });
  }

  setStatus(id: number, status: Status, options: StatusOptions = {}): Task {
    return this.#lifecycle.setStatus(id, status, options);
  }

  mendEdges(): void {
    this.#edges.mend();
  }

  /** Drops a task's edges to one that no longer exists, unless it still waits for that one. */
  forgetMissing(id: number, missing: number): void {
    if (this.find(missing) || this.get(id).blockedBy.includes(missing)) return;
    this.#edges.unlink(id, missing);
    this.#edges.unlink(missing, id);
  }

  readFile(relativePath: string): string | undefined {
    return this.#changes.readFile(sideFile(relativePath));
  }

  writeFile(relativePath: string, text: string): void {
    this.#changes.writeFile(sideFile(relativePath), text);
  }

  removeFile(relativePath: string): void {
    this.#changes.writeFile(sideFile(relativePath), null);
  }

  /** An event about a task gets that task's run, owner and subject, unless it has its own. */
  emit(event: NewEvent): void {
    const task = event.taskId === undefined ? undefined : this.#changes.peek(event.taskId);
    if (task) this.#changes.announce(event.event, task, event);
    else this.#changes.events.push(event);
  }

  #rewire(id: number, added: number[], removed: number[]): void {
    const task = this.get(id);
    for (const blocker of removed) {
      if (!dependenciesOf(task).includes(blocker)) this.get(blocker);
      if (this.#changes.peek(blocker)?.parent === id) {
        throw refused(
          `Task #${id} waits for #${blocker} as its parent. Delete that child or change its parent.`,
        );
      }
      if (task.groupBlockers?.includes(blocker)) {
        throw refused(
          `Task #${id} waits for #${blocker} because of a group. Remove that dependency from its parent, ` +
            "or remove its dependency on the atomic group's member.",
        );
      }
      this.#edges.unlink(id, blocker);
    }
    if (task.status === "completed" && added.some((blocker) => this.get(blocker).status !== "completed")) {
      throw refused(
        `Task #${id} is completed, so it cannot wait for anything. Add a new task for further work.`,
      );
    }
    this.#groups.makeExplicit(id, added);
    this.#edges.link(id, added);
    this.#groups.refresh([id]);
  }
}

/** Fills in reverse edges and moves completed blockers to `unblockedBy`, across the whole board. */
export const mendEdges = (tx: Transaction): void => tx.mendEdges();
