import { MusterError } from "@muster/host";
import { type Git, GitError, type GitOptions } from "../runner/git.ts";

const SIGNING_MS = 30_000;

/** Nobody is there to type a passphrase, so the signer is given no terminal or screen to ask on. */
const unattended = {
  SSH_ASKPASS_REQUIRE: "never",
  GPG_TTY: "/dev/null",
  DISPLAY: undefined,
  WAYLAND_DISPLAY: undefined,
};

export class SigningFailed extends MusterError {
  constructor(cause: GitError) {
    super(
      "refused",
      `A commit could not be signed: ${cause.message}\nMuster cannot ask for a passphrase. Check user.signingKey and gpg.format, and unlock the key in your ssh or gpg agent; or pass --no-sign.`,
      { cause },
    );
  }
}

/** `git commit-tree` with the user's own signing settings. */
export async function commitSigned(git: Git, args: string[], { input, env }: GitOptions): Promise<string> {
  try {
    const options = { input, env: { ...env, ...unattended }, timeoutMs: SIGNING_MS };
    return await git.text(["commit-tree", "-S", ...args], options);
  } catch (error) {
    throw error instanceof GitError && !error.transient ? new SigningFailed(error) : error;
  }
}
