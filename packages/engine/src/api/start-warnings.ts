import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "@muster/git";
import type { GivenSettings } from "../model/settings.ts";

const builds = /build|compile|\b(tsc|make|cmake|ninja|gradlew?|mvn|cargo|turbo|nx)\b/;

/** Worktrees get the checkout's ignored build output. A gate that runs it without building tests the old code. */
export async function staleBuildWarnings(
  repo: Repository,
  base: string,
  settings: GivenSettings,
): Promise<string[]> {
  const { verify, copyIgnored } = settings;
  const present = ["dist", "build", "out"].filter((name) => existsSync(join(repo.root, name)));
  if (!verify || copyIgnored !== undefined || present.length === 0) return [];
  const tracked = await repo.listFiles(base);
  const folders = present.filter((name) => !tracked.some((path) => path.startsWith(`${name}/`)));
  const scripts =
    (await repo.readFile(base, "package.json"))?.match(/"(pre)?test"\s*:\s*"(\\.|[^"\\])*"/g) ?? [];
  const commands = [verify, ...scripts].join("\n").replace(/\b(dist|build|out)\//g, "");
  if (folders.length === 0 || builds.test(commands)) return [];
  return [
    `Worktrees get a copy of your ${folders.join(" and ")} folder, and \`verify\` does not seem to rebuild it. ` +
      "If the tests run that output they test the old code: build first in --verify.",
  ];
}
