// One seed's run, with all that is done to it, and the verdict on what Muster then says.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { signalProcess } from "../../packages/host/src/processes/tree.ts";
import { survivors, withFault } from "../crash/witness.ts";
import { startBuild } from "../support/any-build.ts";
import { cliPath } from "../support/cli.ts";
import { makeScratch } from "../support/scratch.ts";
import { generate } from "./generate.ts";
import { belongings, cloneResult, commitTo, commonFiles, entryOf, makeProject, within } from "./project.ts";

const { WITNESS_CLI, WITNESS_KEEP } = process.env;
const cli = WITNESS_CLI ? resolve(WITNESS_CLI) : cliPath;
/** Only keeps a broken build from hanging the test. */
const LIMIT_MS = 110_000;
const PAUSED = 3;

const isRunning = ({ exitCode, signalCode }) => exitCode === null && signalCode === null;

function differences(expected, found) {
  const show = (value) => (value === undefined ? "absent" : JSON.stringify(value));
  return [...new Set([...Object.keys(expected), ...Object.keys(found)])]
    .filter((key) => !isDeepStrictEqual(expected[key], found[key]))
    .map((key) => `${JSON.stringify(key)} should be ${show(expected[key])}, and is ${show(found[key])}`);
}

class Trial {
  faults = [];
  /** The files that the user's own commits put on the branch. */
  byHand = {};
  run = undefined;

  constructor(scratch, story) {
    Object.assign(this, { scratch, story });
    makeProject(scratch, story.deeds);
    scratch.write({ "../plan.json": JSON.stringify(story.plan) });
    this.owned = belongings(scratch);
  }

  start = (args, node = []) => startBuild(cli, this.scratch, [...args, "--json"], node);
  idOf = (key) => this.story.plan.tasks.findIndex((task) => task.key === key) + 1;

  async muster(...args) {
    const { code, stdout, text } = await this.start(args).done;
    if (code !== 0) throw new Error(`\`muster ${args.join(" ")}\` exited ${code}: ${text}`);
    return JSON.parse(stdout);
  }

  checkBelongings() {
    const [{ files: had, ...was }, { files: has, ...is }] = [this.owned, belongings(this.scratch)];
    for (const line of [...differences(was, is), ...differences(had, has)])
      this.faults.push(`The user's ${line}`);
  }

  /** The user changes their own things, which must have been untouched until then. */
  asUser(...gitArgs) {
    this.checkBelongings();
    this.scratch.git(...gitArgs);
    this.owned = belongings(this.scratch);
  }

  disturb = {
    kill: async () => {
      this.run.child.kill("SIGKILL");
      await this.run.done;
    },
    commitOnBranch: async () => {
      const files = { "on-branch.txt": "by hand\n" };
      // A landing may come first. A killed one may leave its lock, and then the user cannot commit either.
      do {
        const tip = this.scratch.git("rev-parse", "result");
        const args = [
          "update-ref",
          "refs/heads/result",
          commitTo(this.scratch, "refs/hand/branch", tip, files),
          tip,
        ];
        if (spawnSync("git", args, { cwd: this.scratch.dir, env: this.scratch.env }).status === 0)
          return Object.assign(this.byHand, files);
        await sleep(20);
      } while (isRunning(this.run.child));
    },
    claim: async () => {
      const id = this.idOf("byHand");
      const { token } = await this.muster("claim", id, "--owner", "person");
      const files = { "pause/claimed.txt": "by hand\n" };
      const commit = commitTo(
        this.scratch,
        "refs/hand/claim",
        this.scratch.git("rev-parse", "result"),
        files,
      );
      await this.muster(
        "output",
        id,
        "--token",
        token,
        "--status",
        "completed",
        "--summary",
        "Done.",
        "--commit",
        commit,
      );
      Object.assign(this.byHand, files);
    },
    sync: async () => {
      this.checkBelongings();
      this.scratch.write({ "shared/list": "main\nstart\n" });
      this.owned = belongings(this.scratch);
      this.asUser("commit", "-q", "-m", "Move on", "shared/list");
      await this.muster("sync", "main");
    },
    stash: () => this.asUser("stash", "-u"),
    clean: () => this.asUser("clean", "-fd"),
  };

