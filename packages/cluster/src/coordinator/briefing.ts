import { createHash } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Coordinator } from "@muster/engine";
import { warning } from "@muster/engine";
import { GitError } from "@muster/git";
import { clip, invalid, readIfPresent } from "@muster/host";
import type { Briefing } from "../protocol/calls.ts";
import { readIgnoreRules } from "../protocol/ignore-rules.ts";

const LANDMARKS = 1000;

const lines = (text = "") => text.split("\n").filter(Boolean);

async function remoteUrlOf({ repo, settings: { gitRemote } }: Coordinator): Promise<string | undefined> {
  if (!gitRemote) return undefined;
  const url = await repo.git(["remote", "get-url", "--", gitRemote]).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    if (/[:/]/.test(gitRemote)) return gitRemote;
    throw invalid(
      `This repository has no remote "${gitRemote}". Give --git-remote a remote's name or a URL.`,
    );
  });
  // Workers sign in with their own credentials, since this passes through Redis.
  return url.replace(/^(https?:\/\/)[^/]*@/i, "$1");
}

async function refuseLfs({ repo, base }: Coordinator): Promise<void> {
  const search = ["grep", "-l", "-E", "^[^#]*filter=lfs", base, "--", ":(glob)**/.gitattributes"];
  if (!(await repo.runner.text(search, { answers: [1] }))) return;
  throw invalid(
    "This repository uses Git LFS, whose files do not travel to or from workers. Run it without --redis.",
  );
}

async function warnOfIgnoredFiles({ repo, settings, exclude, warn }: Coordinator): Promise<void> {
  if (settings.setup !== undefined) return;
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = (await repo.runner.fields(listing)).filter(
    (path) => !exclude.some((folder) => path.startsWith(`${folder}/`)),
  );
  if (ignored.length === 0) return;
  await warn(
    warning(
      "cluster",
      `Workers do not get this checkout's ignored files (${clip(ignored.join(", "), 120)}). If tasks need them, give a --setup command that makes them.`,
    ),
  );
}

/** What each worker is told once about the run. Throws where workers could not serve it. */
export async function prepareBriefing(run: Coordinator): Promise<Briefing> {
  const { repo, base, settings, exclude, boardDir } = run;
  await refuseLfs(run);
  await warnOfIgnoredFiles(run);
  const remoteUrl = await remoteUrlOf(run);
  return {
    project: createHash("sha256")
      .update(`${hostname()}\0${boardDir}\0${base.length}`)
      .digest("hex")
      .slice(0, 16),
    settings: { ...settings, gitRemote: undefined },
    exclude,
    ignoreRules: await readIgnoreRules(repo),
    landmarks: lines(await repo.git(["rev-list", "--first-parent", `--max-count=${LANDMARKS}`, base, "--"])),
    shallow: lines(readIfPresent(join(repo.commonDir, "shallow"))),
    remoteUrl,
  };
}
