const LEAST_MS = 10_000;
const LEAST_SHARE = 0.25;

/** Tells when changes have waited for a job long enough, and for enough of the time, to be worth a word. */
export class Backlog {
  #first: number | undefined;
  #since: number | undefined;
  #waitedMs = 0;
  #told = false;

  /** Notes whether a change waits from now on. True at most once. */
  note(now: number, isWaiting: boolean): boolean {
    this.#first ??= now;
    this.#waitedMs += now - (this.#since ?? now);
    this.#since = isWaiting ? now : undefined;
    if (this.#told || this.#waitedMs < Math.max(LEAST_MS, LEAST_SHARE * (now - this.#first))) return false;
    this.#told = true;
    return true;
  }
}
