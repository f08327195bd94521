import { createHash } from "node:crypto";
import type { Block, Body, Content, Ttl } from "./messages-types.ts";

export const digest = (...parts: string[]) => createHash("sha1").update(parts.join("\0")).digest("hex");
export const countTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);
export const blocksOf = (content: Content | undefined): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

/** A block as the model sees it: without cache markers, empty fields or an order of fields. */
export function render(block: Block): object {
  const fields = Object.entries(block)
    .filter(([name, value]) => name !== "cache_control" && value !== null)
    .map(([name, value]): [string, unknown] => [
      name,
      name === "content" ? blocksOf(value).map(render) : value,
    ])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(fields);
}

export interface PromptPart {
  block: Block;
  role: string;
  message: number | undefined;
  before: string;
  hash: string;
  tokens: number;
  ttl: Ttl | undefined;
}

/** The prompt's blocks in the order tools, system, messages, each with the hash and size of the prefix it ends. */
export function layOut(body: Body) {
  const prompt: PromptPart[] = [];
  let [hash, tokens] = ["", 0];
  const add = (block: Block, role: string, message?: number) => {
    const text = JSON.stringify(render(block));
    const before = hash;
    hash = digest(hash, role, text);
    tokens += countTokens(block.type === "thinking" ? (block.thinking ?? "") : text);
    const marker =
      block.cache_control ?? blocksOf(block.content).findLast((inner) => inner.cache_control)?.cache_control;
    prompt.push({ block, role, message, before, hash, tokens, ttl: marker && (marker.ttl ?? "5m") });
  };
  for (const tool of body.tools ?? []) add(tool, "tools");
  for (const block of blocksOf(body.system)) add(block, "system");
  for (const [index, { role, content }] of body.messages.entries()) {
    for (const block of blocksOf(content)) add(block, role, index);
  }
  return prompt;
}

/** The part at a position that must exist. -1 is the last. */
export function partAt(prompt: PromptPart[], at: number): PromptPart {
  const part = prompt.at(at);
  if (!part) throw new Error(`The prompt has no block ${at}.`);
  return part;
}

/** Binds a thinking block to its text and to all that came before. Any server can check it. */
export const sign = (prefixHash: string, thinking: string) =>
  `${digest(thinking).slice(0, 16)}.${prefixHash}`;

export function textOf(content: Content | undefined): string {
  return blocksOf(content)
    .flatMap((block) => {
      if (block.type === "tool_result") return textOf(block.content);
      return block.type === "tool_use" ? `${block.name} ${JSON.stringify(block.input)}` : (block.text ?? []);
    })
    .join("\n");
}

/** What a script is told of a request. */
export function describeRequest(body: Body) {
  const users = body.messages.filter((message) => message.role === "user");
  const assistants = body.messages.filter((message) => message.role === "assistant");
  const afterReply = body.messages.slice(
    body.messages.findLastIndex((message) => message.role === "assistant") + 1,
  );
  const latest = afterReply.flatMap((message) => blocksOf(message.content));
  const calls = blocksOf(assistants.at(-1)?.content);
  const firstText = textOf(users[0]?.content);
  const [, id, subject] =
    /^# (?:Your task:|Review the change for task) #(\d+):? ?(.*)$/m.exec(firstText) ?? [];
  const has = (name: string) => body.tools?.some((tool) => tool.name === name);
  return {
    body,
    model: body.model,
    role: has("ReviewVerdict") ? "reviewer" : has("task_create") ? "lead" : "worker",
    turn: assistants.length,
    firstText,
    lastText: textOf(latest),
    results: latest
      .filter((block) => block.type === "tool_result")
      .map((block) => ({
        name: calls.find((call) => call.id === block.tool_use_id)?.name,
        text: textOf(block.content),
        isError: block.is_error === true,
      })),
    get allText() {
      return [body.system, ...body.messages.map((message) => message.content)].map(textOf).join("\n");
    },
    taskId: id === undefined ? undefined : Number(id),
    subject,
  };
}
