import fs from "node:fs";
import { join } from "node:path";
import type { Summary } from "../packages/engine/src/reports/summary-schema.ts";
import { startCli } from "../test/support/cli.ts";
import type { Scratch } from "../test/support/scratch.ts";
import type { Refactor } from "./refactor.ts";

export const contenders = ["Muster", "one agent"] as const;
export type Contender = (typeof contenders)[number];

export interface Terms {
  /** The key and its endpoint, or what an agent CLI needs to find its login. */
  env: NodeJS.ProcessEnv;
  /** Settings that both contenders get, such as the model and the budget. */
  settings: Record<string, unknown>;
  minutes: number;
  signal?: AbortSignal;
  onOutput?(text: string): void;
}

export interface Outcome {
  /** The run's status, in which `completed` is the claim that the goal is met. */
  said: string;
  /** Why it stopped short. */
  reason?: string;
  /** Undefined if it is not known. */
  costUsd?: number;
  seconds: number;
  /** The commit to judge. */
  commit: string;
}

const ALONE =
  "You have this whole goal to yourself. There are no other tasks, and no tests or reviewer will follow you.";

/** The lone agent is Muster's own worker, so that its model, tools and meter are the same. All else is off. */
function argumentsFor(contender: Contender, refactor: Refactor, scratch: Scratch, minutes: number): string[] {
  const goal = `${refactor.goal}\nThe tests must still pass: ${refactor.test}`;
  if (contender === "Muster") return [goal, "--verify", refactor.test];
  const plan = {
    goal,
    tasks: [{ subject: "Carry out the goal", description: ALONE }],
    ...{ verify: "", reviewer: "off", attempts: 1, leadRounds: 0 },
    ...{ maxSteps: 10_000, taskTimeout: minutes * 60 },
  };
  scratch.write({ "../plan.json": JSON.stringify(plan) });
  return ["--plan", "../plan.json"];
}

/** Lets a contender work in the repository of `scratch`, with nobody to answer it. */
export async function contend(
  contender: Contender,
  refactor: Refactor,
  scratch: Scratch,
  { env, settings, minutes, signal, onOutput }: Terms,
): Promise<Outcome> {
  // It is not committed, so no worktree holds it.
  scratch.write({ "muster.config.json": JSON.stringify({ ...settings, deadline: `${minutes}m` }) });
  const args = argumentsFor(contender, refactor, scratch, minutes);
  signal?.throwIfAborted();
  const started = performance.now();
  const { child, done } = startCli(scratch, ["run", ...args, "--yes", "--branch", "result", "--json"], {
    env,
  });
  // Muster has a process group of its own, which Ctrl-C would not reach.
  const stop = () => child.kill("SIGINT");
  signal?.addEventListener("abort", stop);
  if (onOutput) child.stderr?.on("data", onOutput);
  const { stdout, stderr } = await done;
  const seconds = (performance.now() - started) / 1000;
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  if (stdout.trim() === "") throw new Error(`The run did not start.\n${stderr.trim()}`);

  const { runId }: { runId: string } = JSON.parse(stdout);
  const path = join(scratch.dir, ".tasks", "runs", runId, "summary.json");
  const summary: Summary = JSON.parse(fs.readFileSync(path, "utf8"));
  const { status, pauseReason, reason, spending, pendingSteps, usesAgentCli } = summary;
  // These say nothing of either contender, and a score of 0 would hide that.
  if (pauseReason === "credentials" || pauseReason === "quota" || pauseReason === "outage")
    throw new Error(`The model could not be used: ${reason ?? pauseReason}`);
  // An agent that works alone leaves its edits behind even when it gives up.
  const unlanded = contender === "one agent" ? pendingSteps[0]?.ref : undefined;
  return {
    said: pauseReason ? `${status} (${pauseReason})` : status,
    reason,
    costUsd: usesAgentCli || spending.unpriced.length > 0 ? undefined : spending.total.costUsd,
    seconds,
    commit: scratch.git(
      "rev-parse",
      unlanded ?? (scratch.git("branch", "--list", "result") ? "result" : "HEAD"),
    ),
  };
}
