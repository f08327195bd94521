import type { Repository } from "../repository/repository.ts";
import type { WorktreePool } from "../worktrees/pool.ts";
import { Lane } from "./lane.ts";
import type { Landing, QueueOptions, Submission } from "./submission.ts";

/** Lands changes as a linear history. Each ref has a lane of its own, so none waits for another's checks. */
export class MergeQueue<F> {
  readonly #repo: Repository;
  readonly #pool: WorktreePool;
  readonly #options: QueueOptions<F>;
  readonly #lanes = new Map<string, Lane<F>>();

  constructor(repo: Repository, pool: WorktreePool, options: QueueOptions<F>) {
    this.#repo = repo;
    this.#pool = pool;
    this.#options = options;
    const abort = () => {
      for (const lane of this.#lanes.values()) lane.abort();
    };
    options.signal.addEventListener("abort", abort, { once: true });
  }

  tip(ref: string): Promise<string> {
    return this.#lane(ref).target.tip();
  }

  /** The tip, or the refusal that `submit` would give: the branch is deleted, rewound or checked out. */
  check(ref: string): Promise<string> {
    return this.#lane(ref).target.check();
  }

  async submit(submission: Submission): Promise<Landing<F>> {
    this.#options.signal.throwIfAborted();
    return this.#lane(submission.ref).submit(submission);
  }

  /** Resolves when no check or git command of the queue's is running, also after an abort. */
  async idle(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map((lane) => lane.working));
  }

  #lane(ref: string): Lane<F> {
    const lane = this.#lanes.get(ref) ?? new Lane(this.#repo, this.#pool, ref, this.#options);
    this.#lanes.set(ref, lane);
    return lane;
  }
}
