// The git processes and syncs of one command task with an `accept` and a `verify`, beside the same steps by hand.
// A count is the difference between a long run and a short one, which leaves out what a run costs once. Needs strace.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { against, cli, inScratch, requireEqual, type Scratch, sizeOption, timed } from "./support/measure.ts";

const FEW = 4;
const more = sizeOption(40);

function traced(tasks: number, command: (scratch: Scratch) => string[]) {
  return inScratch((scratch) => {
    const files = Array.from({ length: FEW + more }, (_, i) => [
      `src/f${i}.${i < tasks ? "js" : "txt"}`,
      `${i}\n`,
    ]);
    scratch.init(Object.fromEntries(files));
    const log = join(scratch.root, "calls");
    const options = ["-f", "-y", "-z", "--seccomp-bpf", "-e", "trace=execve,fsync,fdatasync", "-o", log];
    timed(scratch, "strace", [...options, ...command(scratch)]);
    requireEqual("Commits", Number(scratch.git("rev-list", "--count", "main..result")), tasks);
    return readFileSync(log, "utf8").split("\n");
  });
}

function perTask(command: (scratch: Scratch) => string[]) {
  const [short, long] = [traced(FEW, command), traced(FEW + more, command)];
  const count = (pattern: RegExp) => {
    const matches = (calls: string[]) => calls.filter((call) => pattern.test(call)).length;
    return (matches(long) - matches(short)) / more;
  };
  const rest =
    `${count(/execve\(/).toFixed(1)} processes in all; ${count(/sync\(/).toFixed(1)} syncs, ` +
    `${count(/sync\(\d+<[^>]*\/\.tasks/).toFixed(1)} of them on the board`;
  return { gits: count(/execve\("[^"]*\/git",/), rest };
}

function muster(run: string) {
  return perTask(({ root }) => {
    const task = { subject: "Change a file", forEach: { files: "src/*.js" }, run, accept: ["true"] };
    const plan = join(root, "plan.json");
    // With one job no two tasks share a `verify`.
    writeFileSync(
      plan,
      JSON.stringify({ goal: "Count", verify: "true", sandbox: "off", jobs: 1, tasks: [task] }),
    );
    return [process.execPath, cli, "run", "--plan", plan, "--branch", "result", "--yes", "--json"];
  });
}

const commit =
  "git -c user.name=Bench -c user.email=bench@example.invalid -c core.fsync=committed commit -qam Change";
const loop = `git switch -qc result; for file in src/*.js; do echo done >> "$file"; sh -c true; sh -c true; ${commit} ; done`;
const byHand = perTask(() => ["sh", "-ec", loop]);
console.log(
  `a shell loop of edit, two checks and \`git commit -a\`: ${byHand.gits.toFixed(1)} gits; ${byHand.rest}`,
);
for (const [what, run] of [
  ["edits a file", 'echo done >> "$1"'],
  ["renames a file", 'mv "$1" "$1.new"'],
] as const) {
  const { gits, rest } = muster(run);
  console.log(`a task that ${what}: ${against(gits, 6, " gits", 1)}; ${rest}`);
}
