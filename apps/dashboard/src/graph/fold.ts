import type { Card } from "@muster/engine";

/** A task that is drawn, and the drawn tasks that it depends on. */
export type Outline = [id: number, dependsOn: number[]][];

export interface Folded {
  outline: Outline;
  /** The drawn task that stands for each task: itself, or its outermost folded ancestor. */
  standIn: Map<number, number>;
  /** The direct children of each parent, folded or not. */
  children: Map<number, Card[]>;
}

/** Nearest first. A hand-edited file may name a parent that is missing, or make a loop of them. */
export function ancestorsOf(cards: ReadonlyMap<number, Card>, id: number): number[] {
  const found = new Set([id]);
  for (const member of found) {
    const parent = cards.get(member)?.parent;
    if (parent !== undefined && cards.has(parent)) found.add(parent);
  }
  return cards.get([...found].at(-1) ?? id)?.parent === id ? [] : [...found].slice(1);
}

/** Hides each parent's children behind it, unless it is in `unfolded`. */
export function fold(cards: ReadonlyMap<number, Card>, unfolded: ReadonlySet<number>): Folded {
  const standIn = new Map<number, number>();
  const children = new Map<number, Card[]>();
  for (const card of cards.values()) {
    const ancestors = ancestorsOf(cards, card.id);
    standIn.set(card.id, ancestors.findLast((id) => !unfolded.has(id)) ?? card.id);
    const [parent] = ancestors;
    if (parent !== undefined) children.get(parent)?.push(card) ?? children.set(parent, [card]);
  }
  const edges = new Map<number, Set<number>>();
  for (const [id, drawn] of standIn) if (id === drawn) edges.set(id, new Set());
  for (const card of cards.values()) {
    const to = standIn.get(card.id) ?? card.id;
    // Children wait for whatever their parent waited for, though their files do not say so.
    const parent = cards.get(card.parent ?? 0);
    const first = parent && to === card.id && card.dependsOn.length === 0;
    const inherited = first ? parent.dependsOn.filter((id) => cards.get(id)?.parent !== parent.id) : [];
    for (const id of [...card.dependsOn, ...inherited]) {
      const from = standIn.get(id);
      if (from !== undefined && from !== to) edges.get(to)?.add(from);
    }
  }
  const outline: Outline = [...edges].map(([id, from]) => [id, [...from].sort((a, b) => a - b)]);
  return { outline, standIn, children };
}
