import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { EventDetails } from "@muster/board";
import type { JobKind, RedisAddress } from "@muster/engine";
import { clip, endOrphans, explainSystemError, invalid, messageOf, Paused, ProcessScope } from "@muster/host";
import { type Job, Worker } from "bullmq";
import { Bus } from "../protocol/bus.ts";
import type { Order, Outcome } from "../protocol/calls.ts";
import { type Frame, jobSchema, queueOf, versionOf, workerNameSchema } from "../protocol/frames.ts";
import { briefly } from "../protocol/waiting.ts";
import { carryOut } from "./carry-out.ts";
import { Line } from "./line.ts";
import { type Machine, Projects } from "./projects.ts";
import { takeFolder } from "./worker-folder.ts";

/** A dead worker's job is delivered again after the lock's time and at most two checks: 16 s. */
const STALLS = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 1000 };

/** What a worker tells its own terminal. None of it reaches a board. */
export interface WorkerEvent extends EventDetails {
  event:
    | `job.${"started" | "finished" | "dropped"}`
    | `worker.${"ready" | "draining" | "stopped" | "warning"}`
    | `redis.${"lost" | "back"}`
    | "run.refused";
}

export interface WorkerOptions {
  address: RedisAddress;
  /** Jobs done at once. */
  slots: number;
  /** Ends the name of each owner. */
  name: string;
  /** Muster's version. */
  release: string;
  env: NodeJS.ProcessEnv;
  onEvent(event: WorkerEvent): void;
}

export interface RunningWorker {
  /** Takes no more jobs, and resolves once those in hand are over and all is closed. */
  drain(): Promise<void>;
  /** Ends the jobs in hand, and returns them with their edits for other workers to continue. */
  handBack(): void;
  /** Kills every command at once, for a process that is about to exit. */
  kill(): void;
}

function subjectOf(order: Order): Partial<WorkerEvent> {
  if (order.kind === "verify") return { subject: `verify ${order.request.commit.slice(0, 10)}` };
  const { runId, task, attempt } = order.spec;
  return { runId, taskId: task.id, subject: task.subject, owner: task.owner, attempt };
}

function describe(outcome: Outcome): string {
  if (outcome.kind === "verified") return outcome.check.reason;
  if (outcome.kind !== "attempted") return outcome.kind === "stopped" ? "stopped" : outcome.message;
  return outcome.result.kind === "setback" ? outcome.result.setback.reason : outcome.result.kind;
}

class RedisWorker implements RunningWorker {
  readonly #options: WorkerOptions;
  readonly #version: string;
  readonly #bus: Bus;
  readonly #machine: Machine;
  readonly #projects: Projects;
  readonly #queues: Worker[];
  readonly #lines = new Map<Line, Promise<void>>();
  readonly #refused = new Set<string>();
  readonly #freeFolder: () => void;
  readonly #watch: NodeJS.Timeout;
  #online = true;
  #draining = false;

