import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import { appendLines, readLines } from "../files/append-log.ts";
import { listFolder } from "../files/durable-file.ts";
import { isAlive, isLocal, ownIdentity, parseIdentity } from "./identity.ts";
import { processTable } from "./table.ts";
import { endTree, signalTree, type Tree } from "./tree.ts";

export const TAG_VARIABLE = "MUSTER_PROCESS_TAG";
export const newTag = (): string => `muster-${randomBytes(9).toString("hex")}`;

/** Adds a tag and keeps the inherited ones, so that an outer Muster still finds an inner one's processes. */
export const withTag = (env: NodeJS.ProcessEnv, tag: string): NodeJS.ProcessEnv => ({
  ...env,
  [TAG_VARIABLE]: env[TAG_VARIABLE] ? `${env[TAG_VARIABLE]},${tag}` : tag,
});

/** Records on disk what this process starts, so that a successor can end it all after a crash. */
export class ProcessScope {
  readonly tag = newTag();
  readonly #file: string;

  constructor(folder: string) {
    this.#file = join(folder, this.tag);
    appendLines(this.#file, [JSON.stringify(ownIdentity())], { sync: false });
  }

  /** The environment for a child that should end with this scope. */
  mark(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return withTag(env, this.tag);
  }

  /** Notes a group's leader, which finds the group even if it clears its environment. */
  record(pid: number): void {
    const started = processTable().get(pid)?.started;
    if (!started) return;
    try {
      appendLines(this.#file, [JSON.stringify({ ...ownIdentity(), pid, started })], { sync: false });
    } catch {
      // On a full disk the tag alone must do.
    }
  }

  /** Kills everything in the scope without waiting, for a process that is about to exit. */
  kill(): void {
    signalTree(recordedTree(this.#file), "SIGKILL");
  }

  async close(): Promise<void> {
    await endTree(recordedTree(this.#file));
    fs.rmSync(this.#file, { force: true });
  }
}

function recordedTree(file: string): Tree {
  const leaders = readLines(file)
    .lines.slice(1)
    .flatMap((line) => parseIdentity(line) ?? [])
    .filter(isLocal);
  // One listing spares a look at each of the thousands of commands that a run has finished.
  const present = new Set(
    processTable()
      .list()
      .map((row) => row.pid),
  );
  return {
    tag: basename(file),
    groups: leaders.filter((leader) => present.has(leader.pid) && isAlive(leader)).map(({ pid }) => pid),
    formerGroups: leaders.map(({ pid }) => pid).filter((pid) => !present.has(pid)),
  };
}

/** The tags of scopes in `folder` whose process died without closing them. */
export function deadScopes(folder: string): string[] {
  return listFolder(folder).filter((tag) => {
    if (!/^muster-[0-9a-f]{18}$/.test(tag)) return false;
    const [first] = readLines(join(folder, tag)).lines;
    const owner = first === undefined ? undefined : parseIdentity(first);
    return owner !== undefined && !isAlive(owner);
  });
}

/** Ends whatever dead scopes in `folder` left running, and returns how many processes that was. */
export async function endOrphans(folder: string): Promise<number> {
  let ended = 0;
  for (const tag of deadScopes(folder)) {
    ended += await endTree(recordedTree(join(folder, tag)));
    fs.rmSync(join(folder, tag), { force: true });
  }
  return ended;
}
