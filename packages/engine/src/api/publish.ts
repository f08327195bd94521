// The commands that turn a branch into a pull request. Muster prints them and never runs them.

import { type Remotes, type Repository, readRemotes } from "@muster/git";
import { clip, oneLine, shellQuote } from "@muster/host";
import { isFinished, type RunRecord } from "../model/run.ts";
import { reportPathOf } from "../reports/deliver.ts";
import { branchRef } from "../store/layout.ts";
import { readSync } from "../store/sync-state.ts";
import { type Project, repositoryIfAny } from "../workspace/project.ts";

export interface Publishing {
  /** What to know or do first. */
  notes: string[];
  push: string;
  pullRequest: string;
}

export interface Proposal {
  branch: string;
  title: string;
  reportPath: string;
  /** The branch that it is stacked on. */
  onto?: string | null;
}

/** GitHub allows 256 characters. */
const TITLE_LIMIT = 200;

const command = (...words: (string | false | undefined | string[])[]) =>
  words
    .flatMap((word) => word || [])
    .map(shellQuote)
    .join(" ");

/** The branch of the target remote that the run's base belongs to. Without one, `gh` takes the default branch. */
async function baseOf(repo: Repository, remotes: Remotes, record: RunRecord, synced: boolean) {
  const { base, baseBranch } = record;
  const { target, upstreamName = baseBranch, defaultName } = remotes;
  const prefix = `refs/remotes/${target}/`;
  const tips = await repo.listRefs(prefix);
  tips.delete(`${prefix}HEAD`);
  // The run began on a detached HEAD, or a sync may have taken it to another branch.
  const adrift = synced || baseBranch === undefined;
  const atBase = [...tips].flatMap(([ref, tip]) => (tip === base ? ref.slice(prefix.length) : []));
  for (const name of adrift ? [upstreamName, defaultName, ...atBase] : [upstreamName]) {
    const tip = name && tips.get(prefix + name);
    if (tip && (await repo.isAncestor(base, tip))) return { name };
  }
  const commit = base.slice(0, 10);
  if (upstreamName === undefined)
    return {
      note: `No branch of ${target} is known to hold the base, ${commit}. Add --base unless the default branch is right.`,
    };
  return {
    name: upstreamName,
    note: `The base, ${commit}, is not known to be on ${target}/${upstreamName}. If it is not, push ${baseBranch} there first.`,
  };
}

/** Looks at the remotes once, and then gives the commands for any branch that starts from the run's base. */
export async function publisher({ board }: Project, repo: Repository, record: RunRecord) {
  const remotes = await readRemotes(repo.runner, record.baseBranch);
  const base = await baseOf(repo, remotes, record, readSync(board, record.runId).count > 0);
  const { pushTo, repository, forkOwner } = remotes;
  const noRemote = "This repository has no remote. First: git remote add origin <url>";
  return async ({ branch, title, reportPath, onto }: Proposal): Promise<Publishing> => {
    const pushed = await repo.resolve(`refs/remotes/${pushTo}/${branch}`);
    const rewritten =
      pushed !== undefined &&
      !(await repo.isAncestor(pushed, branchRef(branch))) &&
      readSync(board, record.runId).count > 0;
    // A pull request's base must be a branch of the repository that it goes to.
    const stacked = onto && !forkOwner;
    const into = stacked ? onto : base.name;
    return {
      notes: [
        remotes.names.length === 0 ? noRemote : !stacked && base.note,
        onto &&
          forkOwner &&
          `A pull request from a fork cannot be stacked, so open it once ${onto} is merged.`,
      ].flatMap((note) => note || []),
      // A leading plus would make the push a forced one.
      push: command(
        "git",
        "push",
        "-u",
        rewritten && "--force-with-lease",
        pushTo,
        branch.startsWith("+") ? branchRef(branch) : branch,
      ),
      pullRequest: command(
        ["gh", "pr", "create"],
        repository && ["--repo", repository],
        into && ["--base", into],
        ["--head", forkOwner ? `${forkOwner}:${branch}` : branch],
        ["--title", clip(oneLine(title), TITLE_LIMIT), "--body-file", reportPath],
        record.status !== "completed" && "--draft",
      ),
    };
  };
}

/** Nothing until the run has ended with commits on its branch. */
export async function publishRun(project: Project, record: RunRecord): Promise<Publishing | undefined> {
  const { runId, branch, base, goal: title } = record;
  const repo = isFinished(record) && record.branchCreated ? await repositoryIfAny(project) : undefined;
  const tip = await repo?.resolve(branchRef(branch));
  if (!repo || !tip || tip === base || !(await repo.resolve(base))) return undefined;
  return (await publisher(project, repo, record))({
    branch,
    title,
    reportPath: reportPathOf(project.board, runId),
  });
}
