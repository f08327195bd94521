import { createGate, type Gate, type Ledger, ModelClient, modelTable, requirePriced } from "@muster/agent";
import type { NewEvent, Task } from "@muster/board";
import { invalid, Paused } from "@muster/host";
import type { Settings } from "../model/settings.ts";

const keyOf = (env: NodeJS.ProcessEnv) => env.ANTHROPIC_API_KEY?.trim() || undefined;

export const hasKey = (env: NodeJS.ProcessEnv): boolean => keyOf(env) !== undefined;

const noKey = (who: string) =>
  `${who} needs a model, and ANTHROPIC_API_KEY is not set. Set it, or use tasks that each have a \`run\` command, which need no key. ` +
  "With a subscription to an agent CLI, everything but chat works without a key: add --agent claude, codex or gemini.";

/** Tasks that only an agent can do. */
export function agentTasks(tasks: readonly Task[]): Task[] {
  const parents = new Set(tasks.map((task) => task.parent));
  const startable = (task: Task) => task.status === "pending" || task.status === "in_progress";
  const gathers = (task: Task) => parents.has(task.id) || task.expanded;
  return tasks.filter((task) => startable(task) && !task.run && !gathers(task));
}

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

export function openGate(ledger: Ledger, settings: Settings, emit: (event: NewEvent) => Promise<void>): Gate {
  return createGate({
    ledger,
    budget: settings.budget,
    models: modelTable(settings.models),
    maxConcurrency: settings.jobs,
    outageSeconds: settings.outageSeconds,
    onEvent: ({ kind, message }) => void emit({ event: `model.${kind}`, message }).catch(() => {}),
  });
}

/** Makes model clients, one for each gate. */
export function clientMaker(env: NodeJS.ProcessEnv, settings: Settings): (gate: Gate) => ModelClient {
  const clients = new WeakMap<Gate, ModelClient>();
  return (gate) => {
    const apiKey = keyOf(env);
    if (!apiKey) throw new Paused("credentials", noKey("An agent"));
    const { streamIdleSeconds } = settings;
    const options = { apiKey, baseURL: env.ANTHROPIC_BASE_URL, gate, streamIdleSeconds };
    const client = clients.get(gate) ?? new ModelClient({ ...options, models: modelTable(settings.models) });
    clients.set(gate, client);
    return client;
  };
}
