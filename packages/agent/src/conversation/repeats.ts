import { createHash } from "node:crypto";
import type { ToolCall } from "../model/reply.ts";
import type { Entry } from "./transcript.ts";

const FAILING = { warn: 3, stop: 5 };
/** Polling is sometimes right, so a call that succeeds gets far longer. */
const SUCCEEDING = { warn: 10, stop: 20 };

export interface Repeat {
  verdict: "warn" | "stop";
  call: ToolCall;
  result: Entry<"result">;
  count: number;
}

/** Notices calls that come round again with nothing new between them, alone or in a cycle. */
export class Repeats {
  readonly #seen = new Set<string>();
  readonly #sinceNews = new Map<string, number>();

  add(call: ToolCall, result: Entry<"result">): Repeat | undefined {
    // A failure's text is left out, since it often holds a duration or a log's name.
    const identity = JSON.stringify([call.name, call.input, result.isError || result.text]);
    const key = createHash("sha256").update(identity).digest("base64");
    if (!this.#seen.has(key)) this.#sinceNews.clear();
    this.#seen.add(key);
    const count = (this.#sinceNews.get(key) ?? 0) + 1;
    this.#sinceNews.set(key, count);
    const { warn, stop } = result.isError ? FAILING : SUCCEEDING;
    if (count >= stop) return { verdict: "stop", call, result, count };
    return count === warn ? { verdict: "warn", call, result, count } : undefined;
  }
}
