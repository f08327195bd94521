import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { clip, invalid } from "@muster/host";
import type { GivenSettings } from "../model/settings.ts";
import { presets } from "../workers/cli-presets.ts";
import { hasKey } from "../workers/model-access.ts";

/** The agent CLI that plans, if the built-in lead does not. */
export const leadCliOf = (env: NodeJS.ProcessEnv, settings: GivenSettings): string | undefined =>
  settings.leadAgent || (!hasKey(env) && settings.agent) || undefined;

export const beyondReach = (agent: string): string =>
  `\`${clip(agent, 100)}\` runs with your permissions, outside Muster's sandbox, and what it spends is not counted.`;

/** Refuses the promises that cannot be kept for an agent CLI. */
export function refuseFalseLimits(agent: string, { budget, sandbox }: GivenSettings): void {
  const name = `\`${clip(agent, 100)}\``;
  if (budget !== undefined) {
    throw invalid(
      `A budget cannot be kept with ${name}, since Muster does not see what it spends. ` +
        "Run without `budget`, and set a limit in that tool's account; --attempts and --task-timeout bound its work.",
    );
  }
  if (sandbox === "require") {
    throw invalid(
      `--sandbox require cannot be met: ${name} needs its login and the network, so it runs outside the sandbox. Use --sandbox auto.`,
    );
  }
}

export function requireInstalled(agent: string, env: NodeJS.ProcessEnv): void {
  const folders = (env.PATH ?? "").split(delimiter);
  if (presets.has(agent) && !folders.some((folder) => existsSync(join(folder, agent))))
    throw invalid(`\`${agent}\` is not on the PATH. Install it, or give its full command to --agent.`);
}
