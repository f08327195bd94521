import type { Tally, Tests } from "./tally.ts";

/** What runners call the one entry that they list for tests which did not build, load or set up. */
const STAND_IN = new RegExp(
  ` > (${[
    "TestMain$", // gotestsum
    "\\[(build|setup) failed\\]$", // go-junit-report
    "(initializationError|executionError|classMethod)$", // Surefire, Gradle
    "Test suite failed to run", // jest-junit
    '[^>]*"(before|after) (all|each)" hook', // mocha
    "\\(outside any test\\)$",
  ].join("|")})`,
);

/** Whether an id is that of a test for which the entry stood. */
function scopeOf(id: string, { file }: Tally): (other: string) => boolean {
  // go-junit-report's name for a panic before any test. Elsewhere a real test may be called so.
  const panic = file === undefined ? id.search(/(?<=\/\S+) > Failure$/) : -1;
  const at = Math.max(panic, id.search(STAND_IN));
  if (at >= 0) return (other) => other.startsWith(`${id.slice(0, at)} `);
  // Node's runner gives every entry the class "test".
  if (id === `${file} > test`) return (other) => other.startsWith(`${file} > `);
  // vitest, pytest and Surefire name the entry after the file, module, class or suite itself.
  return (other) => other.startsWith(id) && /^(\.\w+)* > /.test(other.slice(id.length));
}

/** Whether a failing entry that is gone only stood in for tests that now run. A real test never does. */
export function wasStandIn(id: string, before: Tally, now: Tests): boolean {
  if (before.passed > 0) return false;
  if (before.noTests) return true;
  const covers = scopeOf(id, before);
  return [...now].some(([other, { passed }]) => passed > 0 && covers(other));
}
