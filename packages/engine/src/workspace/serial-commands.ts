import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "zod";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });
const RUNNERS = new Set(["npm", "pnpm", "yarn", "bun"]);

/** The simple commands of shell text, as words. Quotes are dropped, so that `sh -c "…"` is looked into. */
function commandsIn(text: string): string[][] {
  return text
    .replaceAll("\\\n", " ")
    .replace(/["'\\]/g, "")
    .split(/[;&|()`\n]/)
    .map((command) => command.split(/[\s<>]+/).filter(Boolean))
    .filter((words) => words.length > 0);
}

/** Whether `words` hold `wanted` in order, with anything between, and with the program under any folder. */
function holds(words: readonly string[], [program = "", ...rest]: readonly string[]): boolean {
  let at = words.findIndex((word) => posix.basename(word) === posix.basename(program));
  for (const word of rest) if (at >= 0) at = words.indexOf(word, at + 1);
  return at >= 0;
}

function scriptsIn(folder: string): Map<string, string> {
  try {
    const manifest = manifestSchema.parse(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")));
    return new Map(Object.entries(manifest.scripts));
  } catch {
    // Without a readable manifest, no script can run either.
    return new Map();
  }
}

/** Whether shell text may start one of `serial`, itself or through the scripts of `package.json`. In doubt, it may. */
export function isSerial(text: string, serial: readonly string[], cwd: string): boolean {
  if (serial.length === 0) return false;
  const scripts = scriptsIn(cwd);
  const commands = commandsIn(text);
  // The list grows as scripts are opened, each once.
  for (const words of commands) {
    if (!words.some((word) => RUNNERS.has(posix.basename(word)))) continue;
    for (const name of words.flatMap((word) => [word, `pre${word}`, `post${word}`])) {
      commands.push(...commandsIn(scripts.get(name) ?? ""));
      scripts.delete(name);
    }
  }
  return serial.some((named) =>
    commandsIn(named).every((wanted) => commands.some((words) => holds(words, wanted))),
  );
}
