import { MusterError, printable } from "@muster/host";

export class GitError extends MusterError {
  /** Another git got in the way, so the same work may succeed if it is done again. */
  readonly transient: boolean;

  constructor(args: string[], ending: string, stderr: string, transient?: { remedy: string }) {
    const reason = printable(stderr.trim()) || "it gave no reason";
    super("refused", `git ${args[0]} ${ending}: ${reason}${transient ? `\n${transient.remedy}` : ""}`);
    this.transient = transient !== undefined;
  }
}

/** An object is gone, as when `git gc --prune=now` finds it before a ref holds it. It must be made again. */
export class PrunedObject extends GitError {
  constructor(args: string[], stderr: string) {
    super(args, "found an object missing", stderr, {
      remedy:
        "`git gc --prune` may have removed it. Try again, and if it stays missing, check with `git fsck`.",
    });
  }
}

/** Git gave up before it changed anything, so the same command can be given again. */
export class GitBusy extends GitError {
  constructor(args: string[], stderr: string) {
    super(args, "failed", stderr, {
      remedy: "Let the other git finish, then try again. If none is running, delete its .lock file.",
    });
  }
}

/** An index is not among these: each is Muster's own, so nobody else will release its lock. */
const lockedRefs =
  /cannot lock references|(cannot lock ref|packed-refs\.lock)[^\n]*File exists|unable to (lock|write) reftable|reftable: [^\n]*(lock|outdated)/i;
/** `git gc` removes empty folders under objects/ and refs/, also one that another git has just made. */
const folderRemoved =
  /(unable to (create temporary file|write file|create directory|create '[^\n]*\.lock'))[^\n]*No such file or directory|unable to create directory for/i;
const missingObject =
  /bad (tree )?object|not a valid ('\w+' )?(object|commit)|not a (tree|commit) object|(invalid|nonexistent|missing \w+) object|(unable to|could not|cannot|failed to) (read|parse|unpack)|bad revision|not something we can merge|is unavailable/i;
const objectId = /\b[0-9a-f]{40}([0-9a-f]{24})?\b/;

/** The error for a git that exited with a failure. */
export function failureOf(args: string[], stderr: string): GitError {
  if (lockedRefs.test(stderr) || folderRemoved.test(stderr)) return new GitBusy(args, stderr);
  const pruned =
    stderr.split("\n").some((line) => missingObject.test(line) && objectId.test(line)) ||
    /^fatal: not a tree object/m.test(stderr);
  return pruned ? new PrunedObject(args, stderr) : new GitError(args, "failed", stderr);
}
