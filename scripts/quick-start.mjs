// Runs the checked-in board on a scratch copy of examples/tally. Every task is a command, so no model is called.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const BRANCH = "muster/modern-javascript";
const root = join(import.meta.dirname, "..");
const cli = join(root, "apps", "cli", "dist", "muster.js");
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "muster-quick-start-")));
const project = join(scratch, "tally");

// No key, board, repository or git setting of the caller's reaches the scratch run.
const inherited = Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|MUSTER|GIT|npm)_/.test(name));
const env = {
  ...Object.fromEntries(inherited),
  PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  GIT_CONFIG_GLOBAL: devNull,
  npm_config_update_notifier: "false",
  // Keeps the worktrees beside the project, so that deleting one folder removes everything.
  XDG_CACHE_HOME: join(scratch, "cache"),
};

/** @param {string} program @param {string[]} args */
function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: project, env, stdio: ["ignore", 1, 2] });
  if (status === 0) return;
  const cause = error ? `${program} could not start (${error.message}). Install it` : "See above";
  console.error(`The quick start stopped. ${cause}. Its files are in ${project}`);
  process.exit(status ?? 1);
}

/** @param {string[]} args */
const muster = (...args) => run(process.execPath, cli, ...args);

cpSync(join(root, "examples", "tally"), project, { recursive: true });
run("git", "init", "--quiet", "--template=", "--initial-branch=main");
run("git", "add", "--all");
const identity = ["-c", "user.name=Muster", "-c", "user.email=muster@example.invalid"];
run("git", ...identity, "commit", "--quiet", "--message=Release 1.4.2");

mkdirSync(join(project, ".git", "info"), { recursive: true });
writeFileSync(join(project, ".git", "info", "exclude"), "/.tasks/\n");
for (const name of readdirSync(join(root, ".tasks"))) {
  if (/^(task_\d+\.json|\.highwatermark)$/.test(name)) {
    cpSync(join(root, ".tasks", name), join(project, ".tasks", name));
  }
}

console.log("Moving a copy of examples/tally from ES5 to modern JavaScript, with the lebab codemod.\n");
console.log("$ muster list");
muster("list");
console.log(`\n$ muster run --jobs 4 --branch ${BRANCH}`);
muster("run", "--jobs", "4", "--branch", BRANCH);
console.log(`\n$ git log --oneline main..${BRANCH}`);
run("git", "--no-pager", "log", "--oneline", `main..${BRANCH}`);
console.log(`\nTo read the change, run this in the repository: git diff main ${BRANCH}`);
console.log(`Repository: ${project}\nBranch: ${BRANCH}`);
