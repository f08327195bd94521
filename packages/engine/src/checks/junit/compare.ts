import { wasStandIn } from "./stand-ins.ts";
import type { Tally, Tests } from "./tally.ts";

export interface Terms {
  /** Given when only affected tests ran: a missing test has vanished only if its file is among these. */
  changed?: ReadonlySet<string>;
  /** Tests that the user lets fail or vanish. */
  excused(id: string): boolean;
}

export interface Comparison {
  broken: string[];
  vanished: string[];
  /** What the next change is held to. A test that was fixed must now keep passing. */
  next: Tests;
}

const NONE: Tally = { passed: 0, failed: 0, skipped: 0 };
const ran = ({ passed, failed }: Tally) => passed + failed;

export const failing = (tests: Tests): string[] =>
  [...tests].flatMap(([id, { failed }]) => (failed > 0 ? id : []));

export const total = (tests: Tests, outcome: "passed" | "failed"): number =>
  [...tests.values()].reduce((sum, tally) => sum + tally[outcome], 0);

export function compareTests(known: Tests, now: Tests, { changed, excused }: Terms): Comparison {
  const comparison: Comparison = { broken: [], vanished: [], next: new Map([...known, ...now]) };
  for (const [id, tally] of now) {
    if (tally.failed > (known.get(id) ?? NONE).failed && !excused(id)) comparison.broken.push(id);
  }
  for (const [id, before] of known) {
    const after = now.get(id) ?? NONE;
    if (ran(after) >= ran(before) || excused(id)) continue;
    const wasDue = !changed || after.skipped > before.skipped || changed.has(before.file ?? "");
    if (!now.has(id) && wasStandIn(id, before, now)) comparison.next.set(id, NONE);
    else if (wasDue) comparison.vanished.push(id);
    else comparison.next.set(id, before);
  }
  return comparison;
}
