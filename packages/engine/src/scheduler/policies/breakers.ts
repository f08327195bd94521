import { isReady, type Task } from "@muster/board";
import type { Progress } from "../../model/task-state.ts";
import { FAILURES_TO_HALT, isHalted } from "../../planning/fan-out.ts";

type Standing = "untried" | "retrying" | "failed" | "completed";

/**
 * Keeps a fan-out that is going badly from burning the budget. It counts and holds back only agents' work,
 * so a codemod's successes cannot hide the failures of its fallback, and its commands go on.
 */
export class Breaker {
  readonly #children: Record<Standing, Set<number>> = {
    untried: new Set(),
    retrying: new Set(),
    failed: new Set(),
    completed: new Set(),
  };

  forget(id: number): void {
    for (const ids of Object.values(this.#children)) ids.delete(id);
  }

  note(child: Task, progress: Pick<Progress, "attempt" | "handedOver">): void {
    this.forget(child.id);
    if (child.run && !progress.handedOver) return;
    if (child.status === "failed" || child.status === "completed") this.#children[child.status].add(child.id);
    else if (child.status === "in_progress" || isReady(child)) {
      this.#children[progress.attempt > 1 ? "retrying" : "untried"].add(child.id);
    }
  }

  /** Whether it has stopped for good, with children left. Retrying a failed child starts it again. */
  get tripped(): boolean {
    const { untried, retrying, failed, completed } = this.#children;
    return isHalted(failed.size, completed.size) && untried.size + retrying.size > 0;
  }

  holds(id: number): boolean {
    const { untried, retrying, failed, completed } = this.#children;
    if (!untried.has(id) && !retrying.has(id)) return false;
    if (this.tripped) return true;
    if (!isHalted(failed.size + retrying.size, completed.size)) return false;
    // It would trip if these retries failed too. Only as many go on as it takes to find out.
    const probes = [...retrying].sort((a, b) => a - b).slice(0, Math.max(1, FAILURES_TO_HALT - failed.size));
    return !probes.includes(id);
  }
}
