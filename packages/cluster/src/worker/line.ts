import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Paused, refused } from "@muster/host";
import type { Bus } from "../protocol/bus.ts";
import { answerSchema, calls, type Method, type Params, type Value } from "../protocol/calls.ts";
import { type FrameOf, PIECE } from "../protocol/frames.ts";
import { type Deferred, deferred } from "../protocol/waiting.ts";

const BEAT_MS = 2000;
/** After Redis restarts, a coordinator needs a moment to listen again. */
const UNHEARD_BEATS = 5;
const FIRST_REPEAT_MS = 1000;
const LONGEST_REPEAT_MS = 5000;

type Reply = FrameOf<"reply">;

/** A worker's line to a coordinator, for one delivery. Calls outlast any break in the connection. */
export class Line {
  readonly id = randomUUID();
  readonly coordinator: string;
  readonly job: string;
  readonly #bus: Pick<Bus, "send" | "inbox">;
  readonly #worker: string;
  readonly #stop = new AbortController();
  /** Aborts when the work must end. Calls still go through, so that it can be saved. */
  readonly signal = this.#stop.signal;
  readonly #open = new Map<number, Deferred<Reply>>();
  readonly #beats: NodeJS.Timeout;
  #closed: Error | undefined;
  #seq = 0;
  #requests = 0;
  #unheard = 0;

  constructor(bus: Pick<Bus, "send" | "inbox">, terms: { coordinator: string; job: string; worker: string }) {
    this.#bus = bus;
    this.coordinator = terms.coordinator;
    this.job = terms.job;
    this.#worker = terms.worker;
    setMaxListeners(0, this.signal);
    this.#beats = setInterval(() => void this.#beat(), BEAT_MS);
  }

  async call<M extends Method>(method: M, params: Params<M>): Promise<Value<M>> {
    const id = this.#requests++;
    let rest = JSON.stringify({ method, params });
    for (; rest.length > PIECE; rest = rest.slice(PIECE))
      await this.#exchange({ kind: "piece", id, text: rest.slice(0, PIECE) });
    let reply = await this.#exchange({ kind: "request", id, text: rest });
    let { text } = reply;
    while (reply.more) {
      reply = await this.#exchange({ kind: "more", id });
      text += reply.text;
    }
    const answer = answerSchema.parse(JSON.parse(text));
    if (answer.kind === "paused") throw new Paused(answer.reason, answer.message);
    if (answer.kind === "error") throw refused(answer.message);
    return calls[method].value.parse(answer.value);
  }

  hear(frame: FrameOf<"reply" | "stop" | "revoked">): void {
    if (frame.type === "reply") this.#open.get(frame.seq)?.resolve(frame);
    else if (frame.type === "stop") this.stop("the run stopped it");
    else this.close("the run took it back");
  }

  stop(why: string): void {
    this.#stop.abort(new Error(why));
  }

  /** Ends the work, and every call. */
  close(why: string): void {
    this.#closed ??= new Error(why);
    clearInterval(this.#beats);
    this.stop(why);
    for (const reply of this.#open.values()) reply.reject(this.#closed);
  }

  async #exchange(body: FrameOf<"call">["body"]): Promise<Reply> {
    if (this.#closed) throw this.#closed;
    const seq = this.#seq++;
    const reply = deferred<Reply>();
    this.#open.set(seq, reply);
    let timer: NodeJS.Timeout | undefined;
    const send = async (waitMs: number) => {
      const [settled = seq] = this.#open.keys();
      const call = { ...this.#sender(), worker: this.#worker, seq, settled, body };
      const heard = await this.#bus.send(this.coordinator, { type: "call", ...call });
      // The job outlived its coordinator. One that is only reconnecting will offer it again.
      if (heard === 0 && seq === 0) this.close("its run is gone");
      if (this.#open.has(seq))
        timer = setTimeout(() => void send(Math.min(2 * waitMs, LONGEST_REPEAT_MS)), waitMs);
    };
    void send(FIRST_REPEAT_MS);
    try {
      return await reply.promise;
    } finally {
      this.#open.delete(seq);
      clearTimeout(timer);
    }
  }

  async #beat(): Promise<void> {
    const heard = await this.#bus.send(this.coordinator, { type: "alive", ...this.#sender() });
    this.#unheard = heard === 0 ? this.#unheard + 1 : 0;
    if (this.#unheard >= UNHEARD_BEATS) this.close("its run is gone");
  }

  #sender() {
    return { job: this.job, delivery: this.id, from: this.#bus.inbox };
  }
}
