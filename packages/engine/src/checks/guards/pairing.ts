/** Keeps the search linear when thousands of items share a key. */
const MOST_TRIES = 50;

interface Rule<T> {
  /** Only items with one key are paired, and none that has no key. */
  key(item: T): unknown[] | undefined;
  fits?(was: T, now: T): boolean;
  /** Whether this new item may stand for many old ones. */
  shared?(now: T): boolean;
}

/** Tells which things before a change are which after it, by ever looser rules. */
export class Pairing<T> {
  readonly lost: Set<T>;
  readonly gained: Set<T>;

  constructor(before: Iterable<T> = [], after: Iterable<T> = []) {
    this.lost = new Set(before);
    this.gained = new Set(after);
  }

  /** Pairs what is still unpaired, in order. */
  pair({ key, fits = () => true, shared }: Rule<T>): [was: T, now: T][] {
    if (this.lost.size === 0) return [];
    const waiting = new Map<string, T[]>();
    for (const now of [...this.gained].reverse()) {
      const name = key(now)?.join("\0");
      if (name !== undefined && !waiting.get(name)?.push(now)) waiting.set(name, [now]);
    }
    const pairs: [T, T][] = [];
    for (const was of this.lost) {
      const name = key(was)?.join("\0");
      const candidates = (name !== undefined && waiting.get(name)) || [];
      const now = candidates.slice(-MOST_TRIES).findLast((candidate) => fits(was, candidate));
      if (now === undefined) continue;
      pairs.push([was, now]);
      this.lost.delete(was);
      if (shared?.(now)) continue;
      this.gained.delete(now);
      candidates.splice(candidates.lastIndexOf(now), 1);
    }
    return pairs;
  }

  /** Takes over what another has left unpaired. */
  absorb(other: Pairing<T>): void {
    for (const item of other.lost) this.lost.add(item);
    for (const item of other.gained) this.gained.add(item);
  }
}
