import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, isAbsolute, join } from "node:path";
import { errorCode, makeFolder } from "@muster/host";

const NAME = "ast-grep";

export const AST_GREP_REMEDY =
  "Install Muster again with its optional dependencies, or put ast-grep on the PATH (`npm install -g @ast-grep/cli`).";

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** An npm that knows no `libc` field installs both builds for Linux. */
function builds(): string[] {
  const base = `@ast-grep/cli-${process.platform}-${process.arch}`;
  if (process.platform !== "linux") return [base];
  const hasMusl = existsSync(`/lib/ld-musl-${process.arch === "x64" ? "x86_64" : "aarch64"}.so.1`);
  return [...(hasMusl ? [`${base}-musl`] : []), `${base}-gnu`];
}

/** The program that was installed with Muster, wherever the package manager put it. */
function installedCopy(): string | undefined {
  for (const name of builds()) {
    try {
      const program = createRequire(import.meta.url).resolve(`${name}/${NAME}`);
      if (canRun(program)) return program;
    } catch {
      // It is optional.
    }
  }
  return undefined;
}

/** The ast-grep that commands get: the user's own, or else Muster's. */
export const findAstGrep = (env: NodeJS.ProcessEnv): string | undefined =>
  (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, NAME))
    .find(canRun) ?? installedCopy();

/** Supplies Muster's ast-grep through a folder of its own, since its package also holds an `sg`, as Linux does. */
export class AstGrep {
  readonly #link: { folder: string; program: string } | undefined;

  constructor(boardDir: string) {
    const program = installedCopy();
    if (!program) return;
    // Several installations may share a board.
    const name = `bin-${createHash("sha256").update(program).digest("hex").slice(0, 8)}`;
    const folder = join(boardDir, "state", "commands", name);
    if (!folder.includes(delimiter)) this.#link = { folder, program };
  }

  /** What a sandboxed command must be able to read. */
  get paths(): string[] {
    return this.#link ? [this.#link.folder, this.#link.program] : [];
  }

  /** Adds it at the end of the PATH, so that a user's own comes first. */
  addTo(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    if (!this.#link) return env;
    const { folder, program } = this.#link;
    if (!existsSync(join(folder, NAME))) {
      makeFolder(folder);
      try {
        symlinkSync(program, join(folder, NAME));
      } catch (error) {
        // Another process was first, or the file system has no links. Other commands must still run.
        if (!/^(EEXIST|EPERM|ENOTSUP)$/.test(errorCode(error) ?? "")) throw error;
      }
    }
    return { ...env, PATH: [env.PATH || "/usr/local/bin:/usr/bin:/bin", folder].join(delimiter) };
  }
}

/** What to say of a command whose output shows that it found no ast-grep. */
export const explainMissingAstGrep = (output: string): string | undefined =>
  /\bast-grep['’]?: (command )?(not found|No such file)/.test(output)
    ? `ast-grep is not installed on this machine. ${AST_GREP_REMEDY.slice(0, -1)}`
    : undefined;
