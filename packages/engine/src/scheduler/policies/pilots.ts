import { Ledger } from "@muster/agent";
import { isOpen, isReady, type Task } from "@muster/board";
import { plural } from "@muster/host";
import type { RunContext } from "../../api/session.ts";
import { formatCost } from "../../reports/totals.ts";
import { type Pilot, readPilots, savePilot } from "../../state/pilots.ts";
import { ledgerPath } from "../../store/layout.ts";
import type { TaskIndex } from "../../store/task-index.ts";

/** Keeps an agent fan-out's children back until its pilot has shown what they will cost and, if asked, is approved. */
export class PilotWatch {
  readonly #context: RunContext;
  readonly #index: TaskIndex;
  readonly #cleared = new Set<number>();
  readonly #leaders = new Set<number>();

  constructor(context: RunContext, index: TaskIndex) {
    this.#context = context;
    this.#index = index;
  }

  holds(task: Task): boolean {
    const parent = this.#index.parentOf(task);
    return parent !== undefined && this.#isWatched(parent) && !this.#leaders.has(task.id);
  }

  /** Decides on each fan-out whose pilot has finished. */
  async review(): Promise<void> {
    const { board, runId, settings } = this.#context;
    const terms = JSON.stringify([settings.budget, settings.reviewPilot]);
    for (const id of [...this.#index.breakers.keys()]) {
      const parent = this.#index.tasks.get(id);
      if (!parent || !this.#isWatched(parent)) continue;
      const known = readPilots(board, runId).find((pilot) => pilot.parent === id);
      const children = this.#index.childrenOf(id);
      const leaders = known?.leaders ?? children.slice(0, 1).map((child) => child.id);
      for (const leader of leaders) this.#leaders.add(leader);
      if (known?.cleared) this.#cleared.add(id);
      if (known?.cleared || known?.hold?.terms === terms) continue;
      const led = leaders.flatMap((leader) => board.find(leader) ?? []);
      const waiting = children.some((child) => isReady(child) && !leaders.includes(child.id));
      if (!waiting || led.some((task) => isReady(task) || task.status === "in_progress")) continue;

      const { pilot, projection } = this.#weigh(parent, leaders, led, terms);
      const saved = await board.transact((tx) => {
        // A person may have approved or corrected it meanwhile.
        const now = readPilots(tx, runId).find((other) => other.parent === id);
        if (JSON.stringify(now) !== JSON.stringify(known)) return false;
        savePilot(tx, runId, pilot);
        const about = { runId, taskId: id, subject: parent.subject };
        tx.emit({ ...about, event: "task.projected", ...projection });
        if (pilot.hold)
          tx.emit({
            ...about,
            event: "task.held",
            message: pilot.hold.message.split("\n").slice(1).join("; "),
          });
        return true;
      });
      if (saved && pilot.cleared) this.#cleared.add(id);
    }
  }

  #isWatched(parent: Task): boolean {
    return !parent.run && this.#index.breakers.has(parent.id) && !this.#cleared.has(parent.id);
  }

  #weigh(parent: Task, leaders: number[], led: readonly Task[], terms: string) {
    const { board, runId, settings } = this.#context;
    const { total, byAccount, unpriced } = new Ledger(ledgerPath(board, runId)).totals();
    const costOf = (id: number | undefined) => byAccount[String(id)]?.costUsd ?? 0;
    const left = (pilot: Pilot) =>
      this.#index
        .childrenOf(pilot.parent)
        .filter((child) => isOpen(child) && !pilot.leaders.includes(child.id));
    const ahead = (pilot: Pilot) =>
      left(pilot).reduce((sum, child) => sum + Math.max(0, pilot.costUsd - costOf(child.id)), 0);
    const pilot: Pilot = { parent: parent.id, leaders, costUsd: costOf(leaders[0]), cleared: false };
    const others = readPilots(board, runId).filter((other) => other.cleared);
    const projectedUsd = ahead(pilot);
    const totalUsd = others.reduce((sum, other) => sum + ahead(other), total.costUsd + projectedUsd);
    const rest = plural(left(pilot).length, "more task");
    const priced = pilot.costUsd > 0 && unpriced.length === 0;
    const message = priced
      ? `The pilot #${leaders[0]} cost ${formatCost(pilot.costUsd)}, so ${rest} may cost ${formatCost(projectedUsd)}, and take the run to ${formatCost(totalUsd)}.`
      : `The cost of the pilot #${leaders[0]} is not known, so nothing is projected for ${rest}.`;

    const { budget, reviewPilot } = settings;
    const tooDear = budget !== undefined && projectedUsd > 0 && totalUsd > budget;
    const commits = led.flatMap((task) => task.commit?.slice(0, 10) ?? []);
    const lines = [
      `The fan-out #${parent.id} waits. ${message}`,
      tooDear &&
        `That would pass the budget of ${formatCost(budget)}. Raise it with: muster resume --budget ${Math.ceil(totalUsd * 1.25)}`,
      reviewPilot &&
        (commits.length > 0
          ? `See the pilot's diff: git show ${commits.join(" ")}`
          : "The pilot changed nothing."),
      reviewPilot && `Correct it: muster answer ${leaders[0]} "<correction>"`,
      tooDear
        ? "Or go on as far as the budget lasts: muster approve"
        : "Or let the others start: muster approve",
    ];
    if (tooDear || reviewPilot)
      pilot.hold = {
        reason: tooDear ? "budget" : "approval",
        message: lines.filter(Boolean).join("\n"),
        terms,
      };
    else pilot.cleared = true;
    return {
      pilot,
      projection: { message, ...(priced && { pilotUsd: pilot.costUsd, projectedUsd, totalUsd }) },
    };
  }
}
