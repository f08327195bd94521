// Pairs the equal items of two lists, in order, in time that stays near linear for long lists.

export type Pair = readonly [before: number, after: number];

/** From `b` up to `bEnd` in the old list, and from `a` up to `aEnd` in the new. */
export interface Span {
  b: number;
  bEnd: number;
  a: number;
  aEnd: number;
}

/** An item without a key pairs with nothing. */
type Keys = readonly (string | undefined)[];

const MOST_CELLS = 90_000;

/** What lies before, between and after the pairs. */
export function gapsAround(pairs: readonly Pair[], span: Span): Span[] {
  let { b, a } = span;
  return [...pairs, [span.bEnd, span.aEnd] as const].map(([bEnd, aEnd]) => {
    const gap = { b, bEnd, a, aEnd };
    [b, a] = [bEnd + 1, aEnd + 1];
    return gap;
  });
}

/** A longest common subsequence, which among equals prefers items whose neighbours agree too. */
function bestPairs(before: Keys, after: Keys, { b, bEnd, a, aEnd }: Span): Pair[] {
  const width = aEnd - a + 1;
  const scores = new Int32Array((bEnd - b + 1) * width);
  const from = (i: number, j: number) => scores[(i - b) * width + j - a] ?? 0;
  const paired = (i: number, j: number) => {
    if (before[i] === undefined || before[i] !== after[j]) return -1;
    const neighbours = Number(before[i - 1] === after[j - 1]) + Number(before[i + 1] === after[j + 1]);
    return 4 + neighbours + from(i + 1, j + 1);
  };
  for (let i = bEnd - 1; i >= b; i--)
    for (let j = aEnd - 1; j >= a; j--)
      scores[(i - b) * width + j - a] = Math.max(paired(i, j), from(i + 1, j), from(i, j + 1));
  const pairs: Pair[] = [];
  for (let i = b, j = a; i < bEnd && j < aEnd; ) {
    if (from(i, j) === paired(i, j)) pairs.push([i++, j++]);
    else if (from(i, j) === from(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

/** The longest rising chain of the keys that each side has once, as in patience diff. */
function uniquePairs(before: Keys, after: Keys, span: Span): Pair[] {
  const placesIn = (keys: Keys, start: number, end: number) => {
    const places = new Map<string | undefined, number>();
    for (let i = start; i < end; i++) places.set(keys[i], places.has(keys[i]) ? -1 : i);
    places.delete(undefined);
    return places;
  };
  const inAfter = placesIn(after, span.a, span.aEnd);
  type Chain = { pair: Pair; previous: Chain | undefined };
  const piles: Chain[] = [];
  for (const [key, i] of placesIn(before, span.b, span.bEnd)) {
    const j = inAfter.get(key) ?? -1;
    if (i < 0 || j < 0) continue;
    let low = 0;
    for (let high = piles.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((piles[middle]?.pair[1] ?? 0) < j) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair: [i, j], previous: piles[low - 1] };
  }
  const pairs: Pair[] = [];
  for (let chain = piles.at(-1); chain; chain = chain.previous) pairs.push(chain.pair);
  return pairs.reverse();
}

function alignSpan(before: Keys, after: Keys, span: Span, depth: number): Pair[] {
  const { b, bEnd, a, aEnd } = span;
  if (b === bEnd || a === aEnd) return [];
  if ((bEnd - b) * (aEnd - a) <= MOST_CELLS) return bestPairs(before, after, span);
  const within = (part: Span) => alignSpan(before, after, part, depth + 1);
  const anchors = depth < 4 ? uniquePairs(before, after, span) : [];
  if (anchors.length > 0)
    return gapsAround(anchors, span).flatMap((gap, i) => [...within(gap), ...anchors.slice(i, i + 1)]);
  const [bMiddle, aMiddle] = [(b + bEnd) >> 1, (a + aEnd) >> 1];
  return [
    ...within({ b, bEnd: bMiddle, a, aEnd: aMiddle }),
    ...within({ b: bMiddle, bEnd, a: aMiddle, aEnd }),
  ];
}

export function align(before: Keys, after: Keys): Pair[] {
  if (before.length === after.length && before.every((key, i) => key === after[i]))
    return before.flatMap((key, i) => (key === undefined ? [] : [[i, i] as const]));
  return alignSpan(before, after, { b: 0, bEnd: before.length, a: 0, aEnd: after.length }, 0);
}
