import { invalid, refused } from "@muster/host";
import { dependenciesOf, type Task } from "../model/task.ts";
import { limits } from "../parsing/limits.ts";
import type { ChangeSet } from "./change-set.ts";
import type { Edges } from "./edges.ts";

/**
 * Keeps the edges that follow from `parent` and `atomic`. They are recorded in `groupBlockers` and worked
 * out afresh when a cause changes, so the order in which the facts arrive does not matter.
 */
export class Groups {
  readonly #changes: ChangeSet;
  readonly #edges: Edges;
  /** By parent, its blockers from outside its group. Without this each new child would look at all the others. */
  readonly #handedDown = new Map<number, number[]>();

  constructor(changes: ChangeSet, edges: Edges) {
    this.#changes = changes;
    this.#edges = edges;
  }

  childrenOf(id: number): Task[] {
    return dependenciesOf(this.#changes.get(id)).flatMap((other) => {
      const task = this.#changes.peek(other);
      return task?.parent === id ? task : [];
    });
  }

  setParent(id: number, parent: number | undefined): void {
    const changes = this.#changes;
    if (parent !== undefined && changes.get(parent).status === "completed") {
      throw refused(`Task #${parent} is completed, so it cannot take a child. Choose another parent.`);
    }
    const formerAncestors = this.#ancestors(id);
    const former = changes.get(id).parent;
    if (former !== undefined) this.#edges.unlink(former, id);
    changes.patch(id, { parent });

    const members = this.#members(id);
    if (members.some((member) => this.#ancestors(member.id).length > limits.groupNesting)) {
      throw invalid(`Groups nest at most ${limits.groupNesting} deep. Give task #${id} a parent higher up.`);
    }
    const ancestors = [...formerAncestors, ...this.#ancestors(id)];
    const affected = ancestors.some((task) => task.atomic)
      ? () => true
      : (dependent: number) => ancestors.some((task) => task.id === dependent);
    this.refresh(members.flatMap((member) => [member.id, ...member.blocks.filter(affected)]));
    if (parent === undefined) return;
    this.makeExplicit(parent, [id]);
    this.#edges.link(parent, [id]);
  }

  atomicChanged(id: number): void {
    this.refresh(this.#members(id).flatMap((member) => member.blocks));
  }

  /** Lets these blockers stay when the group stops implying them. */
  makeExplicit(id: number, blockers: readonly number[]): void {
    const implied = this.#changes.get(id).groupBlockers;
    if (implied)
      this.#record(
        id,
        implied.filter((blocker) => !blockers.includes(blocker)),
      );
  }

  /** Brings the implied edges of these tasks, and of all below them, up to date. */
  refresh(ids: readonly number[]): void {
    const queue = new Set(ids);
    for (const id of queue) {
      queue.delete(id);
      const task = this.#changes.peek(id);
      if (!task || task.status === "completed") continue;
      const implied = this.#implied(task);
      for (const old of task.groupBlockers ?? []) if (!implied.has(old)) this.#edges.unlink(id, old);
      this.#edges.link(id, [...implied]);
      this.#record(id, [...implied]);
      this.#handedDown.delete(id);
      // Tasks that are each other's ancestors would go round for ever. The cycle check refuses them.
      if (this.#ancestors(id).some((ancestor) => ancestor.id === id)) continue;
      for (const child of this.childrenOf(id)) queue.add(child.id);
    }
  }

  #implied(task: Task): Set<number> {
    const former = new Set(task.groupBlockers);
    const own = new Set(dependenciesOf(task).filter((id) => !former.has(id)));
    const inherited = task.parent === undefined ? [] : this.#outsideBlockers(task.parent);
    const ownGroups = new Set([task.id, ...this.#ancestors(task.id).map(({ id }) => id)]);
    const units = [...own, ...inherited]
      .flatMap((id) => this.#ancestors(id))
      .filter((group) => group.atomic && !ownGroups.has(group.id))
      .map(({ id }) => id);
    const unfinished = (id: number) => (this.#changes.peek(id)?.status ?? "completed") !== "completed";
    return new Set([...inherited, ...units].filter((id) => !own.has(id) && unfinished(id)));
  }

  #outsideBlockers(parent: number): number[] {
    const isOutside = (id: number) => !this.#ancestors(id).some((ancestor) => ancestor.id === parent);
    const blockers =
      this.#handedDown.get(parent) ?? this.#changes.peek(parent)?.blockedBy.filter(isOutside) ?? [];
    this.#handedDown.set(parent, blockers);
    return blockers;
  }

  #record(id: number, implied: number[]): void {
    if (String(this.#changes.get(id).groupBlockers ?? []) === String(implied)) return;
    this.#changes.patch(id, { groupBlockers: implied.length > 0 ? implied : undefined });
  }

  /** Nearest first. */
  #ancestors(id: number): Task[] {
    const found: Task[] = [];
    for (let task = this.#changes.peek(id); task?.parent !== undefined; ) {
      task = this.#changes.peek(task.parent);
      if (!task || found.includes(task)) break;
      found.push(task);
    }
    return found;
  }

  /** The task and all below it. */
  #members(id: number): Task[] {
    const members = new Set([this.#changes.get(id)]);
    for (const member of members) for (const child of this.childrenOf(member.id)) members.add(child);
    return [...members];
  }
}
