import { parseArgs } from "node:util";
import { DEFAULT_WORKER_MODEL } from "../packages/agent/src/model/models.ts";
import { contenders, type Terms } from "./contenders.ts";
import type { Refactor } from "./refactor.ts";
import { refactors } from "./refactors/index.ts";

export const USAGE = `Usage: MUSTER_LIVE_API_KEY=... npm run eval -- --budget USD [--model ID] [REFACTOR...]
       npm run eval -- --agent claude|codex|gemini|COMMAND --yes [REFACTOR...]

  --budget USD   the most to spend in all, shared evenly among the runs
  --model ID     the model of every role (default: ${DEFAULT_WORKER_MODEL})
  --agent A      an agent CLI, which is not confined and has no budget; --yes agrees to that
  --minutes N    the time limit of each run (default: 60)

Refactors: ${refactors.map(({ name }) => name).join(", ")}`;

const NETWORK = /^(NODE_EXTRA_CA_CERTS|(https?|all|no)_proxy)$/i;
const LOGIN = /^(HOME|USER|LOGNAME|XDG_(CONFIG|DATA|STATE)_HOME|CLAUDE_CONFIG_DIR|CODEX_HOME)$/;

const picked = (env: NodeJS.ProcessEnv, names: RegExp) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => names.test(name)));

function positive(flag: string, text: string): number {
  const value = Number(text);
  if (!(Number.isFinite(value) && value > 0))
    throw new Error(`${flag} must be a number above 0, not "${text}".`);
  return value;
}

function named(name: string): Refactor {
  const refactor = refactors.find((each) => each.name === name);
  if (!refactor) throw new Error(`There is no refactor "${name}".`);
  return refactor;
}

/** Throws unless the user has said what may be spent. No key is taken but the one given for the purpose. */
export function readOptions(args: string[], env: NodeJS.ProcessEnv): { chosen: Refactor[]; terms: Terms } {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { budget: text, model: text, agent: text, minutes: text, yes: { type: "boolean" } },
  });
  const chosen = positionals.length > 0 ? [...new Set(positionals)].map(named) : refactors;
  const minutes = positive("--minutes", values.minutes ?? "60");
  const { agent, budget, model = DEFAULT_WORKER_MODEL } = values;
  if (agent) {
    if (budget !== undefined || values.model !== undefined)
      throw new Error("An agent CLI chooses its own model and spending, so leave out --budget and --model.");
    if (!values.yes)
      throw new Error(
        "An agent CLI spends from your account with no ceiling, and runs outside the sandbox, where it could read the hidden checks. Add --yes to agree.",
      );
    return {
      chosen,
      terms: { minutes, env: { ...picked(env, NETWORK), ...picked(env, LOGIN) }, settings: { agent } },
    };
  }
  const { MUSTER_LIVE_API_KEY: key, MUSTER_LIVE_BASE_URL: url } = env;
  if (!key?.trim()) throw new Error("Set MUSTER_LIVE_API_KEY, or name an agent CLI with --agent.");
  if (budget === undefined) throw new Error("Say with --budget how many US dollars this may spend.");
  const share = positive("--budget", budget) / (chosen.length * contenders.length);
  return {
    chosen,
    terms: {
      minutes,
      env: { ...picked(env, NETWORK), ANTHROPIC_API_KEY: key, ...(url && { ANTHROPIC_BASE_URL: url }) },
      settings: { budget: share, model, leadModel: model },
    },
  };
}
