import type { Admission } from "./meter-protocol.ts";

/** A little under the API's five minutes. */
const CACHE_LIFE_MS = 270_000;
/** A first request that hangs must not hold up its siblings for long. */
const LONGEST_WARM_UP_MS = 10_000;

interface Prefix {
  warmUntil: number;
  warmer?: { id: string; until: number };
  /** The smallest input reported for a request with this prefix, which the prefix cannot exceed. */
  tokens: number;
}

/** What is known of the API's prompt cache. An entry can be read only once the reply that wrote it begins. */
export class PrefixCache {
  readonly #prefixes = new Map<string, Prefix>();

  /** Whether a sibling is writing this prefix, so that waiting turns a cache write into a read. */
  isWarming(prefix: string, now: number): boolean {
    return (this.#get(prefix).warmer?.until ?? 0) > now;
  }

  inputBound({ prefix, inputTokens, prefixTokens }: Admission): number {
    return inputTokens - Math.max(0, prefixTokens - this.#get(prefix).tokens);
  }

  sent(prefix: string, id: string, now: number): void {
    const known = this.#get(prefix);
    if (known.warmUntil <= now) known.warmer ??= { id, until: now + LONGEST_WARM_UP_MS };
  }

  started(prefix: string, now: number): void {
    Object.assign(this.#get(prefix), { warmUntil: now + CACHE_LIFE_MS, warmer: undefined });
  }

  ended(prefix: string, id: string, reportedInput: number | undefined): void {
    const known = this.#get(prefix);
    if (known.warmer?.id === id) known.warmer = undefined;
    if (reportedInput) known.tokens = Math.min(known.tokens, reportedInput);
  }

  #get(prefix: string): Prefix {
    const known = this.#prefixes.get(prefix) ?? { warmUntil: 0, tokens: Number.POSITIVE_INFINITY };
    this.#prefixes.set(prefix, known);
    return known;
  }
}
