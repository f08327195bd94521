const LONGEST_PATIENCE = 64;

/** Finds how many requests the API takes at once. A request's level is how many were in flight with it. */
export class Throttle {
  readonly #most: number;
  #limit: number;
  /** The level that was last turned away. It is tried again more rarely each time that it fails. */
  #wall = Number.POSITIVE_INFINITY;
  #patience = 1;

  constructor(most: number) {
    this.#most = Math.max(1, most);
    this.#limit = this.#most;
  }

  get limit(): number {
    return Math.floor(this.#limit);
  }

  turnedAway(level: number): void {
    // The rest of a burst that was sent under a higher limit says nothing new.
    if (level > this.limit) return;
    this.#patience = level === this.#wall ? Math.min(LONGEST_PATIENCE, this.#patience * 2) : 1;
    this.#wall = level;
    this.#limit = Math.max(1, Math.min(level - 1, Math.ceil(this.limit * 0.75)));
  }

  served(level: number): void {
    if (level >= this.#wall) this.#wall = Number.POSITIVE_INFINITY;
    const step = this.limit + 1 >= this.#wall ? 1 / (2 * this.limit * this.#patience) : 0.5;
    this.#limit = Math.min(this.#most, this.#limit + step);
  }
}
