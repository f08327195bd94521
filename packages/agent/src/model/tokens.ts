import { z } from "zod";
import type { Price } from "./models.ts";

const count = z.number().nonnegative();

export const tokensSchema = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
});
export type Tokens = z.infer<typeof tokensSchema>;

export const noTokens = (): Tokens => ({
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
});

export const allInput = (tokens: Tokens): number =>
  tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;

export const costOf = (tokens: Tokens, price: Price): number =>
  (tokens.inputTokens * price.input +
    tokens.outputTokens * price.output +
    tokens.cacheReadTokens * price.cacheRead +
    tokens.cacheWriteTokens * price.cacheWrite) /
  1e6;

/** A cache hit is never certain, so input is taken at its dearest. */
export const worstCost = (input: number, output: number, price: Price): number =>
  (input * Math.max(price.input, price.cacheWrite, price.cacheRead) + output * price.output) / 1e6;

/** No token is shorter than a byte, so this bounds a value's tokens under any tokenizer. */
export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