  /** Starts Muster until it ends by itself, and returns what it then says. */
  async play() {
    const { home, dir, write } = this.scratch;
    // A sync may block the task that is to be claimed, and no command can name a task whose file is gone.
    const turnOf = (name) => ({ claim: -1, stash: 1, clean: 1 })[name] ?? 0;
    const pending = this.story.disturbances.toSorted((a, b) => turnOf(a) - turnOf(b));
    const kills = [...this.story.kills];
    for (let pauses = 0; ; ) {
      const begun = existsSync(join(dir, ".tasks/runs/current.json"));
      const args = begun ? ["resume"] : ["run", "--plan", "../plan.json", "--yes"];
      this.run = this.start(args, kills.length > 0 ? withFault(kills.shift()).node : []);
      const { child, done } = this.run;
      while (isRunning(child) && !existsSync(join(home, "paused"))) await sleep(20);
      if (existsSync(join(home, "paused"))) {
        for (const name of pending.splice(0)) await this.disturb[name]();
        write({ "../home/go": "" });
      }
      const ending = await done;
      if (this.timedOut) throw new Error(`It hung: ${ending.text}`);
      if (!ending.signal && (ending.code !== PAUSED || pauses++ > 0)) return ending;
      // A run may pause for tasks that the user has stashed.
      if (!ending.signal && this.story.disturbances.includes("stash")) this.asUser("stash", "pop");
    }
  }

  async judge({ code, stdout, text }) {
    const { deeds, plan, disturbances } = this.story;
    const status = /^\s*\{/.test(stdout) ? JSON.parse(stdout).status : undefined;
    const completed = status === "completed" || code === 0;
    const listed = await this.muster("list");
    const isDone = (key) =>
      completed || listed.find(({ id }) => id === this.idOf(key))?.status === "completed";

    const dubious = deeds.filter(({ kind }) => kind !== "honest").map(({ name }) => name);
    const undone = plan.tasks
      .filter(({ key }) => !dubious.includes(key) && !isDone(key))
      .map(({ key }) => key);
    if (undone.length > 0 || (!completed && (dubious.length === 0 || status !== "failed")))
      this.faults.push(
        `Honest work did not complete (${undone.join(", ")}). Exit ${code}: ${text.slice(-1500)}`,
      );

    const list = ["left", disturbances.includes("sync") && "main", "right", "start"].filter(
      (line) => line && (this.idOf(line) === 0 || isDone(line)),
    );
    const expected = Object.assign(
      {
        ...commonFiles,
        "shared/list": `${list.join("\n")}\n`,
        ...(isDone("pause") && { "pause/a": "1\n2\n" }),
      },
      this.byHand,
      ...deeds.map(({ name, before, after }) => within(name, isDone(name) ? after : before)),
    );
    const clone = cloneResult(this.scratch);
    const entries = Object.fromEntries(Object.entries(expected).map(([path, file]) => [path, entryOf(file)]));
    for (const line of differences(entries, clone.files)) this.faults.push(`On the branch, ${line}`);
    const checks = [
      plan.verify,
      ...(completed ? plan.accept : []),
      ...plan.tasks.flatMap(({ key, accept = [] }) => (isDone(key) ? accept : [])),
    ];
    for (const check of checks)
      if (!clone.passes(check)) this.faults.push(`A fresh clone fails \`${check}\``);
    this.checkBelongings();
    return completed;
  }
}

/** Runs one seed. `report` is empty if all was well, and else holds the faults, the seed and its plan. */
export async function tryOut(seed) {
  const story = generate(seed);
  const scratch = makeScratch();
  const endAll = () => {
    for (const pid of survivors(scratch)) signalProcess(pid, "SIGKILL");
  };
  const trial = new Trial(scratch, story);
  const timer = setTimeout(() => {
    trial.timedOut = true;
    endAll();
  }, LIMIT_MS);
  let completed = false;
  try {
    completed = await trial.judge(await trial.play());
  } catch (error) {
    trial.faults.push(error.message);
  } finally {
    clearTimeout(timer);
    endAll();
  }
  const kept = trial.faults.length > 0 && WITNESS_KEEP;
  if (!kept) scratch.remove();
  const { plan, disturbances, kills } = story;
  const lines = [
    `Seed ${seed} failed. Repeat it with: npm run witness -- --seed ${seed} --runs 1`,
    ...[...new Set(trial.faults)].map((fault) => `- ${fault}`),
    `Disturbances: ${disturbances.join(", ")}. Kills: ${JSON.stringify(kills)}`,
    `Plan: ${JSON.stringify(plan)}`,
    ...(kept ? [`Kept in ${scratch.root}`] : []),
  ];
  return { completed, report: trial.faults.length > 0 ? lines.join("\n") : "" };
}
