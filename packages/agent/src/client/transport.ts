import type Anthropic from "@anthropic-ai/sdk";
import { Paused } from "@muster/host";
import { type Reply, ReplyBuilder } from "../model/reply.ts";
import { allInput, type Tokens } from "../model/tokens.ts";
import type { Fault } from "../spending/meter-protocol.ts";
import { describeFault, neverSent, requestedWait } from "./faults.ts";
import { idleFetch } from "./idle-fetch.ts";

export interface TransportOptions {
  apiKey: string;
  baseURL?: string;
  /** How long a request may stay silent before it is cut and tried again. */
  streamIdleSeconds?: number;
}

/** What came of one HTTP request. */
export type Exchange = {
  /** What the API reported, if anything. */
  usage?: Tokens;
  /** How long the API asked everyone to wait. */
  waitMs?: number;
  receivedBytes: number;
  seconds: number;
} & (
  | { reply: Reply }
  | {
      fault: Fault;
      /** No model began to work on it. */
      turnedAway: boolean;
    }
);

type Sdk = typeof import("@anthropic-ai/sdk");

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const cancelled: Fault = { kind: "cancelled", message: "Cancelled" };

/** Streams one request to the Messages API, once. */
export class Transport {
  readonly #sdk: Sdk;
  readonly #api: Anthropic;
  readonly #apiKey: string;

  static async open(options: TransportOptions): Promise<Transport> {
    const { baseURL } = options;
    const apiKey = options.apiKey.trim();
    if (!/^[!-~]+$/.test(apiKey)) {
      throw new Paused("credentials", "ANTHROPIC_API_KEY is empty or is not a key. Set it, then resume.");
    }
    if (baseURL && !(/^https?:\/\//i.test(baseURL) && URL.canParse(baseURL))) {
      throw new Paused("credentials", "ANTHROPIC_BASE_URL is not an http or https URL. Fix it, then resume.");
    }
    // Loading the SDK takes longer than most commands do.
    return new Transport(await import("@anthropic-ai/sdk"), { ...options, apiKey });
  }

  private constructor(sdk: Sdk, { apiKey, baseURL, streamIdleSeconds = 180 }: TransportOptions) {
    this.#sdk = sdk;
    this.#apiKey = apiKey;
    this.#api = new sdk.Anthropic({
      apiKey,
      baseURL,
      // A retry inside the SDK would pass by the throttle and the budget.
      maxRetries: 0,
      fetch: idleFetch(streamIdleSeconds),
      timeout: LONGEST_TIMER_MS,
      streamIdleTimeout: LONGEST_TIMER_MS,
      logLevel: "off",
    });
  }

  async exchange(
    body: Anthropic.MessageCreateParamsStreaming,
    signal: AbortSignal,
    onStart: () => void,
  ): Promise<Exchange> {
    if (signal.aborted) return { fault: cancelled, turnedAway: true, receivedBytes: 0, seconds: 0 };
    const began = performance.now();
    const builder = new ReplyBuilder();
    let headers: Headers | undefined;
    let error: unknown = new Error("The stream ended before the reply did.");
    try {
      const { data: events, response } = await this.#api.messages.create(body, { signal }).withResponse();
      headers = response.headers;
      for await (const event of events) {
        builder.add(event);
        if (event.type === "message_start") onStart();
      }
    } catch (thrown) {
      error = thrown;
    }

    const reply = builder.finish();
    const failure = error instanceof this.#sdk.APIError ? error : undefined;
    const usage = builder.usage && allInput(builder.usage) > 0 ? builder.usage : undefined;
    const measured = {
      usage,
      waitMs: requestedWait(headers ?? failure?.headers),
      receivedBytes: builder.receivedBytes,
      seconds: (performance.now() - began) / 1000,
    };
    if (reply) return { ...measured, reply };
    return {
      ...measured,
      fault: signal.aborted ? cancelled : describeFault(error, failure, this.#apiKey),
      turnedAway: !usage && (failure?.status !== undefined || Boolean(failure?.type) || neverSent(error)),
    };
  }
}
