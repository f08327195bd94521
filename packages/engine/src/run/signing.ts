import type { Repository } from "@muster/git";
import { commandEnvironment } from "../workspace/environment.ts";

const UNSIGNED =
  "Your git config sets commit.gpgsign, but this run's commits are not signed. Pass --sign to sign them, or --no-sign to hide this warning.";

/** Refuses a run that is to sign and cannot. Returns the warning for one that may be expected to. */
export async function checkSigning(repo: Repository, sign: boolean | undefined): Promise<string[]> {
  if (sign) await repo.withEnv(commandEnvironment(repo.runner.env)).commits.trySigning();
  if (sign !== undefined) return [];
  const asked = await repo.runner.text(["config", "--type=bool", "commit.gpgsign"], { answers: [1, 128] });
  return asked === "true" ? [UNSIGNED] : [];
}
