import type Anthropic from "@anthropic-ai/sdk";
import type { Effort, ModelTable } from "../model/models.ts";
import type { Reply } from "../model/reply.ts";
import type { Admission, Fault, Meter, Ticket } from "../spending/meter-protocol.ts";
import { withRetries } from "./retries.ts";
import { settlementOf } from "./settlement.ts";
import { Transport, type TransportOptions } from "./transport.ts";

export interface ModelClientOptions extends TransportOptions {
  meter: Meter;
  models: ModelTable;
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

/** Sends requests through the meter, and repeats those that fail in a way that may pass. */
export class ModelClient {
  readonly models: ModelTable;
  readonly #options: ModelClientOptions;
  #transport: Promise<Transport> | undefined;

  constructor(options: ModelClientOptions) {
    this.#options = options;
    this.models = options.models;
  }

  /** Resolves once a reply is recorded, or with the fault that this very request will always meet. */
  async send(request: ModelRequest): Promise<Fault | undefined> {
    const { meter } = this.#options;
    const { signal } = request;
    this.#transport ??= Transport.open(this.#options);
    const transport = await this.#transport;
    return withRetries(request, async (admission) => {
      const ticket = await meter.admit(admission, signal);
      const body = this.#bodyOf(request, ticket);
      const exchange = await transport.exchange(body, signal, () => void this.#announce(ticket));
      try {
        if ("fault" in exchange) return exchange.fault;
        await request.record(exchange.reply, ticket);
        return undefined;
      } finally {
        await meter.settle(ticket, settlementOf(exchange));
      }
    });
  }

  #bodyOf({ admission, body, effort }: ModelRequest, ticket: Ticket): Anthropic.MessageCreateParamsStreaming {
    const info = this.models.get(admission.model);
    return {
      model: admission.model,
      max_tokens: ticket.maxTokens,
      stream: true,
      ...body,
      ...(info.thinking && { thinking: { type: "adaptive" } }),
      ...(info.effort && effort && { output_config: { effort } }),
    };
  }

  async #announce(ticket: Ticket): Promise<void> {
    try {
      await this.#options.meter.started(ticket);
    } catch {
      // Siblings only start later for it, which is no reason to drop a reply that is being paid for.
    }
  }
}
