// How long a task that has no `estimate` will take, from its earlier attempts and its siblings.

import type { BoardEvent, Task } from "@muster/board";
import type { Tasks } from "../model/tasks.ts";

const SHORTEST = 0.5;

/** Powers of two: the order of tasks is worked out again only when an estimate has really changed. */
const coarse = (seconds: number) => 2 ** Math.round(Math.log2(Math.max(seconds, SHORTEST)));

/** Tasks of one kin do the same thing: under one parent, or with one command. */
const kinOf = ({ parent, run }: Task) => (parent === undefined ? run : `#${parent}`);

export class Estimates {
  readonly #claimedAt = new Map<number, number>();
  readonly #own = new Map<number, number>();
  readonly #kin = new Map<string | undefined, { seconds: number; count: number }>();

  readonly of = (task: Task): number | undefined => {
    const known = [this.#own.get(task.id) ?? [], this.#ofKin(task) ?? []].flat();
    // An attempt that failed early says little of the next.
    return task.estimate ?? (known.length > 0 ? Math.max(...known) : undefined);
  };

  /** Returns whether an estimate has changed. */
  learn(events: readonly BoardEvent[], tasks: Tasks): boolean {
    let changed = false;
    for (const { event, taskId = 0, time, status } of events) {
      if (event === "task.claimed") this.#claimedAt.set(taskId, Date.parse(time));
      const [since, task] = [this.#claimedAt.get(taskId), tasks.get(taskId)];
      const isOver = event === "task.output" || event === "task.attempt_failed";
      if (!isOver || since === undefined || !task || task.forEach) continue;
      this.#claimedAt.delete(taskId);
      const [seconds, kin, before] = [(Date.parse(time) - since) / 1000, kinOf(task), this.#ofKin(task)];
      if (kin !== undefined && status === "completed") {
        const sum = this.#kin.get(kin) ?? { seconds: 0, count: 0 };
        this.#kin.set(kin, { seconds: sum.seconds + seconds, count: sum.count + 1 });
      }
      if (seconds > 4 * SHORTEST) this.#own.set(taskId, coarse(seconds));
      changed ||= this.#ofKin(task) !== before || (status !== "completed" && this.#own.has(taskId));
    }
    return changed;
  }

  #ofKin(task: Task): number | undefined {
    const sum = this.#kin.get(kinOf(task));
    return sum && coarse(sum.seconds / sum.count);
  }
}
