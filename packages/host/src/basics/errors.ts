/** An expected failure. Its message says what happened and what to do next, so it needs no stack trace. */
export class MusterError extends Error {
  override readonly name: string = "MusterError";
  /** `invalid` is bad input or usage (exit 2); `refused` is a request that cannot be granted now (exit 1). */
  readonly kind: "invalid" | "refused";

  constructor(kind: "invalid" | "refused", message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export const invalid = (message: string): MusterError => new MusterError("invalid", message);
export const refused = (message: string): MusterError => new MusterError("refused", message);

export const pauseReasons = [
  "approval",
  "question",
  "budget",
  "credentials",
  "quota",
  "outage",
  "deadline",
] as const;
export type PauseReason = (typeof pauseReasons)[number];

/** Stops the whole run, resumably. No task is blamed for it. */
export class Paused extends Error {
  override readonly name = "Paused";
  readonly reason: PauseReason;

  constructor(reason: PauseReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const remedies: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and try again",
  EDQUOT: "The disk quota is used up. Free some space and try again",
  EFBIG: "The file size limit was reached. Raise it and try again",
  EROFS: "The file system is read-only. Work in a writable folder",
  EACCES: "Permission was denied. Fix the permissions and try again",
  EPERM: "Permission was denied. Fix the permissions and try again",
  ENOTDIR: "A file stands where a folder is needed. Move it or choose another path",
  EMFILE: "Too many files are open. Lower --jobs or raise `ulimit -n`",
};

/** Turns a fault of the machine into an error with a remedy. Anything else comes back unchanged. */
export function explainSystemError(error: unknown): unknown {
  const remedy = remedies[errorCode(error) ?? ""];
  if (!remedy) return error;
  return new MusterError("refused", `${remedy}; nothing saved earlier is lost. (${messageOf(error)})`, {
    cause: error,
  });
}

const MACHINE_CODES = new Set(["ENOSPC", "EDQUOT", "EROFS", "EIO", "EMFILE", "ENFILE", "ENOMEM", "EAGAIN"]);
/** Git and `cp` give the system's words and no code. */
const MACHINE_WORDS =
  /No space left on device|Disk quota exceeded|Read-only file system|Input\/output error|Too many open files|Cannot allocate memory/;

/** Whether the machine has run out of something or is failing, so that any other work would fail too. */
export const isMachineFault = (error: unknown): boolean =>
  error instanceof Error &&
  (MACHINE_CODES.has(errorCode(error) ?? "") ||
    MACHINE_WORDS.test(error.message) ||
    isMachineFault(error.cause));
