import { execFileSync } from "node:child_process";
import { folder } from "./project.ts";

/** A fresh clone of `origin` at another path, with a home of its own, as on another machine. */
export function cloneOf(origin) {
  const clone = folder();
  execFileSync("git", ["clone", "-q", "--no-local", origin.dir, clone.dir], { env: clone.env });
  return clone;
}
