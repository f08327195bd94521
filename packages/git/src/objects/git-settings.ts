import { awakeNow } from "@muster/host";
import type { Git } from "../runner/git.ts";

/** An identity holds the time zone, which changes with the season. */
const VALID_MS = 60_000;

/** What must be known to write objects and files just as git would. */
export interface Settings {
  /** False where an object is more than a file of the usual mode: in a shared repository, or with two hashes. */
  plainObjects: boolean;
  /** Whether git may give files CRLF endings that no attribute asks for. */
  writesCrlf: boolean;
  /** Whether git may take CRLF endings out of files that have no attribute. */
  dropsCrlf: boolean;
  /** A commit's `author` and `committer` lines for this moment, raw. Undefined if git knows no identity. */
  signatures(): string | undefined;
}

export function settingsReader(git: Git): () => Promise<Settings> {
  let last: { at: number; settings: Promise<Settings> } | undefined;
  return () => {
    if (!last || awakeNow() - last.at > VALID_MS) {
      const settings = read(git).catch((error: unknown) => {
        last = undefined;
        throw error;
      });
      last = { at: awakeNow(), settings };
    }
    return last.settings;
  };
}

async function read(git: Git): Promise<Settings> {
  const lines = (await git.run(["var", "-l"], { answers: [128] })).stdout.toString("latin1").split("\n");
  // The last one wins, and a name without a value means true.
  const get = (name: string) =>
    lines.findLast((line) => line === name || line.startsWith(`${name}=`))?.slice(name.length + 1);
  const isOff = (name: string) => /^(false|no|off|0)$/i.test(get(name) ?? "false");
  const signer = (role: string) => {
    const [, who, time, zone] = /^([^<]+ <.+>) (\d+) ([+-]\d{4})$/.exec(get(`GIT_${role}_IDENT`) ?? "") ?? [];
    const now = () => (git.env[`GIT_${role}_DATE`] ? time : Math.floor(Date.now() / 1000));
    return who && (() => `${role.toLowerCase()} ${who} ${now()} ${zone}\n`);
  };
  const [author, committer] = [signer("AUTHOR"), signer("COMMITTER")];
  const dropsCrlf = !isOff("core.autocrlf");
  return {
    plainObjects:
      Boolean(committer) && isOff("core.sharedrepository") && isOff("extensions.compatobjectformat"),
    writesCrlf: (dropsCrlf && get("core.autocrlf") !== "input") || /^crlf$/i.test(get("core.eol") ?? ""),
    dropsCrlf,
    signatures: () => (author && committer ? author() + committer() : undefined),
  };
}
