import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Repository } from "@muster/git";
import { oneLine } from "@muster/host";
import type { GivenSettings } from "../model/settings.ts";
import { type Warning, warning } from "../model/warnings.ts";
import { CONFIG_FILE } from "../store/config.ts";
import { commandEnvironment } from "../workspace/environment.ts";
import { excludedPaths, type Project } from "../workspace/project.ts";

const UNVERIFIED =
  "The result is unverified: there is no `verify` command, so no tests gate the landings. Pass --verify to have them.";

const builds = /build|compile|\b(tsc|make|cmake|ninja|gradlew?|mvn|cargo|turbo|nx)\b/;

/** Worktrees get the checkout's ignored build output. A `verify` that runs it without building tests the old code. */
async function staleBuildWarnings(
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

/** Someone who starts a run in a subfolder may expect paths, commands and the config to begin there. */
function subfolderWarnings(cwd: string, root: string): string[] {
  const start = relative(root, realpathSync(cwd));
  if (start === "" || start.split("/")[0] === "..") return [];
  const unread: string[] = [];
  for (let folder = start; folder !== "."; folder = dirname(folder))
    if (existsSync(join(root, folder, CONFIG_FILE))) unread.push(oneLine(join(folder, CONFIG_FILE)));
  const passedOver = unread.map(
    (path) =>
      ` ${path} is not read: only the ${CONFIG_FILE} at the top is. Move its settings there, or give them as flags.`,
  );
  return [
    `Paths and commands begin at the top of the repository, not in ${oneLine(start)}/ where Muster was started.${passedOver.join("")}`,
  ];
}

const UNSIGNED =
  "Your git config sets commit.gpgsign, but this run's commits are not signed. Pass --sign to sign them, or --no-sign to hide this warning.";

/** Refuses a run that is to sign and cannot. Returns the warning for one that may be expected to. */
async function checkSigning(repo: Repository, sign: boolean | undefined): Promise<string[]> {
  if (sign) await repo.withEnv(commandEnvironment(repo.runner.env)).commits.trySigning();
  if (sign !== undefined) return [];
  const asked = await repo.runner.text(["config", "--type=bool", "commit.gpgsign"], { answers: [1, 128] });
  return asked === "true" ? [UNSIGNED] : [];
}

/** What a person should know before a run starts. Throws where no run could work. */
export async function startWarnings(
  { board, cwd }: Project,
  repo: Repository,
  base: string,
  settings: GivenSettings,
) {
  const coded = (code: Warning["code"], messages: string[]) =>
    messages.map((message) => warning(code, message));
  return [
    ...coded("repository", await repo.inspect({ exclude: excludedPaths(board, repo) })),
    ...coded("unsigned", await checkSigning(repo, settings.sign)),
    ...coded("unverified", settings.verify ? [] : [UNVERIFIED]),
    ...coded("stale-build", await staleBuildWarnings(repo, base, settings)),
    ...coded("subfolder", subfolderWarnings(cwd, repo.root)),
  ];
}
