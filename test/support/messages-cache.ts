import { digest, type PromptPart, partAt } from "./messages-prompt.ts";
import type { Body, Ttl } from "./messages-types.ts";

const LOOKBACK = 20;
const LIFETIME_MS = { "5m": 300_000, "1h": 3_600_000 };

/** The positions that a request marks for caching. A top-level marker stands on the last block. */
export function breakpoints(body: Body, prompt: PromptPart[]) {
  const marks = prompt.flatMap(({ ttl }, at) => (ttl ? { at, ttl } : []));
  if (body.cache_control) {
    const automatic = { at: prompt.length - 1, ttl: body.cache_control.ttl ?? "5m" };
    if (marks.at(-1)?.at !== automatic.at || marks.at(-1)?.ttl !== automatic.ttl) marks.push(automatic);
  }
  return marks;
}

/** The positions searched from a breakpoint. A run of tool calls, or of results, counts as one. */
function* lookBack(prompt: PromptPart[], from: number) {
  for (let at = from, seen = 0; at >= 0 && seen < LOOKBACK; at--) {
    yield at;
    const { type } = partAt(prompt, at).block;
    if (!(type === "tool_use" || type === "tool_result") || prompt[at - 1]?.block.type !== type) seen++;
  }
}

/** The documented prompt cache: entries are written only at breakpoints, and are per model. */
export function makeCache(now: () => number) {
  const entries = new Map<string, { ttl: Ttl; used: number }>();
  /** Prices a request as it arrives. Others can read what it writes once `publish` is called. */
  return function lookUp(body: Body, prompt: PromptPart[], minTokens: number) {
    const settings = JSON.stringify([body.thinking, body.output_config?.effort, body.tool_choice]);
    const key = (at: number) =>
      digest(body.model, partAt(prompt, at).hash, partAt(prompt, at).message === undefined ? "" : settings);
    const marks = breakpoints(body, prompt).filter(({ at }) => partAt(prompt, at).tokens >= minTokens);
    let read = 0;
    for (const mark of marks) {
      for (const at of lookBack(prompt, mark.at)) {
        const entry = entries.get(key(at));
        if (!entry || now() - entry.used >= LIFETIME_MS[entry.ttl]) continue;
        entry.used = now();
        read = Math.max(read, partAt(prompt, at).tokens);
        break;
      }
    }
    const reach = (some: typeof marks) => Math.max(read, ...some.map(({ at }) => partAt(prompt, at).tokens));
    const [long, all] = [reach(marks.filter(({ ttl }) => ttl === "1h")), reach(marks)];
    return {
      usage: {
        input_tokens: partAt(prompt, -1).tokens - all,
        cache_read_input_tokens: read,
        cache_creation_input_tokens: all - read,
        cache_creation: { ephemeral_5m_input_tokens: all - long, ephemeral_1h_input_tokens: long - read },
        output_tokens: 0,
      },
      publish() {
        for (const { at, ttl } of marks) entries.set(key(at), { ttl, used: now() });
      },
    };
  };
}
