/** Lets any number of flights use the landing refs together, or one sync use them alone. */
export class Turnstile {
  readonly #inside = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;

  async together<T>(work: () => Promise<T>): Promise<T> {
    while (this.#closed) await this.#closed;
    const working = work();
    this.#inside.add(working);
    return working.finally(() => this.#inside.delete(working));
  }

  async alone<T>(work: () => Promise<T>): Promise<T> {
    while (this.#closed) await this.#closed;
    const working = Promise.allSettled(this.#inside)
      .then(work)
      .finally(() => {
        this.#closed = undefined;
      });
    this.#closed = working.catch(() => {});
    return working;
  }
}
