import { setTimeout as sleep } from "node:timers/promises";
import type Anthropic from "@anthropic-ai/sdk";
import { awakeNow, Paused } from "@muster/host";
import type { Effort, ModelTable } from "../model/models.ts";
import { type Reply, ReplyBuilder } from "../model/reply.ts";
import { allInput } from "../model/tokens.ts";
import {
  type Admission,
  type Fault,
  isOpening,
  type Meter,
  pauseFor,
  type Settlement,
  type Ticket,
} from "../spending/meter-protocol.ts";
import { describeFault, neverSent, requestedWait } from "./faults.ts";
import { idleFetch } from "./idle-fetch.ts";

export interface ModelClientOptions {
  apiKey: string;
  baseURL?: string;
  meter: Meter;
  models: ModelTable;
  /** How long a request may stay silent before it is cut and tried again. */
  streamIdleSeconds?: number;
}

export interface ModelRequest {
  admission: Admission;
  effort: Effort | undefined;
  body: Pick<Anthropic.MessageCreateParams, "system" | "tools" | "messages">;
  signal: AbortSignal;
  /** Makes the reply durable. It is called before the reply is even paid for. */
  record(reply: Reply, ticket: Ticket): Promise<void>;
  onRetry(message: string): void;
}

type Sdk = typeof import("@anthropic-ai/sdk");
type Exchange = { reply: Reply; settlement: Settlement } | { fault: Fault; settlement: Settlement };

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;
/** Thinking may be hidden, so a broken stream is charged for its time, at more than a model's speed. */
const HIDDEN_TOKENS_PER_SECOND = 500;

const backoff = (failures: number): number =>
  Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);

/** Sends requests through the meter, and repeats those that fail in a way that may pass. */
export class ModelClient {
  readonly models: ModelTable;
  readonly #options: ModelClientOptions;
  readonly #apiKey: string;
  #connection: { sdk: Sdk; api: Anthropic } | undefined;

  constructor(options: ModelClientOptions) {
    this.#options = options;
    this.#apiKey = options.apiKey.trim();
    this.models = options.models;
  }

  /** Resolves once a reply is recorded, or with the fault that this very request will always meet. */
  async send(request: ModelRequest): Promise<Fault | undefined> {
    const { meter } = this.#options;
    const { signal } = request;
    const connection = await this.#connect();
    let failing: Admission["failing"];
    let firstFailure: number | undefined;
    for (let count = 1; ; count++) {
      const ticket = await meter.admit({ ...request.admission, failing }, signal);
      const exchange = await this.#exchange(connection, request, ticket);
      try {
        if ("reply" in exchange) await request.record(exchange.reply, ticket);
      } finally {
        await meter.settle(ticket, exchange.settlement);
      }
      if ("reply" in exchange) return undefined;
      signal.throwIfAborted();
      const { fault } = exchange;
      const pause = pauseFor(fault, request.admission.model);
      if (pause) throw pause;
      // A rejected opening costs nothing to ask again, and by then the meter knows whether others met the same.
      const mayBeShared = count === 1 && isOpening(request.admission);
      if (fault.kind === "overflow" || (fault.kind === "rejected" && !mayBeShared)) return fault;
      firstFailure ??= awakeNow();
      request.onRetry(`Trying again after: ${fault.message}`);
      await sleep(backoff(count), undefined, { signal }).catch(() => signal.throwIfAborted());
      failing = { count, seconds: (awakeNow() - firstFailure) / 1000, fault };
    }
  }

  async #connect(): Promise<{ sdk: Sdk; api: Anthropic }> {
    const { baseURL, streamIdleSeconds = 180 } = this.#options;
    if (!/^[!-~]+$/.test(this.#apiKey)) {
      throw new Paused("credentials", "ANTHROPIC_API_KEY is empty or is not a key. Set it, then resume.");
    }
    if (baseURL && !(/^https?:\/\//i.test(baseURL) && URL.canParse(baseURL))) {
      throw new Paused("credentials", "ANTHROPIC_BASE_URL is not an http or https URL. Fix it, then resume.");
    }
    // Loading the SDK takes longer than most commands do.
    const sdk = await import("@anthropic-ai/sdk");
    this.#connection ??= {
      sdk,
      api: new sdk.Anthropic({
        apiKey: this.#apiKey,
        baseURL,
        // A retry inside the SDK would pass by the throttle and the budget.
        maxRetries: 0,
        fetch: idleFetch(streamIdleSeconds),
        timeout: LONGEST_TIMER_MS,
        streamIdleTimeout: LONGEST_TIMER_MS,
        logLevel: "off",
      }),
    };
    return this.#connection;
  }

  async #exchange(
    { sdk, api }: { sdk: Sdk; api: Anthropic },
    request: ModelRequest,
    ticket: Ticket,
  ): Promise<Exchange> {
    const { signal, effort } = request;
    if (signal.aborted) {
      const fault: Fault = { kind: "cancelled", message: "Cancelled" };
      return { fault, settlement: { fault } };
    }
    const { model } = request.admission;
    const info = this.models.get(model);
    const began = performance.now();
    const builder = new ReplyBuilder();
    let headers: Headers | undefined;
    let error: unknown = new Error("The stream ended before the reply did.");
    try {
      const { data: events, response } = await api.messages
        .create(
          {
            model,
            max_tokens: ticket.maxTokens,
            stream: true,
            ...request.body,
            ...(info.thinking && { thinking: { type: "adaptive" } }),
            ...(info.effort && effort && { output_config: { effort } }),
          },
          { signal },
        )
        .withResponse();
      headers = response.headers;
      for await (const event of events) {
        builder.add(event);
        if (event.type === "message_start") void this.#announce(ticket);
      }
    } catch (thrown) {
      error = thrown;
    }

    const reply = builder.finish();
    const failure = error instanceof sdk.APIError ? error : undefined;
    const usage = builder.usage && allInput(builder.usage) > 0 ? builder.usage : undefined;
    const waitMs = requestedWait(headers ?? failure?.headers);
    if (reply && usage) return { reply, settlement: { usage, waitMs } };

    const hidden = ((performance.now() - began) / 1000) * HIDDEN_TOKENS_PER_SECOND;
    const unreportedOutput = Math.ceil(builder.receivedBytes + hidden);
    if (reply) return { reply, settlement: { unreportedOutput, waitMs } };
    const fault: Fault = signal.aborted
      ? { kind: "cancelled", message: "Cancelled" }
      : describeFault(error, failure, this.#apiKey);
    const turnedAway =
      !usage && (failure?.status !== undefined || Boolean(failure?.type) || neverSent(error));
    return { fault, settlement: { fault, waitMs, ...(!turnedAway && { usage, unreportedOutput }) } };
  }

  async #announce(ticket: Ticket): Promise<void> {
    try {
      await this.#options.meter.started(ticket);
    } catch {
      // Siblings only start later for it, which is no reason to drop a reply that is being paid for.
    }
  }
}
