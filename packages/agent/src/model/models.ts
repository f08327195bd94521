import { invalid } from "@muster/host";
import { z } from "zod";

export const DEFAULT_LEAD_MODEL = "claude-opus-5-6";
export const DEFAULT_WORKER_MODEL = "claude-sonnet-5-6";
export const PRICES_DATE = "2026-12-25";

export const effortSchema = z.enum(["low", "medium", "high", "xhigh", "max"]);
export type Effort = z.infer<typeof effortSchema>;

const usd = z.number().nonnegative();
const overrideSchema = z
  .strictObject({
    input: usd,
    output: usd,
    cacheWrite: usd,
    cacheRead: usd,
    contextTokens: z.int().min(1000),
    maxOutputTokens: z.int().positive(),
    compactAtTokens: z.int().positive(),
    /** Takes adaptive thinking. */
    thinking: z.boolean(),
    /** Takes `output_config.effort`. */
    effort: z.boolean(),
    /** Books a reply that did not report its size at its whole `max_tokens`, assuming nothing of the endpoint. */
    bookBrokenInFull: z.boolean(),
  })
  .partial();
type ModelFacts = z.infer<typeof overrideSchema>;

export const modelOverridesSchema = z.record(z.string().min(1), overrideSchema);
export type ModelOverrides = z.infer<typeof modelOverridesSchema>;

/** USD per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

export interface ModelInfo {
  price: Price | undefined;
  contextTokens: number;
  maxOutputTokens: number;
  compactAtTokens: number;
  thinking: boolean;
  effort: boolean;
  bookBrokenInFull: boolean;
}

export interface ModelTable {
  get(model: string): ModelInfo;
}

const adaptive = { contextTokens: 1_000_000, maxOutputTokens: 128_000, thinking: true, effort: true };

/** List prices as of PRICES_DATE. docs/models.md names the sources. */
const published = new Map<string, ModelFacts>([
  ["claude-opus-5-6", { ...adaptive, input: 4, output: 20, cacheRead: 0.2 }],
  ["claude-sonnet-5-6", { ...adaptive, input: 2, output: 10 }],
  ["claude-fable-5-1", { ...adaptive, input: 10, output: 50 }],
  ["claude-opus-5-5", { ...adaptive, input: 4, output: 20, cacheRead: 0.2 }],
  ["claude-sonnet-5-5", { ...adaptive, input: 2, output: 10 }],
  ["claude-opus-5", { ...adaptive, input: 5, output: 25 }],
  ["claude-sonnet-5", { ...adaptive, input: 2, output: 10 }],
  ["claude-haiku-4-5", { contextTokens: 200_000, maxOutputTokens: 64_000, input: 1, output: 5 }],
]);

/** Every request pays for its whole history, so even a huge window is not filled. */
const LARGEST_WORKING_CONTEXT = 300_000;

function priceOf({ input, output, cacheWrite, cacheRead }: ModelFacts): Price | undefined {
  if (input === undefined || output === undefined) return undefined;
  // A tenth is the most that any model charges for a cache read.
  return { input, output, cacheWrite: cacheWrite ?? input * 1.25, cacheRead: cacheRead ?? input / 10 };
}

export function modelTable(overrides: ModelOverrides = {}): ModelTable {
  const configured = new Map(Object.entries(overrides));
  return {
    get(model) {
      const undated = model.replace(/-\d{8}$/, "");
      const override = { ...configured.get(undated), ...configured.get(model) };
      const facts = { ...published.get(undated), ...override };
      // A published cache price says nothing about another input price.
      if (override.input !== undefined) facts.cacheRead = override.cacheRead;
      const contextTokens = facts.contextTokens ?? 200_000;
      return {
        price: priceOf(facts),
        contextTokens,
        maxOutputTokens: facts.maxOutputTokens ?? 8192,
        compactAtTokens: Math.min(facts.compactAtTokens ?? LARGEST_WORKING_CONTEXT, contextTokens * 0.75),
        thinking: facts.thinking ?? false,
        effort: facts.effort ?? false,
        bookBrokenInFull: facts.bookBrokenInFull ?? false,
      };
    },
  };
}

export function requirePriced(table: ModelTable, modelIds: readonly string[]): void {
  const unpriced = [...new Set(modelIds)].filter((model) => !table.get(model).price);
  if (unpriced.length === 0) return;
  throw invalid(
    `A budget needs a price for every model, and there is none for ${unpriced.join(", ")}. ` +
      "Add it to muster.config.json in USD per million tokens, as in " +
      `"models": {${JSON.stringify(unpriced[0])}: {"input": 2, "output": 10}}, or run without a budget.`,
  );
}
