// Loaded with `node --import`. From the first SIGINT on no new timer fires, so nothing that waits can finish.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

const NEVER_MS = 2 ** 31 - 1;
const [later, sleep] = [globalThis.setTimeout, timers.setTimeout];
process.once("SIGINT", () => {
  globalThis.setTimeout = (work) => later(work, NEVER_MS);
  timers.setTimeout = () => sleep(NEVER_MS);
  syncBuiltinESMExports();
});
