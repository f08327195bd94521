import { spawn } from "node:child_process";
import { invalid } from "@muster/host";
import { boundedLines } from "./lines.ts";

const TIMEOUT_MS = 30_000;

const LINE_BYTES = 8192;

export function gitEnvironment(): NodeJS.ProcessEnv {
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  return { PATH, HOME, XDG_CONFIG_HOME, LC_ALL: "C.UTF-8" };
}

/** The lines that a read-only git command prints. */
async function* gitLines(root: string, args: string[], signal: AbortSignal): AsyncGenerator<string> {
  signal.throwIfAborted();
  const settings = ["core.quotePath=false", "core.fsmonitor=false"];
  const child = spawn("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: root,
    env: gitEnvironment(),
    stdio: ["ignore", "pipe", "pipe"],
    signal,
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  let complaint = "";
  const note = (text: unknown) => {
    complaint = `${complaint}${text}`.slice(-1000);
  };
  child.on("error", note).stderr.on("data", note);
  const closed = new Promise((resolve) => child.once("close", resolve));
  try {
    yield* boundedLines(child.stdout, LINE_BYTES);
    await closed;
  } finally {
    child.kill("SIGKILL");
  }
  signal.throwIfAborted();
  if (child.signalCode) throw invalid("The search took too long. Narrow the path.");
  // Git exits 1 when it finds nothing.
  if (child.exitCode !== 0 && child.exitCode !== 1) throw invalid(`The search failed: ${complaint.trim()}`);
}

const escapes: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Git quotes a name that holds a quote, a backslash or a control character. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_all, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
    );
}

/** The paths that a git command lists, each once. */
export async function gitPaths(root: string, args: string[], signal: AbortSignal): Promise<string[]> {
  const paths = new Set<string>();
  for await (const line of gitLines(root, args, signal)) paths.add(unquote(line));
  return [...paths];
}
