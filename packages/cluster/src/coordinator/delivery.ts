import { join } from "node:path";
import { DamagedTranscript } from "@muster/agent";
import {
  type AttemptPort,
  type AttemptResult,
  type AttemptSpec,
  type Coordinator,
  type RemoteWorker,
  type Verified,
  type VerifyRequest,
  WorkerLost,
  warning,
} from "@muster/engine";
import { clip, messageOf, Paused, refused, writeDurably } from "@muster/host";
import { BundleTooLarge, makeBundle } from "../protocol/bundles.ts";
import type { Bus } from "../protocol/bus.ts";
import {
  type Answer,
  type Briefing,
  calls,
  type Handlers,
  isMethod,
  type Method,
  type Order,
  type Outcome,
  requestSchema,
} from "../protocol/calls.ts";
import type { FrameOf } from "../protocol/frames.ts";
import { deferred } from "../protocol/waiting.ts";
import { Answerer } from "./answerer.ts";
import { BadMessage, done, ServedAttempt } from "./served-attempt.ts";

/** The time that a stopped worker has to send its edits and its bill. The CLI's clean stop must outlast it. */
const STOP_GRACE_MS = 2500;
/** Room for a log or a set of reports, where the limit on bundles is lower. In MB. */
const LARGEST_UPLOAD = 32;

export interface Station {
  bus: Bus;
  run: Coordinator;
  briefing: Briefing;
}

function parseRequest(text: string) {
  try {
    return requestSchema.parse(JSON.parse(text));
  } catch {
    throw new BadMessage("it sent a request that is too long or cannot be read");
  }
}

/** One worker's turn at one job, and the fence around it: once it has ended, nothing from that worker counts. */
export class Delivery implements RemoteWorker {
  readonly id: string;
  readonly name: string;
  /** Seconds, with Redis in reach, since the worker was last heard. */
  silence = 0;
  readonly #station: Station;
  readonly #inbox: string;
  readonly #answerer: Answerer;
  readonly #order = deferred<Order>();
  readonly #outcome = deferred<Outcome>();
  readonly #ended = new AbortController();
  readonly #serving = new Set<Promise<unknown>>();
  #handlers: Handlers;
  #stopping = false;

  constructor(station: Station, { delivery, worker, from }: FrameOf<"call">) {
    const { run, briefing } = station;
    this.id = delivery;
    this.name = worker;
    this.#station = station;
    this.#inbox = from;
    const longest = Math.max(run.settings.bundleLimit, LARGEST_UPLOAD) * 1.5 * 2 ** 20;
    this.#answerer = new Answerer(async (text) => JSON.stringify(await this.#answer(text)), longest);
    this.#handlers = {
      begin: () => this.#order.promise,
      briefing: async () => briefing,
      bundle: (range) => this.#bundle(range),
      warn: ({ code, message }) => done(run.warn(warning(code, `On ${worker}: ${clip(message, 1000)}`))),
      log: async ({ path, data }) =>
        done(writeDurably(join(run.folder, path), Buffer.from(data, "base64"), { mode: 0o600, sync: false })),
      finish: async (outcome) => done(this.#outcome.resolve(outcome)),
    };
  }

  get hasEnded(): boolean {
    return this.#ended.signal.aborted;
  }

