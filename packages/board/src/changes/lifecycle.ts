import { invalid, refused } from "@muster/host";
import { type Claim, describeHolder, type Hold, isLive, LostClaim, newClaim } from "../model/claim.ts";
import type { Status } from "../model/status.ts";
import { listIds, type Task } from "../model/task.ts";
import type { EventCode, EventDetails, EventFields } from "../storage/events.ts";
import type { ChangeSet } from "./change-set.ts";
import type { Edges } from "./edges.ts";

export interface ClaimRequest {
  owner: string;
  hold: Hold;
  /** Further fields for the event. */
  event?: EventDetails;
}

export interface StatusOptions {
  token?: string;
  /** Who asks. Another person's `open` claim is then respected. */
  owner?: string;
  /** Overrides a live claim. */
  force?: boolean;
  reason?: string;
  commit?: string;
  /** A run completed the task. The run keeps `blocks` whole, so the board is not searched for dependents. */
  landed?: boolean;
  /** Further fields for the event. */
  event?: EventDetails & EventFields["task.released"];
}

const transitions: Record<Status, Status[]> = {
  pending: ["in_progress", "completed", "failed", "waiting_confirmation", "cancelled"],
  in_progress: ["pending", "completed", "failed", "waiting_confirmation", "cancelled"],
  waiting_confirmation: ["pending", "completed", "failed", "cancelled"],
  failed: ["pending", "completed", "cancelled"],
  cancelled: ["pending"],
  completed: [],
};

const eventOnEntering: Record<Status, EventCode> = {
  pending: "task.reopened",
  in_progress: "task.claimed",
  completed: "task.completed",
  failed: "task.failed",
  waiting_confirmation: "task.waiting",
  cancelled: "task.cancelled",
};

function checkTransition({ id, status }: Task, next: Status): void {
  if (transitions[status].includes(next)) return;
  const remedy =
    status === "completed"
      ? "Add a new task for further work."
      : `Reopen it first: \`muster update ${id} --status pending\`.`;
  throw refused(`Task #${id} is ${status}, so it cannot become ${next}. ${remedy}`);
}

/** The state machine, and the claims that guard it. */
export class Lifecycle {
  readonly #changes: ChangeSet;
  readonly #edges: Edges;

  constructor(changes: ChangeSet, edges: Edges) {
    this.#changes = changes;
    this.#edges = edges;
  }

  claim(id: number, { owner, hold, event }: ClaimRequest): { task: Task; token: string; claim: Claim } {
    const changes = this.#changes;
    const claim = newClaim(id, owner, hold);
    const before = changes.get(id);
    this.refuseIfClaimed(id, "Take another task, or wait until it is released.");
    if (before.status !== "in_progress") checkTransition(before, "in_progress");
    this.#refuseIfBlocked(before, "start");
    if (before.status === "in_progress")
      changes.announce("task.released", before, { message: "its claim ended" });
    changes.setClaim(id, claim);
    const task = changes.patch(id, { status: "in_progress", owner });
    changes.announce("task.claimed", task, event);
    return { task, token: claim.token, claim };
  }

  /** The claim that `token` belongs to, live or not. */
  claimWith(id: number, token: string): Claim {
    const task = this.#changes.find(id);
    const claim = this.#changes.claimOf(id);
    if (!task) throw new LostClaim(id, "there is no such task");
    if (!claim || task.status !== "in_progress")
      throw new LostClaim(id, `the task is ${task.status}, unclaimed`);
    if (claim.token !== token) throw new LostClaim(id, `${claim.owner} holds it under another token`);
    return claim;
  }

  checkClaim(id: number, token: string): Claim {
    const claim = this.claimWith(id, token);
    if (isLive(claim)) return claim;
    throw new LostClaim(
      id,
      claim.expiresAt ? `its lease ran out at ${claim.expiresAt}` : "its process ended",
    );
  }

  refuseIfClaimed(id: number, remedy: string): void {
    const claim = this.#changes.claimOf(id);
    // A person who edits the status in the file ends the claim.
    if (claim && isLive(claim) && this.#changes.get(id).status === "in_progress") {
      throw refused(`Task #${id} is claimed by ${describeHolder(claim)}. ${remedy}`);
    }
  }

  setStatus(id: number, status: Status, options: StatusOptions): Task {
    const changes = this.#changes;
    if (status === "in_progress") throw invalid(`Task #${id} can only be started by claiming it.`);
    if (!options.force) this.#checkRight(id, options);
    const before = changes.get(id);
    const foundLanded = status === "completed" && options.force && options.landed;
    if (before.status === status && !(foundLanded && before.completedOutside)) {
      changes.setClaim(id, undefined);
      return before;
    }
    if (!foundLanded) checkTransition(before, status);
    if (!foundLanded && status === "completed") this.#refuseIfBlocked(before, "complete");
    if (status === "completed" && !options.landed) this.#edges.findDependents(id);

    changes.setClaim(id, undefined);
    const task = changes.patch(id, { status, ...this.#fieldsOnEntering(status, before, options) });
    const released = before.status === "in_progress" && status === "pending";
    changes.announce(released ? "task.released" : eventOnEntering[status], task, {
      owner: before.owner || undefined,
      message: options.reason,
      commit: options.commit,
      ...options.event,
    });
    if (status === "completed") this.#edges.unblockDependents(id);
    return task;
  }

  #fieldsOnEntering(status: Status, before: Task, { reason, commit, landed }: StatusOptions): Partial<Task> {
    if (status === "failed" || status === "cancelled") return { failure: reason };
    if (status === "pending") return { owner: "", failure: undefined };
    if (status !== "completed") return {};
    return {
      completedAt: this.#changes.now,
      completedOutside: landed ? undefined : true,
      commit: commit ?? before.commit,
      failure: undefined,
    };
  }

  #checkRight(id: number, { token, owner }: StatusOptions): void {
    const claim = token === undefined ? this.#changes.claimOf(id) : this.checkClaim(id, token);
    if (!claim || token !== undefined) return;
    if (claim.hold.kind === "open" && (owner ?? claim.owner) === claim.owner) return;
    this.refuseIfClaimed(id, "Give its --token, or override the claim with --force.");
  }

  #refuseIfBlocked(task: Task, verb: string): void {
    const { id, blockedBy } = this.#edges.settle(task);
    if (blockedBy.length === 0) return;
    throw refused(
      `Task #${id} cannot ${verb}: it is blocked by ${listIds(blockedBy)}. Finish that first, or remove the dependency.`,
    );
  }
}
