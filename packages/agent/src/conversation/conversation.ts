import { setMaxListeners } from "node:events";
import { refused } from "@muster/host";
import type { Effort } from "../model/models.ts";
import { History } from "./history.ts";
import { Loop, type RunOptions } from "./loop.ts";
import { Mask } from "./masking.ts";
import { describeTool } from "./request.ts";
import type { Tool } from "./tool.ts";
import {
  type Entry,
  type Outcome,
  TRANSCRIPT_VERSION,
  type TranscriptEntry,
  type TranscriptStore,
} from "./transcript.ts";

export interface Opening {
  model: string;
  effort?: Effort;
  system: string;
  /** Run-wide text. It is the same for all siblings, so they share it in the cache. */
  context: string;
  tools: Tool[];
}

/** A conversation with a model that can be cut off at any moment and continued from its transcript. */
export class Conversation {
  /** The transcript was empty when this was opened. */
  readonly isNew: boolean;
  readonly #store: TranscriptStore;
  readonly #history: History;
  readonly #mask: Mask;
  #writes: Promise<unknown> = Promise.resolve();
  #running = false;

  private constructor(store: TranscriptStore, history: History, mask: Mask, isNew: boolean) {
    this.#store = store;
    this.#history = history;
    this.#mask = mask;
    this.isNew = isNew;
  }

  /**
   * The API refuses a history whose start has changed, so the opening is stored and always sent as stored.
   * Only the model can change. Once there are replies, the new one takes over in a fresh context.
   */
  static async open(
    store: TranscriptStore,
    opening: () => Opening,
    { secrets }: { secrets: readonly string[] },
  ): Promise<Conversation> {
    const mask = new Mask(secrets);
    const [first, ...rest] = await store.load();
    if (!first) {
      const { model, effort, system, context, tools } = opening();
      const opened: Entry<"opened"> = {
        kind: "opened",
        version: TRANSCRIPT_VERSION,
        model,
        effort,
        system: mask.text(system),
        context: mask.text(context),
        tools: tools.map(describeTool),
      };
      await store.append(opened);
      return new Conversation(store, new History(opened), mask, true);
    }
    if (first.kind !== "opened") {
      throw refused(
        "A transcript has lost its first line. Restore it, or delete the transcript to start again.",
      );
    }
    const history = new History(first);
    for (const entry of rest) history.apply(entry);
    const conversation = new Conversation(store, history, mask, false);
    const { model, effort } = opening();
    if (model !== history.opening.model || (!history.hasReply && effort !== history.opening.effort)) {
      await conversation.#record({ ...history.opening, model, effort });
    }
    return conversation;
  }

  get model(): string {
    return this.#history.opening.model;
  }

  /** Nothing has been said yet. Unlike `isNew`, this also holds after a crash just after opening. */
  get isBlank(): boolean {
    return this.#history.keys.size === 0;
  }

  has(key: string): boolean {
    return this.#history.keys.has(key);
  }

  /** Adds a user message, once for each key. It is sent after the results of any unanswered calls. */
  say(key: string, text: string): Promise<void> {
    return this.#record({ kind: "said", key, text: this.#mask.text(text) });
  }

  /** Runs until the turn ends. After `Paused` or an abort, another call continues where this one was. */
  async run(options: RunOptions): Promise<Outcome> {
    if (this.#running) throw new Error("This conversation is already running.");
    this.#running = true;
    // Many agents may share one signal, and Node would warn of a leak.
    setMaxListeners(10_000, options.signal);
    try {
      await this.#writes;
      const journal = {
        history: this.#history,
        mask: this.#mask,
        record: (entry: TranscriptEntry) => this.#record(entry),
        say: (key: string, text: string) => this.say(key, text),
      };
      return await new Loop(journal, options).run();
    } finally {
      this.#running = false;
    }
  }

  #record(entry: TranscriptEntry): Promise<void> {
    const written = this.#writes.then(async () => {
      if (entry.kind === "said" && this.has(entry.key)) return;
      await this.#store.append(entry);
      this.#history.apply(entry);
    });
    this.#writes = written.catch(() => {});
    return written;
  }
}
