/** Slow work of a policy, such as a command, which must not keep the scheduler from its other tasks. */
export class Background {
  readonly #jobs = new Map<number, Promise<void>>();
  readonly #stop = new AbortController();
  readonly #scheduler: Scheduling;

  constructor(scheduler: Scheduling) {
    this.#scheduler = scheduler;
  }

  has(taskId: number): boolean {
    return this.#jobs.has(taskId);
  }

  get verdict(): "waiting" | undefined {
    return this.#jobs.size > 0 ? "waiting" : undefined;
  }

  /** `work` must leave nothing half done on the board, since a stop or a kill only makes it run again. */
  start(taskId: number, work: (signal: AbortSignal) => Promise<void>): void {
    const { signal: ofTheRun, abort, wake } = this.#scheduler;
    const signal = AbortSignal.any([ofTheRun, this.#stop.signal]);
    const job = work(signal)
      .catch((error: unknown) => void (signal.aborted || abort(error)))
      .finally(() => {
        this.#jobs.delete(taskId);
        wake(taskId);
      });
    this.#jobs.set(taskId, job);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#jobs.values());
  }
}

export interface Scheduling {
  signal: AbortSignal;
  abort(reason: unknown): void;
  wake(taskId: number): void;
}
