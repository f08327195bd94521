import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createExclusively, listFolder, refused } from "@muster/host";
import { CONFIG_FILE } from "../store/config.ts";
import { type DetectedCommands, detectCommands } from "../workspace/detect-commands.ts";
import { openRepository, type Project } from "../workspace/project.ts";

const LOCAL_SCHEMA = "./node_modules/muster/apps/cli/dist/schemas/config.json";

/** Writes a config with the project's test and set-up commands. It never replaces one. */
export async function initProject(
  project: Project,
): Promise<{ path: string; config: DetectedCommands; warning?: string }> {
  const repo = await openRepository(project).catch(() => undefined);
  const root = repo?.root ?? project.cwd;
  const head = await repo?.resolve("HEAD");
  const committed = repo && head ? await repo.listFiles(head) : [];
  // A new project may have committed nothing yet.
  const top = listFolder(root);
  const tests = ["test", "tests"]
    .filter((name) => existsSync(`${join(root, name)}/`))
    .flatMap((folder) => listFolder(join(root, folder)).map((name) => `${folder}/${name}`));
  const { warning, ...config } = await detectCommands(
    [...top, ...tests, ...committed],
    (path) => readFile(join(root, path), "utf8").catch(() => undefined),
    project.env,
  );
  // The config is shared, so it may not name a path that only this machine has.
  const $schema = existsSync(join(root, LOCAL_SCHEMA)) ? LOCAL_SCHEMA : undefined;
  const path = join(root, CONFIG_FILE);
  if (createExclusively(path, `${JSON.stringify({ $schema, ...config }, null, 2)}\n`))
    return { path, config, warning };
  const found = config.verify ? ` A new one would hold ${JSON.stringify(config)}.` : "";
  throw refused(`${path} already exists, and was left as it is. Edit it, or delete it first.${found}`);
}
