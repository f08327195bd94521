import type { Task, Transaction } from "@muster/board";
import {
  type Candidate,
  commitMessage,
  GitError,
  type Landing,
  MergeQueue,
  type Repository,
} from "@muster/git";
import { clip, refused } from "@muster/host";
import type { Verifier } from "../checks/verifier.ts";
import type { CheckRecord } from "../model/check-record.ts";
import { conflictReason } from "../model/prose.ts";
import { type Accepted, acceptedOf } from "../model/task-state.ts";
import { hasOwnCommand, idsOf } from "../model/tasks.ts";
import type { Setback } from "../model/transition.ts";
import { type Warning, warning } from "../model/warnings.ts";
import { branchRef, runRefs, TASK_TRAILER, taskOfWorkRef, tipRef } from "../store/layout.ts";
import type { RunStore } from "../store/run-store.ts";
import { warnRun } from "../store/runs.ts";
import type { TaskIndex } from "../store/task-index.ts";
import { advance } from "../store/task-states.ts";
import { blame } from "../workspace/blame.ts";
import type { CheckResult } from "../workspace/shell.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { requireLandedWork } from "./find-landings.ts";
import { membersOf, pointInGroups, type StartingPoint } from "./groups.ts";
import { SharedLock } from "./shared-lock.ts";

/** A task that is waited for may fail, and never come. */
const MOST_PATIENCE_MS = 10_000;

interface Parts {
  run: RunStore;
  workspace: Workspace;
  verifier: Verifier;
  branch: string;
  signal: AbortSignal;
  abort(reason: unknown): void;
}

/** Marks a task as landed. The commit is on its ref, so this holds whatever became of the claim meanwhile. */
export function recordLanding(
  tx: Transaction,
  runId: string,
  taskId: number,
  landing: { accepted?: Accepted; commit?: string; check?: CheckRecord; warning?: Warning },
  members: readonly number[] = [],
): void {
  const task = tx.find(taskId);
  if (!task) return;
  const { commit } = landing;
  const state = advance(tx, runId, taskId, { kind: "landed", ...landing });
  const { attempt } = state;
  if (commit) tx.emit({ event: "task.landed", runId, taskId, attempt, commit, message: commit.slice(0, 10) });
  if (commit && task.status === "cancelled") {
    const late = `#${taskId} was cancelled too late: it had landed as ${commit.slice(0, 10)}, so it is completed.`;
    warnRun(tx, runId, warning("cancelled", late));
  }
  tx.update(taskId, { output: acceptedOf(state)?.output ?? task.output });
  if (task.status === "completed") tx.update(taskId, { commit, completedOutside: undefined });
  else tx.setStatus(taskId, "completed", { force: true, landed: true, commit, event: { attempt } });
  for (const id of commit ? members : []) {
    tx.update(id, { commit });
    advance(tx, runId, id, { kind: "moved", commit });
  }
}

function bottleneck({ isSerial, jobs }: Verifier): Warning {
  const remedy = isSerial
    ? "It is `serial`, so --verify-jobs cannot help. Keep its runs apart with MUSTER_SLOT instead."
    : `If ${jobs + 1} or more runs of it can overlap, raise --verify-jobs from ${jobs}. MUSTER_SLOT keeps their ports apart.`;
  return warning(
    "verify-jobs",
    `The merge queue is the bottleneck: finished tasks wait for \`verify\`. ${remedy}`,
  );
}

/** A run's branch, and the merge queue that moves it. */
export class Landings {
  readonly repo: Repository;
  readonly branchRef: string;
  readonly queue: MergeQueue<CheckResult>;
  /** Whatever reads or moves a landing ref holds this, so that a sync can have them to itself. */
  readonly lock = new SharedLock();
  readonly #run: RunStore;
  readonly #verifier: Verifier;
  /** The tasks in the queue. */
  readonly #queued = new Set<number>();

  constructor({ run, workspace, verifier, branch, signal, abort }: Parts) {
    this.repo = workspace.repo;
    this.branchRef = branchRef(branch);
    this.#run = run;
    this.#verifier = verifier;
    const verify = async (candidate: Candidate) => {
      const detail = await verifier.verify(candidate);
      return { ok: detail.record.ok, detail };
    };
    this.queue = new MergeQueue(this.repo, workspace.pool, {
      signal,
      guardRef: tipRef(run.runId),
      verify: workspace.settings.verify ? verify : undefined,
      jobs: verifier.jobs,
      // The task that landed carries the warning of a flaky check.
      onEvent: ({ kind, ids, behind = [], message }) => {
        const tasks = { tasks: ids.map(Number), ...(behind.length > 0 && { behind: behind.map(Number) }) };
        if (kind === "verifying") run.emit({ event: "queue.verifying", ...tasks, message }).catch(abort);
        if (kind === "backlog") run.warn(bottleneck(verifier)).catch(abort);
        if (kind === "moved") run.warn(warning("branch-moved", message)).catch(abort);
      },
    });
  }

  readonly tip = (): Promise<string> => this.queue.tip(this.branchRef);

