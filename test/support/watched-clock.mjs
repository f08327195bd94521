// Loaded with `node --import`. Notes in a file when a time limit of about `seconds` starts (+) and stops (-).
import { appendFileSync } from "node:fs";

const { searchParams } = new URL(import.meta.url);
const [file, limitMs] = [searchParams.get("file"), searchParams.get("seconds") * 1000];
const [start, stop] = [globalThis.setTimeout, globalThis.clearTimeout];
const running = new Set();

globalThis.setTimeout = (work, ms, ...args) => {
  const timer = start(work, ms, ...args);
  // A limit that starts again has only what is left of it.
  if (ms > limitMs * 0.7 && ms <= limitMs) {
    running.add(timer);
    appendFileSync(file, "+");
  }
  return timer;
};
globalThis.clearTimeout = (timer) => {
  if (running.delete(timer)) appendFileSync(file, "-");
  stop(timer);
};
