export interface Deferred<T> {
  promise: Promise<T>;
  resolve(value: T): void;
  reject(reason: unknown): void;
}

/** A promise with its handles. It may be rejected while nobody waits for it. */
export function deferred<T>(): Deferred<T> {
  let resolve: Deferred<T>["resolve"] = () => {};
  let reject: Deferred<T>["reject"] = () => {};
  const promise = new Promise<T>((...handles) => {
    [resolve, reject] = handles;
  });
  promise.catch(() => {});
  return { promise, resolve, reject };
}

/** Stops waiting for `promise` once `signal` aborts. The work itself goes on. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Waits up to a second for something that is only a courtesy, however it ends. */
export async function briefly(promise: Promise<unknown>): Promise<void> {
  const patience = deferred<void>();
  const timer = setTimeout(patience.resolve, 1000);
  await Promise.race([promise.catch(() => {}), patience.promise]);
  clearTimeout(timer);
}
