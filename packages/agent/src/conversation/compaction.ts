import { clip } from "@muster/host";
import type { ModelInfo } from "../model/models.ts";
import { allInput, bytesOf } from "../model/tokens.ts";
import type { History, UserBlock } from "./history.ts";
import { prompts } from "./prompts.ts";
import { summariseCall } from "./render.ts";

/** On the low side for code, so that compaction comes early rather than late. */
const BYTES_PER_TOKEN = 3;
const RESULT_EXCERPT = 300;

export function isNearlyFull(history: History, { compactAtTokens }: ModelInfo): boolean {
  const { turn, opening, messages } = history;
  if (!turn) return false;
  const { usage } = turn.reply;
  const earlier = allInput(usage)
    ? allInput(usage) + usage.outputTokens
    : bytesOf([opening, messages]) / BYTES_PER_TOKEN;
  const size = earlier + bytesOf(history.nextMessage()) / BYTES_PER_TOKEN;
  if (size < compactAtTokens) return false;
  // Instructions survive compaction. If they are most of the context, it would gain nothing.
  return size - bytesOf([opening, messages[0]]) / BYTES_PER_TOKEN > compactAtTokens / 8;
}

/** Asks for notes. The newest results have not been sent yet, so they may still be cut to fit. */
export function summaryMessage(history: History, room: number): UserBlock[] {
  const results = history.nextMessage(0);
  const each = Math.max(RESULT_EXCERPT, Math.floor(room / results.length));
  return [
    ...results.map((block) =>
      block.type === "tool_result" && typeof block.content === "string"
        ? { ...block, content: clip(block.content, each) }
        : block,
    ),
    { type: "text", text: prompts.summarise },
  ];
}

/** The newest texts that fit in `room` characters, oldest first. */
function newest(texts: string[], room: number): string[] {
  let left = room;
  const tooOld = texts.findLastIndex((text) => {
    left -= text.length;
    return left < 0;
  });
  return texts.slice(tooOld + 1);
}

function callLines(history: History): string[] {
  const answers = [
    ...history.messages.flatMap((message) => (message.role === "user" ? message.content : [])),
    ...history.nextMessage(0),
  ];
  const results = new Map(
    answers.flatMap((block) => (block.type === "tool_result" ? [[block.tool_use_id, block] as const] : [])),
  );
  return history.messages
    .flatMap((message) => (message.role === "assistant" ? message.content : []))
    .filter((block) => block.type === "tool_use")
    .map((call) => {
      const result = results.get(call.id);
      const excerpt = JSON.stringify(clip(String(result?.content ?? ""), RESULT_EXCERPT));
      return `- ${call.name} ${summariseCall(call)} ${result?.is_error ? "failed with" : "gave"} ${excerpt}`;
    });
}

/** The characters that each optional part of a handover may take: a small share of what it replaces. */
export function handoverRoom(history: History, { compactAtTokens }: ModelInfo): number {
  const replaced = bytesOf([history.messages, history.nextMessage(0)]);
  return Math.floor(Math.min(24_000, compactAtTokens / 4, Math.max(2000, replaced / 10)));
}

/** The first message of the fresh context. It stands even when the model could write no notes. */
export function handover(history: History, carryOver: string, summary: string, room: number): string {
  const [first, ...later] = history.heard;
  const last = later.pop();
  const said = [first, ...newest(later, room), last].flatMap((text) =>
    text === undefined || carryOver.includes(text) ? [] : text,
  );
  const parts: [tag: string, text: string][] = [
    ...said.map((text): [string, string] => ["earlier_message", text]),
    ["current_state", carryOver],
    ["your_notes", summary],
    ["your_last_calls", newest(callLines(history), room).join("\n")],
  ];
  const tagged = parts.flatMap(([tag, text]) => (text === "" ? [] : `<${tag}>\n${text}\n</${tag}>`));
  return [prompts.afterCompaction, ...tagged].join("\n\n");
}