  async hear(frame: FrameOf<"call" | "alive">): Promise<void> {
    this.silence = 0;
    if (frame.type === "alive") return this.#stopping ? this.#tell("stop") : undefined;
    const reply = await this.#answerer.reply(frame);
    if (reply)
      await this.#station.bus.send(this.#inbox, {
        type: "reply",
        delivery: this.id,
        seq: frame.seq,
        ...reply,
      });
  }

  /** Whoever waits for its outcome gets `reason`. */
  end(reason: unknown = new Error("The delivery has ended.")): void {
    if (this.hasEnded) return;
    this.#ended.abort(reason);
    this.#order.reject(reason);
    this.#outcome.reject(reason);
    void this.#tell("revoked");
  }

  async runAttempt(spec: AttemptSpec, port: AttemptPort, signal: AbortSignal): Promise<AttemptResult> {
    const served = new ServedAttempt(
      this.#station.run,
      spec,
      port,
      AbortSignal.any([signal, this.#ended.signal]),
    );
    this.#handlers = { ...this.#handlers, ...served.handlers };
    try {
      const outcome = await this.#carryOut({ kind: "attempt", spec }, signal);
      if (outcome.kind !== "attempted") throw this.#failure(outcome);
      served.check(outcome.result);
      return outcome.result;
    } catch (error) {
      // As on one machine, it costs this attempt and not the run.
      if (error instanceof DamagedTranscript) {
        const setback = { reason: error.damage, detail: "", checks: [], commit: spec.savedEdits };
        return { kind: "setback", setback: { cause: "worker", ...setback } };
      }
      throw error instanceof BadMessage ? this.#failure({ kind: "error", message: error.message }) : error;
    } finally {
      await served.close();
    }
  }

  async verify(request: VerifyRequest, signal: AbortSignal): Promise<Verified> {
    const outcome = await this.#carryOut({ kind: "verify", request }, signal);
    if (outcome.kind !== "verified") throw this.#failure(outcome);
    return outcome;
  }

  async #carryOut(order: Order, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    let grace: NodeJS.Timeout | undefined;
    const stop = () => {
      this.#stopping = true;
      void this.#tell("stop");
      grace = setTimeout(() => this.end(), STOP_GRACE_MS);
    };
    signal.addEventListener("abort", stop);
    this.#order.resolve(order);
    try {
      return await this.#outcome.promise.finally(() => signal.throwIfAborted());
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(grace);
      this.end();
      // A write that began in time must be over before the next holder reads.
      await Promise.allSettled(this.#serving);
    }
  }

  #failure(outcome: Outcome): Error {
    if (outcome.kind === "paused") {
      const where = outcome.reason === "credentials" || outcome.reason === "quota" ? `On ${this.name}: ` : "";
      return new Paused(outcome.reason, where + outcome.message);
    }
    if (outcome.kind === "stopped") return new WorkerLost(this.name, "left", "it was stopped");
    return new WorkerLost(
      this.name,
      "failed",
      outcome.kind === "error" ? outcome.message : "it did another job",
    );
  }

  async #answer(text: string): Promise<Answer> {
    try {
      const { method, params } = parseRequest(text);
      if (!isMethod(method)) throw new BadMessage(`it made the unknown call ${clip(method, 40)}`);
      const serving = this.#serve(method, params);
      this.#serving.add(serving);
      return { kind: "value", value: await serving.finally(() => this.#serving.delete(serving)) };
    } catch (error) {
      if (error instanceof Paused) return { kind: "paused", reason: error.reason, message: error.message };
      // A fault of this machine, such as a full disk, ends the attempt as it would end a local one.
      if (!(error instanceof BadMessage) && !this.#stopping) this.end(error);
      return { kind: "error", message: messageOf(error) };
    }
  }

  async #serve<M extends Method>(method: M, given: unknown): Promise<unknown> {
    const handler = this.#handlers[method];
    const params = calls[method].params.safeParse(given);
    if (!handler || !params.success) throw new BadMessage(`its call ${method} is malformed or out of place`);
    return handler(params.data);
  }

  async #bundle(range: { wants: string[]; haves: string[] }): Promise<string> {
    const { repo, settings } = this.#station.run;
    try {
      return await makeBundle(repo, range, settings.bundleLimit);
    } catch (error) {
      if (!(error instanceof BundleTooLarge)) throw error;
      const remedy = settings.gitRemote
        ? "Push your commits to the git remote"
        : "Let workers fetch the history themselves, with --git-remote origin";
      throw refused(
        `The repository cannot be sent to ${this.name}: ${error.message}. ${remedy}, or raise --bundle-limit.`,
      );
    }
  }

  async #tell(type: "stop" | "revoked"): Promise<void> {
    await this.#station.bus.send(this.#inbox, { type, delivery: this.id });
  }
}
