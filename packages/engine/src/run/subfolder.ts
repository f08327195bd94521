import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { oneLine } from "@muster/host";
import { CONFIG_FILE } from "../model/settings.ts";

/** Someone who starts a run in a subfolder may expect paths, commands and the config to begin there. */
export function subfolderWarnings(cwd: string, root: string): string[] {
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
