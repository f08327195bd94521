// Follows every way through a glob at once. A regular expression would backtrack, for years on `*a*a*a*a*b`.
import type { Part } from "./glob-syntax.ts";

const ascending = (positions: number[]) =>
  positions.length < 2 ? positions : [...new Set(positions)].sort((a, b) => a - b);

/** Whether the parts spell the whole of `path`. */
export function spells(whole: readonly Part[], path: string): boolean {
  const [head, last] = [whole[0], whole.at(-1)];
  if (head?.kind === "text" && !path.startsWith(head.text)) return false;
  if (last?.kind === "text" && !path.endsWith(last.text)) return false;
  let known: Map<readonly Part[], number[][]> | undefined;

  function endOfName(at: number): number {
    const slash = path.indexOf("/", at);
    return slash < 0 ? path.length : slash;
  }

  /** Remembered, so that nested groups cost a sum and not a product. */
  function endsFrom(parts: readonly Part[], start: number): number[] {
    known ??= new Map();
    const ends = known.get(parts) ?? [];
    known.set(parts, ends);
    ends[start] ??= follow(parts, [start]);
    return ends[start];
  }

  /** Where `part` can end, given where it can start. Both lists ascend. */
  function step(part: Part, starts: number[]): number[] {
    const ends: number[] = [];
    const first = starts[0] ?? 0;
    switch (part.kind) {
      case "text":
        for (const at of starts) if (path.startsWith(part.text, at)) ends.push(at + part.text.length);
        return ends;
      case "one":
        for (const at of starts) {
          const character = String.fromCodePoint(path.codePointAt(at) ?? 47);
          if (character !== "/" && (part.of?.test(character) ?? true)) ends.push(at + character.length);
        }
        return ends;
      case "star":
        for (const start of starts) {
          if (start <= (ends.at(-1) ?? -1)) continue;
          for (let [at, end] = [start, endOfName(start)]; at <= end; at++) ends.push(at);
        }
        return ends;
      case "anything":
        for (let at = first; at <= path.length; at++) ends.push(at);
        return ends;
      case "folders":
        for (let at = path.indexOf("/", first); at >= 0; at = path.indexOf("/", at + 1)) ends.push(at + 1);
        return starts.length === 1 ? [first, ...ends] : ascending([...starts, ...ends]);
      case "either":
        for (const option of part.options) for (const end of follow(option, starts)) ends.push(end);
        return ascending(ends);
      case "repeat": {
        const reached = new Set(starts.flatMap((at) => endsFrom(part.parts, at)));
        for (const at of reached) for (const end of endsFrom(part.parts, at)) reached.add(end);
        return ascending([...reached]);
      }
      case "not":
        for (const start of starts) {
          const refused = endsFrom(part.parts, start);
          if (part.atStart && refused.length > 0) continue;
          for (let [at, end] = [start, endOfName(start)]; at <= end; at++)
            if (!refused.includes(at)) ends.push(at);
        }
        return ascending(ends);
    }
  }

  function follow(parts: readonly Part[], starts: number[]): number[] {
    let positions = starts;
    for (const part of parts) {
      if (positions.length === 0) break;
      positions = step(part, positions);
    }
    return positions;
  }

  return follow(whole, [0]).at(-1) === path.length;
}
