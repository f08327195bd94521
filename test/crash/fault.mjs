// Loaded with `node --import`. It counts the process's durable steps, and strikes after the chosen one.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

/** `alone`, `group` and `tree` say who dies. With `full`, every later write fails as on a full disk. */
const { how, step = 1, matching = "" } = JSON.parse(new URL(import.meta.url).searchParams.get("fault"));
const children = new Set();
const paths = new Map();
let steps = 0;
let full = false;

function strike(name) {
  full = how === "full";
  if (full) return;
  fs.writeSync(2, `killed after: ${name}\n`);
  for (const { pid } of how === "tree" ? children : []) {
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  }
  process.kill(how === "alone" ? process.pid : -process.pid, "SIGKILL");
}

function count(name) {
  if (new RegExp(matching).test(name) && ++steps === step) strike(name);
}

function after(module, method, note) {
  const original = module[method];
  module[method] = (...args) => {
    const result = original(...args);
    note(args, result);
    return result;
  };
}

const kindOf = (path = "") => basename(String(path)).replace(/[0-9a-f]{4,}|\d+/g, "N");
after(fs, "openSync", ([path], fd) => paths.set(fd, path));
for (const method of ["fsyncSync", "fdatasyncSync"]) {
  after(fs, method, ([fd]) => count(`sync ${kindOf(paths.get(fd))}`));
}
after(fs, "renameSync", ([, to]) => count(`rename ${kindOf(to)}`));
after(fs, "linkSync", ([, to]) => count(`link ${kindOf(to)}`));
after(fs, "truncateSync", ([path]) => count(`truncate ${kindOf(path)}`));
after(childProcess, "spawn", ([program, args], child) => {
  const name =
    program === "git" ? `git ${args.find((arg) => /^[a-z-]+$/.test(arg) && arg !== "-c")}` : "shell";
  children.add(child);
  child.once("exit", () => {
    children.delete(child);
    count(`end ${name}`);
  });
  // A moment later, so that the child has been given its input.
  queueMicrotask(() => count(`start ${name}`));
});

const { writeFileSync } = fs;
fs.writeFileSync = (...args) => {
  if (full) throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  return writeFileSync(...args);
};
syncBuiltinESMExports();
