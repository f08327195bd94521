/** Lets any number of tasks use the landing refs together, or one sync use them alone. */
export class SharedLock {
  readonly #holders = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;

  async shared<T>(work: () => Promise<T>): Promise<T> {
    while (this.#closed) await this.#closed;
    const working = work();
    this.#holders.add(working);
    return working.finally(() => this.#holders.delete(working));
  }

  async exclusive<T>(work: () => Promise<T>): Promise<T> {
    while (this.#closed) await this.#closed;
    const working = Promise.allSettled(this.#holders)
      .then(work)
      .finally(() => {
        this.#closed = undefined;
      });
    this.#closed = working.catch(() => {});
    return working;
  }
}