  constructor(options: WorkerOptions, bus: Bus, machine: Machine, freeFolder: () => void) {
    this.#options = options;
    this.#version = versionOf(options.release);
    this.#bus = bus;
    this.#machine = machine;
    this.#freeFolder = freeFolder;
    this.#projects = new Projects(machine);
    // Landings must not wait behind tasks that run for an hour, so `verify` has a slot of its own.
    this.#queues = [this.#consume("attempt", options.slots), this.#consume("verify", 1)];
    bus.listen((frame) => this.#hear(frame));
    this.#watch = setInterval(() => this.#noteConnection(), 1000);
  }

  async drain(): Promise<void> {
    this.#draining = true;
    await Promise.all(this.#queues.map((queue) => queue.pause(true)));
    while (this.#lines.size > 0) await Promise.all(this.#lines.values());
    // BullMQ's orderly close never ends if Redis goes away, and cannot be forced afterwards. So it is forced
    // from the start, once a ping has shown that the last jobs were marked as done.
    await setImmediate();
    await briefly(this.#bus.redis.ping());
    await briefly(Promise.all(this.#queues.map((queue) => queue.close(true))));
    clearInterval(this.#watch);
    this.#bus.close();
    await this.#projects.close();
    await this.#machine.scope.close();
    this.#freeFolder();
  }

  handBack(): void {
    for (const line of this.#lines.keys()) line.stop("the worker is stopping");
  }

  kill(): void {
    this.#machine.scope.kill();
  }

  #consume(kind: JobKind, concurrency: number): Worker {
    const { name, prefix } = queueOf(kind, this.#version);
    const options = { connection: this.#bus.redis, prefix, concurrency, runRetryDelay: 1000, ...STALLS };
    // A lost lock is no reason to stop: only the coordinator says who holds a job.
    return new Worker(name, (job) => this.#take(job), options).on("error", () => {});
  }

  async #take(job: Job): Promise<void> {
    // The coordinator offers a job again that ends without a call.
    if (this.#draining) return;
    const { coordinator } = jobSchema.parse(job.data);
    const line = new Line(this.#bus, { coordinator, job: job.id ?? "", worker: this.#options.name });
    const earlier = [...this.#lines].filter(([other]) => other.job === line.job);
    const served = this.#serve(line, earlier).catch(() => {});
    this.#lines.set(line, served);
    await served;
    line.close("it is over");
    this.#lines.delete(line);
  }

  async #serve(line: Line, earlier: [Line, Promise<void>][]): Promise<void> {
    const { onEvent } = this.#options;
    const order = await line.call("begin", null);
    // After a break, this very worker may be given a job that it still holds.
    for (const [other] of earlier) other.close("it was delivered again");
    await Promise.all(earlier.map(([, served]) => served));
    const about = subjectOf(order);
    onEvent({ ...about, event: "job.started" });
    const outcome = await this.#projects
      .use(line, (project) => carryOut(line, project, order))
      .catch((error: unknown): Outcome => {
        if (line.signal.aborted) return { kind: "stopped" };
        if (error instanceof Paused) return { kind: "paused", reason: error.reason, message: error.message };
        return { kind: "error", message: clip(messageOf(explainSystemError(error)), 2000) };
      });
    const dropped = outcome.kind === "stopped" && line.signal.reason;
    // The coordinator ends the line once it has the outcome, so the reply may never come.
    await line.call("finish", outcome).catch(() => {});
    if (dropped) onEvent({ ...about, event: "job.dropped", message: messageOf(dropped) });
    else onEvent({ ...about, event: "job.finished", message: describe(outcome) });
  }

  #hear(frame: Frame): void {
    if (frame.type === "reply" || frame.type === "stop" || frame.type === "revoked") {
      for (const line of this.#lines.keys()) if (line.id === frame.delivery) line.hear(frame);
    }
    if (frame.type !== "roll-call" || this.#draining) return;
    const { name, slots, onEvent } = this.#options;
    const version = this.#version;
    void this.#bus.send(frame.from, { type: "present", from: this.#bus.inbox, name, version, slots });
    if (frame.version === version || this.#refused.has(frame.from)) return;
    this.#refused.add(frame.from);
    onEvent({
      event: "run.refused",
      message: `The run on ${clip(frame.name, 80)} uses Muster ${clip(frame.version, 80)}, and this worker ${version}. Install the same version on both.`,
    });
  }

  #noteConnection(): void {
    if (this.#bus.online === this.#online) return;
    this.#online = this.#bus.online;
    this.#options.onEvent({
      event: this.#online ? "redis.back" : "redis.lost",
      message: this.#options.address.shown,
    });
  }
}

/** Serves every run on a Redis, until it is drained. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { address, env, name, slots, release } = options;
  if (!workerNameSchema.safeParse(name).success)
    throw invalid("A worker's --name is up to 80 letters, digits, dots, dashes and underscores.");
  const { folder, release: freeFolder } = await takeFolder(env);
  const processes = join(folder, "processes");
  try {
    await endOrphans(processes);
    const bus = await Bus.open(address, "worker");
    const worker = new RedisWorker(
      options,
      bus,
      { folder, env, scope: new ProcessScope(processes) },
      freeFolder,
    );
    options.onEvent({
      event: "worker.ready",
      message: `${name}, Muster ${release}, --jobs ${slots}, on ${address.shown}, working in ${folder}`,
    });
    return worker;
  } catch (error) {
    freeFolder();
    throw error;
  }
}
