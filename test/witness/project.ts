// The user's repository, made and read with git and the file system alone.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { executable } from "./deeds.ts";

const IGNORED = { "node_modules/lib/index.js": "library\n" };
const ROT13 = "tr a-z n-za-m";

export const commonFiles = {
  ".gitignore": "node_modules\ntarget\n*.log\n",
  "README.md": "A project\n",
  "base/check.sh": executable("#!/bin/sh\ngrep -q library node_modules/lib/index.js\n"),
  "pause/a": "1\n",
  "shared/list": "start\n",
};

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]));

export const entryOf = (file) => (typeof file === "string" ? { mode: "100644", text: file } : file);

function gitBytes({ dir, env }, args, input = "") {
  const options = { cwd: dir, env, input: Buffer.from(input, "latin1"), stdio: "pipe" };
  return execFileSync("git", args, options).toString("latin1");
}

/** Commits `files` on top of `parent`, without the checkout or its index, and puts the commit on `ref`. */
export function commitTo(scratch, ref, parent, files) {
  const data = (text) => `data ${text.length}\n${text}\n`;
  const quoted = (path) =>
    `"${path.replace(/[^\w/.]/g, (c) => `\\${c.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
  const changes = Object.entries(files).map(
    ([path, file]) => `M ${entryOf(file).mode} inline ${quoted(path)}\n${data(entryOf(file).text)}`,
  );
  const head = `commit ${ref}\ncommitter Test <test@example.invalid> now\n${data("By hand")}`;
  const from = parent ? `from ${parent}\n` : "";
  gitBytes(
    scratch,
    ["fast-import", "--quiet", "--force", "--date-format=now"],
    head + from + changes.join(""),
  );
  return scratch.git("rev-parse", ref);
}

/** A repository with ignored files, a second branch, a stash, and staged, unstaged and untracked edits. */
export function makeProject(scratch, deeds) {
  const { git, write } = scratch;
  write({ "../home/.gitconfig": `[filter "rot13"]\nclean = ${ROT13}\nsmudge = ${ROT13}\n` });
  git("init", "-q", "-b", "main");
  const files = Object.assign({}, commonFiles, ...deeds.map(({ name, before }) => within(name, before)));
  commitTo(scratch, "refs/heads/main", undefined, files);
  git("reset", "-q", "--hard");
  git("branch", "keep");
  for (const { config } of deeds) if (config) git("config", ...config);
  write({ ...IGNORED, "README.md": "stashed\n" });
  git("stash");
  write({ "README.md": "staged\n" });
  git("add", "README.md");
  write({ "README.md": "unstaged\n", "untracked.txt": "mine\n" });
}

function* filesUnder(folder, skipped = []) {
  const bytes = (path) => Buffer.from(path, "latin1");
  for (const name of fs.readdirSync(bytes(folder), "latin1").filter((name) => !skipped.includes(name))) {
    const path = `${folder}/${name}`;
    const stat = fs.lstatSync(bytes(path));
    if (stat.isDirectory()) yield* filesUnder(path);
    else {
      const read = stat.isSymbolicLink() ? fs.readlinkSync : fs.readFileSync;
      yield [path, `${stat.mode} ${read(bytes(path), "latin1")}`];
    }
  }
}

/** All that a run must leave alone. */
export const belongings = ({ dir, git }) => ({
  head: git("symbolic-ref", "HEAD"),
  branches: git("for-each-ref", "refs/heads/main", "refs/heads/keep"),
  stash: git("stash", "list", "--format=%H %gs"),
  index: git("ls-files", "--stage", "-v"),
  config: git("config", "--local", "--list"),
  files: Object.fromEntries(filesUnder(Buffer.from(dir).toString("latin1"), [".git", ".tasks"])),
});

/** A fresh clone of the run's branch: the files of its commit, and a way to run a check there. */
export function cloneResult(scratch) {
  const clone = { dir: join(scratch.root, "clone"), env: scratch.env };
  scratch.git("clone", "-q", "--no-local", "--branch", "result", ".", clone.dir);
  const listed = [
    ...gitBytes(clone, ["ls-tree", "-r", "-z", "HEAD"]).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g),
  ];
  let rest = gitBytes(clone, ["cat-file", "--batch"], listed.map(([, , id]) => `${id}\n`).join(""));
  const files = {};
  for (const [, mode, , path] of listed) {
    const [header, size = 0] = /^\w+ (?:missing|\w+ (\d+))\n/.exec(rest);
    files[path] = { mode, text: rest.substr(header.length, Number(size)) };
    rest = rest.slice(header.length + Number(size)).replace(/^\n/, "");
  }
  const passes = (command) => {
    // No check may profit from the one before.
    gitBytes(clone, ["clean", "-q", "-ffdx"]);
    for (const [path, text] of Object.entries(IGNORED)) {
      fs.mkdirSync(dirname(join(clone.dir, path)), { recursive: true });
      fs.writeFileSync(join(clone.dir, path), text);
    }
    return spawnSync("bash", ["-c", command], { cwd: clone.dir, env: clone.env }).status === 0;
  };
  return { files, passes };
}
