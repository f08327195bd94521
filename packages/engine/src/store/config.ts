import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, type GivenSettings, loadConfig } from "../model/settings.ts";
import type { RunRecord } from "./runs.ts";

/** The run as the config and these flags now set it. With no config file, as in a fresh clone, it keeps what it had. */
export async function withCurrentSettings(
  run: RunRecord,
  root: string,
  flags: GivenSettings,
): Promise<RunRecord> {
  const chosen = { ...run.chosen, ...flags };
  if (!existsSync(join(root, CONFIG_FILE))) return { ...run, chosen };
  // A gate may have been detected, and neither it nor a budget should go by a mere change of checkout.
  const { verify, budget } = run.config;
  const config = {
    ...(verify !== undefined && { verify }),
    ...(budget && { budget }),
    ...(await loadConfig(root)),
  };
  const gone = Object.keys(run.config).filter((key) => !(key in config || key in chosen));
  const dropped = `${CONFIG_FILE} no longer sets ${gone.join(", ")}, so the run went on without that.`;
  return { ...run, chosen, config, warnings: gone.length > 0 ? [...run.warnings, dropped] : run.warnings };
}