  /** Creates the run's branch at its base, once. */
  async createBranch(): Promise<void> {
    const { repo, branchRef } = this;
    const { base, branch, branchCreated } = this.#run.record();
    if (branchCreated) return;
    if (!(await repo.createRef(branchRef, base)) && (await repo.resolve(branchRef)) !== base)
      throw refused(`Someone else has created the branch ${branch}. Rename it, then run \`muster resume\`.`);
    await this.#run.update({ branchCreated: true });
  }

  /** The task's landing ref, with a tip that holds the work of all its dependencies. */
  async startingPoint({ tasks }: TaskIndex, task: Task): Promise<StartingPoint> {
    return pointInGroups(this.repo, this.#run.runId, tasks, task, {
      ref: this.branchRef,
      tip: await this.tip(),
    });
  }

  /** Takes accepted work through the merge queue. Returns the setback if it did not land. */
  land(
    index: TaskIndex,
    { task, token, start: { ref } }: { task: Task; token: string; start: StartingPoint },
    accepted: Accepted,
    withdrawal: AbortSignal,
  ): Promise<Setback | undefined> {
    const { board, runId } = this.#run;
    const { commit, checks, output, hints } = accepted;
    const outcome = this.lock.shared(async (): Promise<Setback | undefined> => {
      const members = membersOf(index, task);
      const trailers = [task.id, ...members].map((id) => [TASK_TRAILER, String(id)] as const);
      let result: Landing<CheckResult> = { kind: "empty" };
      try {
        const message = commitMessage({ subject: task.subject, body: clip(output.summary, 2000), trailers });
        const wanted = () => board.claimOf(task.id)?.token === token;
        const verify = ref === this.branchRef;
        this.#queued.add(task.id);
        if (commit)
          result = await this.queue.submit({
            id: String(task.id),
            ref,
            commit,
            message,
            verify,
            wanted,
            withdrawal,
            patienceMs: verify ? this.#patience(index, task) : 0,
          });
      } catch (error) {
        // The queue's own refusals are about the branch, which no task can mend.
        if (!(error instanceof GitError)) throw error;
        return { ...blame(error, commit), checks };
      }
      if (result.kind === "withdrawn") return undefined;
      if (result.kind === "conflict")
        return { cause: "conflict", reason: conflictReason(result.files), detail: "", commit, checks };
      if (result.kind === "rejected") {
        const { record, reason, output: detail } = result.detail;
        const why = `on the merged tree, ${reason}${hints ? `. ${hints.join(" ")}` : ""}`;
        return { cause: "check", reason: why, detail, commit, checks: [...checks, record] };
      }
      const landed = result.kind === "landed" ? result : undefined;
      const flaky = warning("flaky", "`verify` is flaky: it failed and then passed on the same tree.");
      const landing = {
        accepted,
        commit: landed?.commit,
        check: landed?.detail?.record,
        warning: landed?.flaky ? flaky : undefined,
      };
      await board.transact(
        (tx) => {
          if (!landed) tx.checkClaim(task.id, token);
          recordLanding(tx, runId, task.id, landing, members);
        },
        { grouped: true },
      );
      return undefined;
    });
    return outcome.finally(() => this.#queued.delete(task.id));
  }

  /**
   * The commands of one fan-out tend to end together. If the first took the only job at once, the others would need a
   * whole `verify` more, so it waits for them for up to half of one. Even shares of `batch: auto` are worth a longer wait.
   */
  #patience(index: TaskIndex, task: Task): number {
    const parent = index.parentOf(task);
    if (this.#verifier.jobs > 1 || !parent || !hasOwnCommand(task)) return 0;
    const isShare =
      parent.forEach?.batch === "auto" && task.files.length > 1 && this.#verifier.usualMs > 1000;
    const isComing = (other: Task) =>
      (!isShare || other.files.length > task.files.length / 2) &&
      !this.#queued.has(other.id) &&
      index.parentOf(other)?.id === parent.id &&
      hasOwnCommand(other) &&
      this.#run.board.claimOf(other.id) !== undefined;
    return index.pick(index.inProgress).some(isComing)
      ? Math.min(this.#verifier.usualMs * (isShare ? 4 : 0.5), MOST_PATIENCE_MS)
      : 0;
  }

  /** The tip for the run's last checks. A rewound branch lacks work that the board calls landed, and is refused. */
  async finalTip(): Promise<string> {
    const [tip, landed] = [await this.tip(), await this.repo.resolve(tipRef(this.#run.runId))];
    if (landed && !(await this.repo.isAncestor(landed, tip))) await this.queue.check(this.branchRef);
    return tip;
  }

  /** Before success is claimed. A landed task's work is on the branch, so its snapshots only clutter `git log --all`. */
  async confirmAndTidy(): Promise<void> {
    await requireLandedWork(this.#run, this.repo, await this.tip());
    const landed = new Set(
      idsOf(this.#run.tasks().filter((task) => task.status === "completed" && !task.completedOutside)),
    );
    const refs = [...(await this.repo.listRefs(runRefs(this.#run.runId))).keys()];
    await this.repo.deleteRefs(refs.filter((ref) => landed.has(taskOfWorkRef(ref) ?? 0)));
  }
}
