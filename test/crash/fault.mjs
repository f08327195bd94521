// Loaded with `node --import`. It counts the process's durable steps, and strikes after the chosen one.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

/**
 * `alone`, `group` and `tree` say who dies. With `full`, every later write fails as on a full disk, and `pause` waits
 * for SIGCONT. A step counts if its kind is not in `except` and "<kind>: <detail>" fits `matching`.
 */
const {
  how,
  step = 1,
  matching = "",
  except = [],
} = JSON.parse(new URL(import.meta.url).searchParams.get("fault"));
const children = new Set();
const paths = new Map();
let steps = 0;
let full = false;

function strike(name) {
  full = how === "full";
  if (full) return;
  if (how === "pause") {
    fs.writeSync(2, `paused after: ${name}\n`);
    process.kill(process.pid, "SIGSTOP");
    return;
  }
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

function count(name, detail = "") {
  if (!except.includes(name) && new RegExp(matching, "s").test(`${name}: ${detail}`) && ++steps === step)
    strike(name);
}

function after(module, method, note) {
  const original = module[method].bind(module);
  module[method] = (...args) => {
    const result = original(...args);
    note(args, result);
    return result;
  };
}

const kindOf = (path = "") => basename(String(path)).replace(/[0-9a-f]{4,}|\d+/g, "N");
after(fs, "openSync", ([path], fd) => paths.set(fd, path));
function synced(fd) {
  const kind = kindOf(paths.get(fd));
  count(`sync ${kind}`, kind === "journal" ? fs.readFileSync(paths.get(fd), "utf8") : "");
}
for (const method of ["fsync", "fdatasync"]) {
  after(fs, `${method}Sync`, ([fd]) => synced(fd));
  const original = fs[method];
  fs[method] = (fd, done) =>
    original(fd, (error) => {
      synced(fd);
      done(error);
    });
}
after(fs, "renameSync", ([, to]) => count(`rename ${kindOf(to)}`));
after(fs, "linkSync", ([, to]) => count(`link ${kindOf(to)}`));
after(fs, "truncateSync", ([path]) => count(`truncate ${kindOf(path)}`));
after(childProcess, "spawn", ([program, args, options], child) => {
  const name =
    program === "git" ? `git ${args.find((arg) => /^[a-z-]+$/.test(arg) && arg !== "-c")}` : "shell";
  let detail = args.join(" ");
  if (child.stdin)
    after(child.stdin, "end", ([input = ""]) => {
      detail += ` ${input}`;
    });
  children.add(child);
  child.once("exit", () => children.delete(child));
  // This git stays running, and each transaction counts as a command of its own.
  if (name === "git update-ref" && options.env.GIT_FLUSH) {
    after(child.stdin, "write", ([input]) => {
      detail = `${args.join(" ")} ${input}`;
      count(`start ${name}`, detail);
    });
    child.stdout.on("data", (chunk) => chunk.includes("commit: ok") && count(`end ${name}`, detail));
    return;
  }
  child.once("exit", () => count(`end ${name}`, detail));
  // A moment later, so that the child has been given its input.
  queueMicrotask(() => count(`start ${name}`, detail));
});

const { writeFileSync } = fs;
fs.writeFileSync = (...args) => {
  if (full) throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  return writeFileSync(...args);
};
syncBuiltinESMExports();
