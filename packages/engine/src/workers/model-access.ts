import { createMeter, type Ledger, type Meter, ModelClient, modelTable, requirePriced } from "@muster/agent";
import type { NewEvent } from "@muster/board";
import { invalid, Paused } from "@muster/host";
import type { GivenSettings, Settings } from "../model/settings.ts";

const keyOf = (env: NodeJS.ProcessEnv) => env.ANTHROPIC_API_KEY?.trim() || undefined;

export const hasKey = (env: NodeJS.ProcessEnv): boolean => keyOf(env) !== undefined;

const noKey = (who: string) =>
  `${who} needs a model, and ANTHROPIC_API_KEY is not set. Set it, or use tasks that each have a \`run\` command, which need no key. ` +
  "With a subscription to an agent CLI, everything but chat works without a key: add --agent claude, codex or gemini.";

export function requireKey(env: NodeJS.ProcessEnv, who: string): void {
  if (!hasKey(env)) throw invalid(noKey(who));
}

/** A budget can only be kept with prices for every model that it may be spent on. */
export function requirePrices(settings: Settings, roles = { lead: true, workers: true }): void {
  if (settings.budget === undefined) return;
  const { model, leadModel, lastAttemptModel, attempts } = settings;
  requirePriced(modelTable(settings.models), [
    ...(roles.lead ? [leadModel] : []),
    ...(roles.workers ? [model] : []),
    ...(roles.workers && lastAttemptModel && attempts > 1 ? [lastAttemptModel] : []),
  ]);
}

export function openMeter(
  ledger: Ledger,
  settings: Settings,
  emit: (event: NewEvent) => Promise<void>,
): Meter {
  return createMeter({
    ledger,
    budget: settings.budget,
    models: modelTable(settings.models),
    maxConcurrency: settings.jobs,
    outageSeconds: settings.outageSeconds,
    onEvent: ({ kind, message }) => void emit({ event: `model.${kind}`, message }).catch(() => {}),
  });
}

/** Throws `Paused` when this machine has no key. */
export function modelClient(
  env: NodeJS.ProcessEnv,
  { models, streamIdleSeconds }: Settings,
  meter: Meter,
): ModelClient {
  const apiKey = keyOf(env);
  if (!apiKey) throw new Paused("credentials", noKey("An agent"));
  return new ModelClient({
    apiKey,
    baseURL: env.ANTHROPIC_BASE_URL,
    meter,
    streamIdleSeconds,
    models: modelTable(models),
  });
}

/** The agent CLI that plans, if the built-in lead does not. */
export const leadCliOf = (env: NodeJS.ProcessEnv, settings: GivenSettings): string | undefined =>
  settings.leadAgent || (!hasKey(env) && settings.agent) || undefined;
